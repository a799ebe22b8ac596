// The word box and the draft's buttons. The box is a real text field, so phone keyboards and input methods work.

import { button, byId, fill, onSubmit, setValue } from "../dom.js";
import { discard, draftRow, isBlank, send, type, win } from "../draft.js";
import { refuse } from "../game.js";
import { capitals, isSpelled } from "../letters.js";
import { state } from "../state.js";
import { focusTiles, remove } from "./board.js";
import { colourName, drawProgress } from "./parts.js";

const MAX_LETTER_KEYS = 90;

export const box = byId("word");

export const isTouch = () => matchMedia("(pointer: coarse)").matches;

const pressEnter = () => isBlank() || send("key");

box.addEventListener("input", () => type(box.value));
onSubmit("entry", pressEnter);
byId("enter").addEventListener("click", () => send("button"));
byId("win").addEventListener("click", () => win(draftRow().open[0]));
byId("refuse").addEventListener("click", () => refuse(draftRow().guess));
byId("remove").addEventListener("click", () => remove(state.draft.turn));

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey } = event;
  if (byId("play").hidden || state.dialog || event.isComposing) return;
  const entersOnBoard = key === "Enter" && target.matches(".tile, #board");
  const leavesBox = key === "ArrowUp" && target === box;
  // Left to itself, a menu would take a letter as a choice.
  const types = ctrlKey || metaKey ? key === "v" : /^(\S|Backspace)$/u.test(key);
  if (entersOnBoard || leavesBox) event.preventDefault();
  if (entersOnBoard || types) box.focus();
  if (entersOnBoard) pressEnter();
  if (leavesBox) focusTiles();
  if (key === "Escape") discard();
});

/** `outcome` is what came of sending the draft. */
export function drawEntry(outcome) {
  const draft = draftRow();
  const { turn, guess, open, colours } = draft;
  const corrects = state.draft.turn !== null;
  const isColoured = open.some((board) => colours[board]);
  setValue(box, state.draft.text);
  box.placeholder = box.ariaLabel = corrects ? `Row ${turn + 1}’s word` : "Your own word";
  box.ariaInvalid = Boolean(outcome.error);
  fill(byId("hint"), open.length ? instruction(draft) : "The game is over.");
  fill(byId("enter"), corrects ? "Change the row" : isColoured ? "Add the row" : "All grey");
  byId("enter").classList.toggle("primary", isColoured);
  byId("enter").disabled = !guess && isBlank();
  byId("win").disabled = byId("refuse").disabled = !isSpelled(guess);
  byId("entry").hidden = byId("letters").hidden = open.length === 0;
  byId("win").hidden = open.length !== 1;
  byId("refuse").hidden = corrects || open.length === 0;
  byId("remove").hidden = !corrects;
  drawProgress("entry", outcome, "Reading the row…");
  // Keys for the letters that the player's own keyboard may lack.
  const letters = state.catalogue.game.alphabet.filter((letter) => !/[a-z]/.test(letter));
  const key = (letter) => button({ class: "letter", onclick: () => insert(letter) }, capitals(letter));
  fill(byId("letters"), letters.length <= MAX_LETTER_KEYS && letters.map(key));
}

function instruction({ guess, open }) {
  if (!guess && state.preferences.hints) return "Type the word that you played.";
  if (isTouch()) return "Tap the tiles to match your game.";
  const bare = open.filter((board) => !state.draft.colours[board]);
  if (bare.length && bare.length < open.length) return `Board ${bare[0] + 1} has no colours yet.`;
  const keys = `g for ${colourName("g")}, y for ${colourName("y")} and b for grey`;
  return `Click the tiles, or type ${keys}${open.length > 1 ? ", with spaces between boards" : ""}.`;
}

// The focus goes to the box, as if the letter had been typed there.
function insert(letter) {
  box.setRangeText(letter, box.selectionStart, box.selectionEnd, "end");
  type(box.value);
  box.focus();
}
