// The past answers in a pasted text, by the rule of treegen/reading/wordlists: the best column of any table or JSON.
// A column is {title, heading, cells, shape}; those of one shape stand side by side. Counts and titles do not matter here.

import { latestDays, readDays } from "./days.js";
import { grouped, Refusal } from "./errors.js";
import { tiling } from "./feedback.js";
import { sizeOf, spelled } from "./spelling.js";

const SAMPLE_SIZE = 200;
const MOST_FIELDS = 50;
const ANSWERS = /^((answer|solution)s?|lösung)$/;
const PLAYED = /^(guess(es)?|opener|start(er|ing)?|first)$/;
const WORDS =
  /^((answer|solution|word|mot|palabra)s?|guess(es)?|lemma|term|palavra|parola|woord|wort|wörter|lösung|слово)$/;
const USED = /^(used|past|previous|played|seen|appeared)$/;
const NO = /^(false|no?|f|nein|non|0(\.0)?|unused|none|null|never|[-✗❌]|)$/;
const YES = /^(true|y(es)?|t|ja|oui|sí|x|1(\.0)?|[✓✔✅]|used)$/;
const LABELS = /^(rank|id|nr|number|index|day|date|year|length|puzzle|wordle|count)$/;
const DATES = new Set(
  ["long", "short"].flatMap((form) =>
    Array.from({ length: 12 }, (_, step) =>
      [{ month: form }, { weekday: form }].map((part) =>
        new Date(2001, step, 1).toLocaleString("en", part).toLowerCase(),
      ),
    ).flat(),
  ),
);

export function pastAnswersIn(text, game) {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/\s#(?!\d| *\|).*|[\ufeff\u200b]/g, ""))
    .filter((line) => !/^\s*(#(?![\d,;|\t])|\/\/|```|sep=.$)|^[\s,;|:-]*$/.test(line));
  const columns = jsonColumns(lines) ?? tableColumns(lines, game) ?? [listOf(lines)];
  const words = best(columns, (column) => standing(column, game));
  const used = columns.find(
    (column) => column !== words && column.shape === words.shape && marksUse(column, words),
  );
  const negated = used && hasTerm(used, /^(unused|not|never)$/);
  const wasUsed = (flag) => (negated ? NO.test(flag) : !NO.test(flag) && isMark(flag));
  const rows = [...words.cells.keys()].filter((row) => !used || wasUsed(flagOf(used.cells[row])));
  const taken = rows.filter((row) => sizeOf(words.cells[row]) === game.length);
  const beside = columns.filter(({ shape }) => shape === words.shape);
  const read = readDays(taken.map((row) => beside.map(({ cells }) => cells[row]).join(" ")));
  const days = latestDays(taken.map((row, at) => [spelled(words.cells[row], game), read?.[at]]));
  const strangers = [...days.keys()].filter((word) => !game.index.has(word));
  const more = strangers.length > 5 ? ` and ${grouped(strangers.length - 5)} more` : "";
  const notes = [
    columns.length > 1 && `took the words from ${words.title}.`,
    used && `took only the rows marked as used in ${used.title}.`,
    taken.length < rows.length &&
      `skipped ${grouped(rows.length - taken.length)} that are not words of this length.`,
    !read && "read no days. To weigh the words by their age, write days like 2026-01-31.",
    strangers.length &&
      `the game has no such word, so it changes no advice: ${strangers.slice(0, 5).join(", ")}${more}.`,
  ];
  return {
    words: [...days.keys()],
    days: Object.fromEntries([...days].filter(([, day]) => day)),
    notes: notes.filter(Boolean),
  };
}

const unquoted = (text) => text.trim().replace(/^(["'`“‘«])(.*)["'`”’»]$/, (_, quote, inner) => inner.trim());
const flagOf = (cell) => cell.toLowerCase().replace(/[<>]|\ufe0f/g, "");
const isMark = (flag) => YES.test(flag) || NO.test(flag) || /\d/.test(flag);
const mostly = (items, test) => 2 * items.filter(test).length >= items.length;
const hasTerm = ({ heading }, pattern) =>
  heading.split(/[^\p{L}\p{N}]+|(?<=[a-z])(?=[A-Z])/u).some((term) => pattern.test(term.toLowerCase()));

// The first of the items whose list of figures is highest.
function best(items, figuresOf) {
  const scored = items.map((item) => [item, figuresOf(item)]);
  const lead = ([, one], [, other]) => one.map((figure, at) => figure - other[at]).find(Boolean) ?? 0;
  return scored.reduce((top, entry) => (lead(entry, top) > 0 ? entry : top))[0];
}

// Highest for the column of words: by its heading, then by its different words of the game's length.
function standing(column, { length }) {
  const sample = column.cells.slice(0, SAMPLE_SIZE);
  const sizes = [...new Set(sample.map((cell) => cell.toLowerCase()))]
    .filter((cell) => !DATES.has(cell) && ![WORDS, LABELS, YES, NO].some((known) => known.test(cell)))
    .map(sizeOf)
    .filter((size) => size > 1);
  const named =
    2 * (sizes.length > 0 && (hasTerm(column, ANSWERS) || hasTerm(column, USED))) + hasTerm(column, WORDS);
  const alike = sizes.filter((size) => size === length).length;
  const suits = !hasTerm(column, PLAYED);
  const variety = alike ** 2 / (sizes.length || 1) / (2 - suits);
  const capitals = sample.some((cell) => /^\p{Lu}+$/u.test(cell));
  return [mostly(sample, sizeOf), named * suits, variety, sizes.length, capitals];
}

function marksUse(column, words) {
  const own = { heading: column.heading === words.heading ? "" : column.heading };
  const flags = column.cells.slice(0, SAMPLE_SIZE).map(flagOf);
  if (hasTerm(own, USED) || hasTerm(own, /^unused$/) || flags.includes("unused"))
    return flags.some(isMark) && !hasTerm(own, /^guess(es)?$/);
  const named = own.heading ? hasTerm(own, ANSWERS) : flags.includes("false") || flags.includes("no");
  return named && flags.every((flag) => YES.test(flag) || NO.test(flag));
}

function listOf(lines) {
  const inCapitals = mostly(lines, (line) => line === line.toUpperCase());
  const isDate = (line) => {
    const name = /^[ \d,:]*([A-Z][a-z]+)[ \d,:]*$/.exec(line)?.[1];
    return DATES.has(name?.toLowerCase()) && (inCapitals || name !== line.trim());
  };
  const cells = lines
    .filter((line) => !isDate(line))
    .flatMap((line) => line.replace(/^[^,;:]*:\s(?=.*[,;])/, "").match(/[^\s,;|，、[\]]+/g) ?? [])
    .map(unquoted);
  const headed = lines.length > 1 && WORDS.test(lines[0].trim().toLowerCase());
  return { title: "the list", heading: "", cells: cells.slice(Number(headed)) };
}

function tableColumns(lines, game) {
  const isData = (cell) => /^(true|false)$/i.test(cell) || (/\d/.test(cell) && !sizeOf(cell));
  const isFull = (cells) => cells.some(sizeOf) && cells.some(isData);
  const delimiters = [/\t/, /;/, /\|/, /,/, /:/, /=/, / +/, / (?=\S+\s*$)/];
  const tables = delimiters.flatMap((delimiter) => {
    if (delimiter.test(tiling.symbols)) return [];
    const rows = lines.map((line) =>
      line.split(delimiter).map((cell) => unquoted(cell.replace(/^[,:;!*()]+|[,:;!*()]+$/g, ""))),
    );
    const isHeader = (cells) =>
      cells.length > 1 && !cells.some(isData) && cells.some((cell) => WORDS.test(cell.toLowerCase()));
    const named = 1 + rows.slice(0, -1).slice(0, 10).findLastIndex(isHeader);
    const start =
      named || Number(rows.length > 1 && !isFull(rows[0]) && isFull(rows[1]) && rows[0].length > 1);
    const [header, body] = [rows[start - 1] ?? [], rows.slice(start)];
    const isReal =
      named > 0
        ? new Set([...header, ...body[0]].map((cell) => cell.length)).size > 1 && body[0].length > 1
        : mostly(body, isFull) || isGlossary(body, delimiter);
    if (!body.length || !isReal) return [];
    const width = Math.min(MOST_FIELDS, Math.max(...body.slice(0, SAMPLE_SIZE).map((cells) => cells.length)));
    const column = (_, at) => ({
      title: `column ${at + 1}`,
      // In a log, a word that every line has heads the next one: "answer cigar".
      heading:
        header[at] ?? ((body.every((cells) => cells[at - 1] === body[0][at - 1]) && body[0][at - 1]) || ""),
      // A word alone on its line belongs to whichever column holds the words.
      cells: body.map((cells) => (cells.length === 1 && header.length < 2 ? cells[0] : (cells[at] ?? ""))),
    });
    return [Array.from({ length: width }, column)];
  });
  const isList = lines.length === 1 && standing(listOf(lines), game)[3] > 1;
  const top = (columns) =>
    standing(
      best(columns, (column) => standing(column, game)),
      game,
    ).toSpliced(3, 1);
  return tables.length && !isList ? best(tables, top) : null;
}

// Equally long words, each beside anything else, such as its meaning.
function isGlossary(rows, delimiter) {
  const size = sizeOf(rows[0][0]);
  const hasCells = !delimiter.source.startsWith(" ") || rows.every(([, dash]) => /^[-–—]$/.test(dash));
  const alike = (at) => rows.every((cells) => sizeOf(cells[at] ?? "") === size);
  return rows.length > 1 && size > 0 && hasCells && rows.every(([, rest]) => rest) && alike(0) && !alike(1);
}

function jsonColumns(lines) {
  const start = /^\s*(?:[\w .:[\]]{1,80}=\s*|export default )?(?=[[{])(?!\[[\d :./-]+\] *\w)/.exec(
    lines[0] ?? "",
  );
  if (!start) return null;
  const text = lines
    .join("\n")
    .slice(start[0].length)
    .replace(/;?\s*$/, "")
    .replace(/("(?:[^"\\\n]|\\.)*"?)|,(?=\s*[\]}])/g, "$1");
  try {
    const document = JSON.parse(/^\{.*\}\n\{/.test(text) ? `[${text.replaceAll("\n", ",")}]` : text);
    return [...columnsOf("", "", "", [document])];
  } catch {
    // An array copied from source code may have single quotes.
    if (/^\[[^[\]{}:]*\]$/.test(text)) return [listOf([text])];
    throw new Refusal("it is not valid JSON. Mend it, or save one word a line.", "bad_input");
  }
}

const kindOf = (value) => (Array.isArray(value) ? "array" : value === null ? "null" : typeof value);

function* columnsOf(title, heading, shape, values) {
  const cellOf = (value) =>
    ({ string: `${value}`.trim(), number: `${value}`, boolean: `<${value}>` })[kindOf(value)] ?? "";
  yield {
    title: title.replace(/^\./, ""),
    heading,
    shape,
    cells: values.map((value) => (typeof value === "object" ? "" : cellOf(value))),
  };
  const [objects, arrays] = ["object", "array"].map((kind) =>
    values.filter((value) => kindOf(value) === kind),
  );
  const [keys, members] = [objects.flatMap(Object.keys), objects.flatMap(Object.values)];
  if (areFields(keys, members))
    for (const key of new Set(keys))
      yield* columnsOf(
        `${title}.${key}`,
        key,
        shape,
        values.map((value) => (kindOf(value) === "object" ? value[key] : null)),
      );
  else if (keys.length) {
    yield { title: "the keys", heading, shape: `${shape} ${keys}`, cells: keys };
    yield* columnsOf(`${title}.*`, heading, `${shape} ${keys}`, members);
  }
  const [items, widths] = [arrays.flat(), arrays.map((array) => array.length)];
  const sizes = new Set(
    items.slice(0, SAMPLE_SIZE).map((item) => (typeof item === "string" ? sizeOf(item) : 0)),
  );
  // Short arrays in an array are a table's rows, unless they hold only words of one length.
  if (
    title.endsWith("[]") &&
    new Set(widths).size === 1 &&
    widths[0] <= MOST_FIELDS &&
    (sizes.has(0) || sizes.size > 1)
  )
    for (let at = 0; at < widths[0]; at++)
      yield* columnsOf(
        `${title}[${at}]`,
        "",
        shape,
        values.map((value) => (Array.isArray(value) ? value[at] : null)),
      );
  else if (items.length) yield* columnsOf(`${title}[]`, heading, `${shape} ${widths}`, items);
}

// Whether the keys name the parts of a record. If not, they are data: words, dates or numbers.
function areFields(keys, members) {
  const names = [...new Set(keys)];
  const kinds = [...new Set(members.map(kindOf))].filter((kind) => kind !== "null");
  if (names.length > MOST_FIELDS || names.length < keys.length)
    return names.length <= MOST_FIELDS && names.every((key) => /^\p{L}/u.test(key));
  const uniform = keys.length > 2 && kinds.length === 1 && keys.every((key) => key.length === keys[0].length);
  if (uniform || kinds.every((kind) => kind === "number" || kind === "boolean")) return false;
  const nested = kinds.includes("array") || (kinds.includes("object") && kinds.length > 1);
  return (
    keys.some((heading) => hasTerm({ heading }, WORDS) || hasTerm({ heading }, /^date$/)) ||
    (nested && keys.every((key) => /^\p{L}./u.test(key)))
  );
}
