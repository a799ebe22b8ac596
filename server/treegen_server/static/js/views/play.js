// The Play view: the board and its advice, and the moves that a player can make on them.

import { gameOf, isWon, writeRows } from "../address.js";
import { currentRows, currentTree, modeOf } from "../catalogue.js";
import { byId, fill, onSubmit } from "../dom.js";
import { isSpelled, lettersOf, tiling } from "../letters.js";
import { askWithPast } from "../past.js";
import { BLANK, go, state, update } from "../state.js";
import { counted } from "../text.js";
import { drawAdvice, drawRefused, refuse } from "./advice.js";
import { drawBoard, tileNear } from "./board.js";
import { box, drawEntry, readEntry } from "./entry.js";
import { colourName } from "./parts.js";

const MAX_SPARE_ROWS = 8;
const SPARE_LINE = { kind: "spare", guess: "", feedback: "" };
const PLAIN_ROW = /^(.+?)[\s:=]+([gyb]+)$/u;

export const play = { title: "Play", draw, home: () => tileNear() ?? box };

const clicks = {
  undo: () => setRows(currentRows().slice(0, -1)),
  "new-game": () => go(gameOf([]), { also: BLANK }),
  win: () => setRows([...currentRows(), plainRow(suggestion(), "g")]),
  refuse: () => refuse(suggestion()),
  "review-game": () => go({ view: "review", guesses: "", answer: "" }),
};
for (const [id, listener] of Object.entries(clicks)) byId(id).addEventListener("click", listener);
onSubmit("entry", submit);

function draw(unread) {
  const entered = state.entry.sent ? takeEntry(unread) : {};
  const outcome = unread ?? askAdvice();
  if (outcome.reply) respell(outcome.reply.rows);
  const rows = currentRows();
  const won = isWon(rows);
  const lines = rows.map((row) => ({ kind: "played", ...row }));
  if (!won) lines.push(nextLine(outcome.reply?.guess ?? ""));
  while (lines.length < Math.min(currentTree().max_guesses, MAX_SPARE_ROWS)) lines.push(SPARE_LINE);
  drawBoard(lines, { colour, edit, remove, leave: () => box.focus() });
  drawEntry(entered, won);
  fill(byId("hint"), won ? "That is the answer." : hint());
  byId("undo").disabled = rows.length === 0;
  drawRefused();
  drawAdvice(outcome, pick);
}

/** A word may be typed in any form that scores alike. The board shows the game's own spelling. */
function respell(rows) {
  const { entry, address } = state;
  if (writeRows(rows) !== address.history)
    go({ history: writeRows(rows) }, { replace: true, gesture: history.state, also: { entry } });
}

function hint() {
  if (matchMedia("(pointer: coarse)").matches) return "Tap the tiles to match your game’s colours.";
  const keys = `g for ${colourName("g")}, y for ${colourName("y")} and b for grey`;
  return `Click the tiles to match your game, or type ${keys}.`;
}

function askAdvice(history = state.address.history) {
  return askWithPast("next", { tree: currentTree().name, history, ban: state.address.ban });
}

const suggestion = () => askAdvice().reply?.guess ?? "";
const plainRow = (guess, tile) => ({ guess, feedback: tile.repeat(state.catalogue.game.length) });
const colouring = (row) => `colour row ${row}`;

function setRows(rows, gesture = null, changes = {}) {
  go({ history: writeRows(rows), ...changes }, { gesture, also: { entry: BLANK.entry } });
}

/** The row after the played ones: the player's own word if they are typing one, else the suggestion. */
function nextLine(suggested) {
  const { word, colours } = state.entry.editing === null ? readEntry() : { word: "", colours: "" };
  const guess = word || suggested;
  return { kind: guess === suggested ? "suggested" : "typed", guess, feedback: colours };
}

function colour(row, place, tile) {
  const { length } = state.catalogue.game;
  const rows = currentRows();
  const { guess, feedback } = rows[row] ?? nextLine(suggestion());
  const tiles = [...feedback.padEnd(length, "b").slice(0, length)].with(place, tile);
  setRows(rows.toSpliced(row, 1, { guess, feedback: tiles.join("") }), colouring(row));
}

function edit(row) {
  if (row === state.entry.editing) return update({ entry: BLANK.entry });
  update({ entry: { ...BLANK.entry, text: currentRows()[row].guess, picked: true, editing: row } });
  box.focus();
}

function remove(row) {
  setRows(currentRows().toSpliced(row, 1));
  tileNear(row)?.focus();
}

function pick(word) {
  update({ entry: { ...BLANK.entry, text: word, picked: true } });
  tileNear().focus();
}

function submit() {
  const row = state.entry.editing ?? currentRows().length;
  const { text, isWord } = readEntry();
  update({ entry: { ...state.entry, sent: true } });
  // A word that went on the board needs its colours next.
  if (isWord && text && !state.entry.sent) tileNear(row).focus();
}

/** Put what was entered on the board as soon as that can be done. Gives the outcome that stands in the way. */
function takeEntry(unread) {
  const { length } = state.catalogue.game;
  const rows = currentRows();
  const row = state.entry.editing ?? rows.length;
  const { text, isWord, isColours } = readEntry();
  const standing = rows[row]?.guess ?? (unread ? "" : suggestion());
  const refusal = (message) => ({ error: { message } });
  const put = (played, gesture) => {
    setRows(rows.toSpliced(row, 1, played), gesture);
    return {};
  };
  if (!standing && (isColours || !text)) {
    const advice = unread ?? askAdvice();
    return advice.loading ? advice : refusal("There is no suggestion to colour. Type your word first.");
  }
  if (isWord) {
    const guess = text || standing;
    const typed = lettersOf(guess).length;
    if (typed !== length)
      return refusal(`That is ${counted(typed, tiling().unit)}. Type a word of ${length}.`);
    return put({ ...plainRow(guess, "b"), ...rows[row], guess }, colouring(row));
  }
  const line = isColours ? `${standing} ${text}` : text;
  const [, guess = "", feedback] = line.match(PLAIN_ROW) ?? [];
  if (isSpelled(guess) && feedback.length === length) return put({ guess, feedback });
  // Any other spelling is for the backend's parser.
  const lines = rows.map((played) => writeRows([played])).toSpliced(row, 1, line);
  const outcome = askAdvice(lines.join("\n"));
  if (outcome.reply) setRows(outcome.reply.rows, null, { mode: modeOf(outcome.reply) || state.address.mode });
  return outcome;
}
