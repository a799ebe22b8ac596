// The draft: the one row that is being made or corrected. Nothing judges it until the player adds it.

import { writeRows } from "./address.js";
import { boardCount, modeOf, playedRows } from "./catalogue.js";
import { allBoards, askAdvice, coloursOn, openAfter, setRows } from "./game.js";
import { GUESS, shows } from "./hints.js";
import { isSpelled, lettersOf, normalise, tiling } from "./letters.js";
import { BLANK, state, update } from "./state.js";
import { counted } from "./text.js";
import { escaped } from "./tiling.js";

const NEXT_COLOUR = { b: "y", y: "g", g: "b" };

const length = () => state.catalogue.game.length;
const change = (changes) => update({ draft: { ...state.draft, sent: null, ...changes } });
const refusal = (message) => ({ error: { message } });
const suggestion = () => (shows(GUESS) && askAdvice().reply?.guess) || "";

export const isBlank = () => !state.draft.text.trim() && !state.draft.word;

export const discard = () => change(BLANK.draft);

/** The draft as it is shown: its `turn`, its `guess`, the boards that are `open` to it, and their `colours`. */
export function draftRow() {
  const { word, groups } = typed();
  const turn = state.draft.turn ?? playedRows().length;
  const open = openAfter(playedRows().slice(0, turn));
  const colours = { ...state.draft.colours };
  // Typed colours go to the boards that have none, if they fit there.
  const bare = open.filter((board) => !colours[board]);
  const targets = (groups.length > bare.length ? open : bare).slice(0, groups.length);
  targets.forEach((board, place) => (colours[board] = groups[place]));
  return { turn, guess: word || state.draft.word || suggestion(), open, colours };
}

export function type(text) {
  change({ text });
  // Colours belong to the word that they were typed on, whatever is suggested later.
  if (typed().groups.length) change({ word: state.draft.word || suggestion() });
}

export const pick = (word) => change({ word, text: "" });

export function correct(turn) {
  const row = playedRows()[turn];
  const colours = Object.fromEntries(allBoards().map((board) => [board, coloursOn(board, row)]));
  change({ turn, word: row.guess, colours, text: "" });
}

export function cycle(board, place) {
  const tiles = [...filled(draftRow().colours[board])];
  keep({ [board]: tiles.with(place, NEXT_COLOUR[tiles[place]]).join("") });
}

export function win(board) {
  keep({ [board]: "g".repeat(length()) });
  if (draftRow().open.length === 1) send("button");
}

/** Ask to add the draft, by the "button", which takes a board without colours as grey, or by the "key". */
export const send = (sent) => change({ sent });

/** Add the draft that was sent, as soon as that can be done. Gives the outcome that stands in the way. */
export function takeDraft(advice) {
  const { turn, guess, open, colours } = draftRow();
  const { word, groups, isRead } = typed();
  if (!guess) return advice.loading && shows(GUESS) ? advice : refusal("Type the word that you played.");
  if (!isRead || groups.length > open.length || groups.some((group) => group.length !== length()))
    return takeOtherSpelling(turn, word ? "" : guess);
  if (!isSpelled(guess))
    return refusal(`That is ${counted(lettersOf(guess).length, tiling().unit)}. Type a word of ${length()}.`);
  const awaitsColours = open.some((board) => !colours[board]) || (word && state.draft.turn === null);
  const isWhole = groups.length
    ? open.every((board) => colours[board])
    : state.draft.sent === "button" || !awaitsColours;
  const feedback = allBoards().map((board) => (open.includes(board) ? filled(colours[board]) : ""));
  if (isWhole) setRows(playedRows().toSpliced(turn, 1, { guess, feedback: feedback.join("/") }));
  else keep();
  return {};
}

/** The backend reads every form of a history, and says what is wrong with any other text. */
function takeOtherSpelling(turn, guess) {
  if (boardCount() > 1)
    return refusal(`Type ${length()} of g, y and b for each unsolved board, with spaces between boards.`);
  const lines = playedRows().map((row) => writeRows([row]));
  const outcome = askAdvice(lines.toSpliced(turn, 1, `${guess} ${normalise(state.draft.text)}`).join("\n"));
  if (outcome.reply) setRows(outcome.reply.rows, { mode: modeOf(outcome.reply) || state.address.mode });
  return outcome;
}

const filled = (colours = "") => colours.padEnd(length(), "b").slice(0, length());

/** Move what is in the box to the row, and leave the box free for more. */
function keep(more = {}) {
  const { guess, colours } = draftRow();
  change({ word: guess, colours: { ...colours, ...more }, text: "" });
}

/** The `word` and the `groups` of colours in the box, and whether that is all of its text. */
function typed() {
  const text = normalise(state.draft.text.trim());
  const [lead] = text.match(new RegExp(`^[\\p{L}\\p{M}${escaped(tiling().signs)}]*`, "u"));
  // A word may be made of the colours' letters, as "by" is. What follows it then tells.
  const isNamed = lead.length === length() && (boardCount() > 1 ? text[length()] === ":" : lead !== text);
  const isColours = groupsIn(text) && !isNamed && (text.length >= length() || lead !== text);
  const word = isColours ? "" : lead;
  const groups = groupsIn(text.slice(word.length));
  return { word, groups: groups ?? [], isRead: groups !== null };
}

function groupsIn(text) {
  const pieces = text.replaceAll("\ufe0f", "").match(/[^\s,;:=/]+/g) ?? [];
  const groups = pieces.map((piece) => [...piece].map((sign) => tiling().colourOf(sign)));
  return groups.flat().every(Boolean) ? groups.map((group) => group.join("")) : null;
}
