// The past answers in a pasted text. treegen/reading/wordlists has the reason for each rule.
// A column is {name, heading, cells, shape}; those of one shape stand side by side. An entry is [word, its row].

import { latestDays, readDays } from "./days.js";
import { Refusal, someOf } from "./errors.js";
import { tiling } from "./feedback.js";
import { sizeOf, spelled } from "./spelling.js";

const MONTHS = "Jan(uary)?|Feb(ruary)?|Mar(ch)?|Apr(il)?|May|June?|July?|Aug(ust)?|Oct(ober)?";
const CALENDAR = `${MONTHS}|(Sept?|Nov|Dec)(ember)?|(Mon|Tues?|Wed(nes)?|Thu(rs)?|Fri|Sat(ur)?|Sun)(day)?`;
const ANSWERS = "answers?|solutions?|lösung";
const WORDS = "word(s|le| ?list)?|lemma|term|mots?|palabras?|palavra|parola|woord|wort|wörter|слово";
const NO = "false|no?|f|nein|non|unused|never|[0✗❌]";
const DAY = `((${CALENDAR})[.,]? +){1,2}\\d\\w*(,? \\d{4})?`;
const IN_A_LOG = new RegExp(`${DAY}|\\([^()]*\\)|([^\\s",:;!]|(?<=\\d)[,:](?=\\d))+`, "g");
const NO_CONTENT = /("[^"\n]*")|[\ufeff\u200b]|(?<!\S)#(?![\d,;\t]| *\|).*|^ *(```.*|\/\/ .*|[,;|:\t -]*)$/gm;
const JSON_START = /^\s*(?:[\w .:[\]]{1,80}=\s*|export default )?(?=[[{])(?!\[[\d :./-]+\] *\w)/;
const LOG = "\x1f";

const matching = (pattern) => RegExp.prototype.test.bind(new RegExp(`^(${pattern})$`, "iu"));
const isHeading = matching(`${WORDS}|${ANSWERS}|guess(es)?`);
const isLabel = matching(`${WORDS}|${ANSWERS}|${CALENDAR}|date|number|index|totals?`);
const isFlag = matching(`<?(true|y(es)?|t|ja|oui|sí|used|[1x✓✔✅]\ufe0f?|${NO})>?`);
const isNo = matching(`<?(${NO}|0\\.0|-|none|null|)>?`);
const isMark = (cell) => isFlag(cell) || /\d/.test(cell);
const isTitle = (word) => /^\p{Lu}\p{Ll}+$/u.test(word);
const says = (heading, terms) => heading.split(/[^\p{L}\d]|(?<=[a-z])(?=[A-Z])/u).some(matching(terms));
const mostly = (items, test) => 2 * items.filter(test).length >= Math.max(items.length, 1);
const unquoted = (text) => text.trim().replace(/^["'`“‘«(*]+(.*?)["'`”’»)*]{1,3}$/, "$1");
const pieces = (text) => (text.match(/[^\s,;|，、"[\]]+/g) ?? []).map(unquoted);
const partsOfLog = (line) => line.match(IN_A_LOG) ?? [];
const isSplit = (row) => row.length > 1;
const longest = (lists) => lists.toSorted((one, other) => other.length - one.length);
const usualWidth = (rows) => longest([...Map.groupBy(rows, (row) => row.length).values()])[0]?.[0].length;

export function pastAnswersIn(pasted, game, column) {
  const [text, notes] = [pasted.replace(/\r\n?/g, "\n").replace(NO_CONTENT, "$1"), []];
  const isUsual = (cell) => sizeOf(cell) === game.length;
  const names = (name) => Boolean(column) && name.toLowerCase() === column.trim().toLowerCase();
  const wanted = { notes, column, names, isUsual, isData: (cell) => /\d/.test(cell) && !isUsual(cell) };
  const isJson = JSON_START.test(text);
  const taken = (isJson ? jsonEntries : textEntries)(text, wanted).filter(([word]) => isUsual(word));
  const read = readDays(taken.map(([, row]) => row));
  const days = latestDays(taken.map(([word], at) => [spelled(word, game), read?.[at]]));
  const others = new Set(isJson ? [] : pieces(text.replace(/[():!.]/g, " ")).filter(isUsual));
  const leftOut = [...others].filter((word) => !days.has(spelled(word, game)));
  const unknown = someOf([...days.keys()].filter((word) => !game.index.has(word)));
  if (leftOut.length) notes.push(`left out ${someOf(leftOut)}, as no part of the list.`);
  if (!read) notes.push("read no days. To weigh the words by their age, write days like 2026-01-31.");
  if (unknown) notes.push(`the game has no such word, so it is left out: ${unknown}.`);
  return { words: [...days.keys()], days: Object.fromEntries([...days].filter(([, day]) => day)), notes };
}

// Digits, each of which counts only where those before it are equal: chosen, headed, words, varied, one length.
function claimOf({ name, heading, cells: all }, { names, isUsual }) {
  const cells = all.filter(Boolean);
  const words = cells.some((cell) => sizeOf(cell) > 1 && !isLabel(cell) && !isFlag(cell));
  const headed = says(heading, ANSWERS) ? 2 : matching(`${WORDS}|used|past`)(heading);
  const claim = [names(name) || names(heading), words || !cells.some(isMark) ? headed : 0];
  const found = [1, new Set(cells).size ** 2 >= cells.length && all.length > 1, mostly(cells, isUsual)];
  return [...claim, ...(words && mostly(cells, sizeOf) ? found : [0, 0, 0])].map(Number).join("");
}

function entriesIn(columns, wanted) {
  const claims = columns.map((column) => claimOf(column, wanted));
  const best = claims.toSorted().at(-1);
  const [words, ...rivals] = columns.filter((_, at) => claims[at] === best);
  const title = ({ name, heading }) => `column ${name}${name.includes(heading) ? "" : ` (${heading})`}`;
  const asking = (cause) => new Refusal(`${cause}. Choose one with --column.`, "column_needed");
  if (wanted.column && best[0] === "0" && columns.length > 1)
    throw asking(`it has no column ${wanted.column}, but ${someOf(columns.map(title))}`);
  const choices = [words, ...rivals].map((column) => `${column.cells.find(sizeOf)} in ${title(column)}`);
  if (rivals.length && best[2] === "1") throw asking(`several columns hold words: ${someOf(choices)}`);
  if (columns.length > 1) wanted.notes.push(`took the words from ${title(words)}.`);
  const beside = columns.filter((column) => column.shape === words.shape && column !== words);
  const marks = beside.find(({ heading, cells }) =>
    marksUse(heading === words.heading ? "" : heading, cells),
  );
  if (marks) wanted.notes.push(`took only the rows marked as used in ${title(marks)}.`);
  const wasUsed = says(marks?.heading ?? "", "unused|not|never")
    ? isNo
    : (mark) => isMark(mark) && !isNo(mark);
  const rowAt = (at) => [words.rows?.[at], ...beside.map(({ cells }) => cells[at])].join(" ");
  return words.cells.flatMap((word, at) => (!marks || wasUsed(marks.cells[at]) ? [[word, rowAt(at)]] : []));
}

function marksUse(heading, cells) {
  if (says(heading, "(un)?used|past|previous|played|seen|appeared") || cells.some(matching("unused")))
    return cells.some(isMark) && !says(heading, "guess(es)?");
  const isNamed = heading ? says(heading, ANSWERS) : cells.some(matching("<?(false|no)>?"));
  return isNamed && cells.some(Boolean) && cells.filter(Boolean).every(isFlag);
}

function textEntries(text, wanted) {
  const lines = text.split("\n").filter(Boolean);
  const entries = tableEntries(lines, wanted) ?? listEntries(lines, wanted);
  const hasTitleCase = entries.some(([word]) => isTitle(word) && !isLabel(word));
  return entries.filter(([word]) => hasTitleCase || !(isTitle(word) && isLabel(word)));
}

function listEntries(lines, { isUsual }) {
  const texts = lines
    .slice(Number(isHeading(lines[0])))
    .flatMap((line) => line.split(/[,;|，、\t]|(?<=:)\s/));
  const isList = (text) => !text.endsWith(":") && pieces(text).filter(sizeOf).every(isUsual);
  return texts.filter(isList).flatMap((text) => pieces(text).map((word) => [word, text.slice(0, 40)]));
}

function tableEntries(lines, wanted) {
  const mayBeLog = mostly(lines, (line) => !partsOfLog(line).every(sizeOf));
  for (const sign of [..."\t;|,:=—", ...(mayBeLog ? LOG : "")]) {
    const rows = lines.map((line) => cellsOf(line, sign));
    const found = headerOf(rows, wanted);
    const header = sign === LOG && found.length !== usualWidth(rows.toReversed()) ? [] : found;
    const above = rows.slice(0, Math.max(rows.indexOf(header), 0)).filter(isSplit);
    const start = above.flat().some((cell) => wanted.isUsual(cell) && !isTitle(cell))
      ? 0
      : rows.indexOf(header) + 1;
    if (!tiling.symbols.includes(sign) && isTable(header, rows.slice(start), wanted))
      return rowEntries(header, lines.slice(start), sign, wanted);
  }
}

function cellsOf(line, sign) {
  const tidied = { "|": line.replace(/^\| /, ""), "—": line.replace(/ [-–—] /g, "—") }[sign] ?? line;
  const unquotedSign = line.includes('"') ? new RegExp(`[${sign}](?=(?:[^"]*"[^"]*")*[^"]*$)`) : sign;
  const cells = (sign === LOG ? partsOfLog(line) : tidied.split(unquotedSign)).map(unquoted);
  return cells.slice(0, cells.findLastIndex(Boolean) + 1);
}

function headerOf(rows, { names, isUsual, isData }) {
  const [top, hasData] = [rows.slice(0, 10).filter(isSplit), mostly(rows, (row) => row.some(isData))];
  const [first, ...later] = top;
  const isNamed = (row) =>
    row.some(names) || row.some((it) => isHeading(it) && (row === first || !isUsual(it)));
  const mayHead = (row) => !row.some(matching("\\P{L}*\\d\\P{L}*")) && (hasData || !row.every(isUsual));
  const isAlike = mostly(later, (row) => row.some((cell, at) => isData(cell) && isData(first[at] ?? "")));
  const isBare = mostly(top, (row) => row.every(isUsual)) && first.every(sizeOf);
  const isUnlike = later.length && !isAlike && (hasData || !first[isBare ? "every" : "some"](isUsual));
  return longest(top).filter(isNamed).find(mayHead) ?? (isUnlike ? first : []);
}

function isTable(header, rows, wanted) {
  if (header.some(isHeading) && (rows.some(isSplit) || !rows.length)) return true;
  const hidesWord = (row) => partsOfLog(row.filter(wanted.isData).join(" ")).some(wanted.isUsual);
  if (!mostly(rows, isSplit) || (!header.length && mostly(rows, hidesWord))) return false;
  const claims = tableColumns(header, rows).map((column) => claimOf(column, wanted));
  const wordy = claims.filter((claim) => claim[2] === "1");
  if (!wordy.length || wordy.some((claim) => claim[0] === "1")) return wordy.length > 0;
  if (mostly(rows, (row) => pieces(row.join().replace(/^[^,]*: /, "")).every(wanted.isUsual)))
    return header.length === claims.length;
  return wordy.filter((claim) => claim[4] === "1").length === 1 || wordy.length < claims.length;
}

function rowEntries(header, lines, sign, wanted) {
  const [all, rows, typed] = [lines.map((line) => cellsOf(line, sign)), [], []];
  const columns = tableColumns(header, all.filter(isSplit));
  const data = columns.map(({ cells }) => mostly(cells.filter(Boolean), wanted.isData));
  for (const [at, row] of all.entries()) {
    const line = lines[at];
    const strays = row.filter((cell, side) => (data[side] ?? true) && /^\p{L}{2,}$/u.test(cell));
    const isRemark = strays.length && (sign === LOG || row.length > data.length || strays.includes(row[0]));
    const isLoose = isSplit(row) ? strays.length : row[0]?.includes(" ") || (strays.length && !isTitle(line));
    if (isLoose && pieces(line).every(wanted.isUsual)) {
      if ([row.length, line.split(sign).length].includes(data.length) && !line.includes(", "))
        throw new Refusal(`'${line}' could be a row, or a list. Give each word its own line.`, "bad_input");
      wanted.notes.push(`took each word of '${line}'. To skip such a line, put # before it.`);
      typed.push(...pieces(line).map((word) => [word, ""]));
    } else if (String(row) !== String(header) && !(isRemark && data.includes(true))) rows.push(row);
  }
  return [...entriesIn(tableColumns(header, rows), wanted), ...typed];
}

function tableColumns(header, rows) {
  const column = (_, at) => ({
    name: `${at + 1}`,
    heading: header[at] ?? "",
    cells: rows.map((row) => row[at] ?? ""),
  });
  return Array.from({ length: Math.max(header.length, usualWidth(rows.filter(isSplit)) ?? 1) }, column);
}

function jsonEntries(source, wanted) {
  const text = source.replace(JSON_START, "").replace(/("(?:[^"\\\n]|\\.)*"?)|,(?=\s*[\]}])|;\s*$/g, "$1");
  let documents;
  try {
    documents = JSON.parse(`[${text.replace(/(?<=\})\n(?=\n*\{)/g, ",")}]`);
  } catch {
    if (/^\[[^[\]{}:]*\]\s*$/.test(text)) return listEntries([text], wanted);
    throw new Refusal("it is not valid JSON. Mend it.", "bad_input");
  }
  const columns = [...columnsOf("", "", "", documents, wanted)];
  return columns.length ? entriesIn(columns, wanted) : [];
}

const kindOf = (value) => (value instanceof Object ? value.constructor : String);
const cellOf = (value) =>
  typeof value === "boolean" ? `<${value}>` : kindOf(value) === String ? `${value ?? ""}`.trim() : "";

function* columnsOf(path, heading, shape, values, wanted) {
  const below = (step, ...own) => columnsOf(`${path}${step}`.replace(/^(\[\])?\./, ""), ...own, wanted);
  if (values.some((value) => kindOf(value) === String))
    yield { name: path, heading, shape, cells: values.map(cellOf) };
  const objects = values.map((value) => (kindOf(value) === Object ? value : {}));
  const [keys, members] = [objects.flatMap(Object.keys), objects.flatMap(Object.values)];
  const field = (key, records) => records.map((record) => record[key]);
  if (areFields(keys, members, wanted))
    for (const key of new Set(keys)) yield* below(`.${key}`, key, shape, field(key, objects));
  else if (keys.length) {
    const [column] = below(".keys", sizeOf(keys[0]) ? heading : "", `${shape} ${keys}`, keys);
    yield { ...column, rows: members.map((member) => JSON.stringify(member)) };
    yield* below(".values", heading, column.shape, members);
  }
  const arrays = values.map((value) => (Array.isArray(value) ? value : []));
  const [items, widths] = [arrays.flat(), arrays.map((array) => array.length)];
  if (path.endsWith("[]") && !items.map(cellOf).every(wanted.isUsual))
    for (const at of longest(arrays)[0].keys()) yield* below(`.${at + 1}`, "", shape, field(at, arrays));
  else if (items.length) yield* below("[]", heading, `${shape} ${widths}`, items);
}

// Whether the keys name the parts of a record. If not, they are data: words, days, numbers or letters.
function areFields(keys, members, { names, isUsual }) {
  const isData = (key) =>
    matching(`.|${CALENDAR}`)(key) || (isUsual(key) && !(keys.length < 3 && isHeading(key)));
  if (keys.every((key) => /^\d/.test(key))) return false;
  const isMixed = new Set(members.filter(Boolean).map(kindOf)).size > 1;
  return (
    2 * new Set(keys).size <= keys.length ||
    keys.some(names) ||
    isMixed ||
    mostly(keys, (key) => !isData(key))
  );
}
