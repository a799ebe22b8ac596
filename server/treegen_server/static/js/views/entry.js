// The word box. It is a real text field, so phone keyboards and input methods work as they do everywhere.

import { button, byId, fill, setValue } from "../dom.js";
import { capitals, lettersOf, normalise, tiling } from "../letters.js";
import { BLANK, state, update } from "../state.js";
import { tileNear } from "./board.js";
import { drawProgress } from "./parts.js";

const MAX_LETTER_KEYS = 90;
const TWO_RUNS = /^[gybx]+[\s:=]+[gybx]{2,}$/; // A word made of colour letters, then its colours: by gb.
const LAST_COLOURS = /(?:^|[\s:=])([gyb]+)$/;

const isKey = (key) => [...key].length === 1 && tiling().isWord(key);

export const box = byId("word");

box.addEventListener("input", onInput);
box.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  // On a phone, Enter in an empty box means "put the keyboard away", not "all grey".
  if (event.key === "Enter" && box.value.trim() === "") event.preventDefault();
  if (event.key === "Escape") update({ entry: BLANK.entry });
  if (event.key === "ArrowUp") {
    event.preventDefault();
    tileNear()?.focus();
  }
});
addEventListener("keydown", (event) => {
  const typesOrPastes =
    event.ctrlKey || event.metaKey ? event.key === "v" : state.catalogue && isKey(event.key);
  const taken =
    event.defaultPrevented || event.altKey || event.target.closest("input, textarea, select, dialog");
  if (typesOrPastes && !taken && !byId("play").hidden) box.focus();
});

/**
 * What the box holds: its `text`; the `word` and the `colours` in it, as far as they fit a row; and whether it is
 * a word alone or colours alone. A word picked from the page, such as "by", is never colours.
 */
export function readEntry() {
  const { length } = state.catalogue.game;
  const text = normalise(state.entry.text.trim());
  const { signs } = tiling();
  const [letters] = text.match(new RegExp(`^[\\p{L}\\p{M}${signs}]*`, "u"));
  const colourSigns = new RegExp(`^(?:[gybx]|[^\\p{L}${signs}])+$`, "u");
  const onlySigns = !state.entry.picked && colourSigns.test(text) && !TWO_RUNS.test(text);
  const isColours = onlySigns && (text.length >= length || letters !== text);
  const isWord = letters === text && !isColours;
  const word = isColours ? "" : lettersOf(letters).slice(0, length).join("");
  const colours = isWord ? "" : (text.match(LAST_COLOURS)?.[1] ?? "");
  return { text, word, colours, isWord, isColours };
}

/** `outcome` is what came of the last Enter. */
export function drawEntry(outcome, won) {
  const { text, editing } = state.entry;
  const name = editing === null ? "Your own word" : `The word in row ${editing + 1}`;
  setValue(box, text);
  box.placeholder = name;
  box.ariaInvalid = Boolean(outcome.error);
  fill(byId("word-label"), name);
  fill(byId("enter"), editing !== null ? "Change" : text.trim() ? "Enter" : "All grey");
  byId("enter").classList.toggle("primary", text.trim() !== "");
  byId("entry").hidden = byId("letters").hidden = won && editing === null;
  drawProgress("entry", outcome, "Reading the row…");
  // Keys for the letters that the player's own keyboard may lack.
  const letters = state.catalogue.game.alphabet.filter((letter) => !/[a-z]/.test(letter));
  const key = (letter) => button({ onclick: () => type(letter) }, capitals(letter));
  fill(byId("letters"), letters.length <= MAX_LETTER_KEYS && letters.map(key));
}

// The focus goes to the box, as if the letter had been typed there, so that Enter plays the word.
function type(letter) {
  box.setRangeText(letter, box.selectionStart, box.selectionEnd, "end");
  onInput();
  box.focus();
}

function onInput() {
  update({ entry: { ...BLANK.entry, text: box.value, editing: state.entry.editing } });
}
