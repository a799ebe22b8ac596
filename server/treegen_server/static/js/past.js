// The player's past answers. The backend finds them in the saved text, as the command line does in a file.

import { withPlainI } from "./letters.js";
import { ask } from "./replies.js";
import { prefer, state } from "./state.js";
import { whole } from "./text.js";

// The server's limit on a list, and its limit on a body less room for the days and the game.
const MAX_WORDS = 5000;
const MAX_BYTES = 100_000;
const NONE = { days: new Map(), notes: [], fault: "" };
// Lists of different shapes cannot be read as one, so this line sets apart one that was added.
const BREAK = "\n# Added\n";
const DATED_LINES = /^(\S+ \d{4}-\d\d-\d\d\n)+$/;

/** The words with their `days`, the `notes`, and the `fault` that bars their use. Until then, the `obstacle`. */
export function readPast() {
  const lists = state.preferences.used.split(BREAK).filter((text) => text.trim());
  const outcomes = lists.map((text) => readList(withPlainI(text)));
  const hasColumns = outcomes.some((outcome) => outcome.hasColumns);
  const obstacle = outcomes.find(({ reply }) => !reply);
  const fault = obstacle?.error?.message.replace("with --column", "by its name or number");
  if (obstacle)
    return { ...NONE, hasColumns, ...(fault && !obstacle.error.passing ? { fault } : { obstacle }) };
  const replies = outcomes.map(({ reply }) => reply);
  const dated = replies.flatMap(({ days }) => Object.entries(days));
  dated.sort(([, one], [, other]) => one.localeCompare(other)); // So that a word keeps its latest day.
  const days = new Map([...replies.flatMap(({ words }) => words.map((word) => [word, null])), ...dated]);
  return {
    days,
    hasColumns,
    notes: replies.flatMap(({ notes }) => notes),
    fault: excessOf([...days.keys()]),
  };
}

// The chosen column is for a list that has several with words, and no other.
function readList(text) {
  const [outcome, { column }] = [ask({ route: "words", body: { text } }), state.preferences];
  if (outcome.error?.code !== "column_needed") return outcome;
  return { ...(column ? ask({ route: "words", body: { text, column } }) : outcome), hasColumns: true };
}

/** The past answers that advice and reviews are asked with, each with its day or null. */
export function pastAnswers() {
  const { days, fault } = readPast();
  return fault ? NONE.days : days;
}

/** As `ask`, with the past answers, once they are known. */
export function askWithPast(route, body) {
  const days = pastAnswers();
  const used = [...days.values()].some(Boolean) ? Object.fromEntries(days) : [...days.keys()];
  return readPast().obstacle ?? ask({ route, body: { ...body, used } });
}

/** Pairs of a word and its day, in the form that `treegen past` keeps. */
export function writePast(days) {
  const { bare = [], dated = [] } = Object.groupBy(days, ([, day]) => (day ? "dated" : "bare"));
  const lists = [bare.map(([word]) => `${word}\n`), dated.map(([word, day]) => `${word} ${day}\n`)];
  return lists.flatMap((lines) => lines.join("") || []).join(BREAK);
}

export function addPast(text) {
  const { used } = state.preferences;
  const continues = !used || [used.split(BREAK).at(-1), text].every((list) => DATED_LINES.test(list));
  prefer({ used: used + (continues ? "" : BREAK) + text });
}

function excessOf(words) {
  const { size } = new Blob([JSON.stringify(words)]);
  if (words.length > MAX_WORDS)
    return `That is ${whole(words.length)} words, and the limit is ${whole(MAX_WORDS)}.`;
  return size > MAX_BYTES ? `That is ${whole(size)} bytes, and the limit is ${whole(MAX_BYTES)}.` : "";
}
