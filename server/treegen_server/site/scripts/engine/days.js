// Past answers' days, as text like 2026-01-31. treegen/game/days.py has the source of the figures.

const [UNDATED_SHARE, RECENT_SHARE, OLD_SHARE] = [1 / 20, 1 / 100, 1 / 3];
const [OLD_FROM_DAYS, DAYS_TO_RISE] = [1400, 30];
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const [MONTH, DAY] = [`((?:${MONTHS.join("|")})[a-z]*)\\.?`, "(\\d\\d?)(?:st|nd|rd|th|\\.)?"];
const DATE = new RegExp(
  `(?<![\\w#])(?:(\\d{4}|\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4}|\\d\\d?)|${MONTH} +${DAY}[,; ]+(\\d{4})` +
    `|${DAY}[ -]${MONTH},?[ -](\\d{4}|\\d\\d))(?!\\d)`,
  "g",
);

const latest = (days) => days.filter(Boolean).sort().at(-1) ?? null;

export function latestDays(uses) {
  const days = new Map();
  for (const [word, day] of uses) days.set(word, latest([day, days.get(word)]));
  return days;
}

/** What each word keeps of its chance. */
export function sharesKept(days) {
  const newest = Date.parse(latest([...days.values()]));
  const share = (age) =>
    RECENT_SHARE + (OLD_SHARE - RECENT_SHARE) / (1 + Math.exp((OLD_FROM_DAYS - age) / DAYS_TO_RISE));
  const ageOf = (day) => (newest - Date.parse(day)) / 86_400_000;
  return new Map([...days].map(([word, day]) => [word, day ? share(ageOf(day)) : UNDATED_SHARE]));
}

/** The latest day in each row, if any; or null, unless one order of day and month suits them all. */
export function readDays(rows) {
  const found = rows.map((row) =>
    [...row.toLowerCase().matchAll(DATE)].map((match) => match.slice(1).filter(Boolean)),
  );
  const readings = [true, false]
    .map((dayFirst) => found.map((dates) => dates.map((parts) => dayOf(parts, dayFirst))))
    .filter((reading) => reading.flat().every(Boolean))
    .map((reading) => reading.map(latest));
  return new Set(readings.map(String)).size === 1 ? readings[0] : null;
}

function dayOf([first, second, third], dayFirst) {
  let [month, day, year] = [first, second, third];
  if (/^\d{4}/.test(first)) [year, month, day] = [first, second, third];
  else if (isNaN(second) || (dayFirst && !isNaN(first))) [day, month] = [first, second];
  month = isNaN(month) ? MONTHS.indexOf(month.slice(0, 3)) : month - 1;
  const date = new Date(Date.UTC(Number(year) + (year.length < 4 ? 2000 : 0), month, day));
  return date.getUTCMonth() === month && date.toISOString().slice(0, 10);
}
