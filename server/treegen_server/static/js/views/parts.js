// Small pieces that several views share.

import { button, byId, element, fill, tileLine } from "../dom.js";
import { capitals, squaresOf } from "../letters.js";
import { retry } from "../replies.js";
import { go, state, update } from "../state.js";
import { splitWords } from "../text.js";

const COLOURS = { b: "grey", y: "yellow", g: "green" };
const HIGH_CONTRAST_COLOURS = { b: "grey", y: "blue", g: "orange" };
// Only where the backend's sentences name a colour: elsewhere "green" is a word that was played.
const NAMED_COLOUR = /(?<=\(tile \d+ |is all |\b[gy] \()(?:green|yellow)/g;

export const colourName = (tile) => (state.preferences.contrast ? HIGH_CONTRAST_COLOURS : COLOURS)[tile];

/** One of the backend's sentences, with the names of the colours that are on the screen. */
export const inOwnColours = (sentence) => sentence.replace(NAMED_COLOUR, (name) => colourName(name[0]));

/** A word in tiles, for looking at. Without feedback the tiles are blank. */
export function tileRow(guess, feedback = "") {
  const label = [guess, ...[...feedback].map(colourName)].join(", ");
  const tile = (letter, place) => element("span", { class: "tile", "data-tile": feedback[place] }, letter);
  return tileLine("span", { role: "img", "aria-label": label }, squaresOf(guess).map(tile));
}

export const word = (text) => element("span", { class: "word", translate: "no" }, capitals(text));

export const badge = (text, tone = "") => element("span", { class: `badge ${tone}` }, text);

export const cardHead = (heading, ...aside) =>
  element("div", { class: "card-head" }, heading, element("p", { class: "soft" }, aside));

/** One entry of a `dl.figures`. */
export const figure = (name, value) => element("div", {}, element("dt", {}, name), element("dd", {}, value));

export const noteItems = (notes) => notes.map((note) => element("li", { class: "note" }, inOwnColours(note)));

/** The first `few` of `items` and, if that hides any, a button that shows or hides the rest of the list `name`. */
export function firstOf(items, few, name) {
  if (items.length <= few + 1) return { shown: items, toggle: null };
  const lists = splitWords(state.address.more);
  const whole = lists.includes(name);
  const more = (whole ? lists.filter((other) => other !== name) : [...lists, name]).join(",");
  const onclick = () => go({ more }, { replace: true });
  const toggle = button({ class: "quiet", "aria-expanded": `${whole}`, onclick }, whole ? "Fewer" : "More…");
  return { shown: whole ? items : items.slice(0, few), toggle };
}

/** Say what is being waited for, or what went wrong, in the live regions `place-wait` and `place-problem`. */
export function drawProgress(place, outcome, doing) {
  fill(byId(`${place}-wait`), waitingFor(outcome, doing));
  fill(byId(`${place}-problem`), troubleWith(outcome));
}

export const waitingFor = ({ loading, waiting }, doing) => loading && (waiting ?? doing);

export const troubleWith = ({ error }) =>
  error && [inOwnColours(error.message), error.passing && button({ onclick: () => retry() }, "Try again")];

/** Returns a function that opens or closes a dialog as the state says, and gives whether it is open. */
export function dialogNamed(id) {
  const dialog = byId(id);
  const close = () => state.dialog === id && update({ dialog: null });
  dialog.addEventListener("cancel", close);
  dialog.addEventListener("close", () => dialog.open || close());
  byId(`close-${id}`).addEventListener("click", () => {
    dialog.close();
    close();
  });
  return () => {
    if (state.dialog !== id) dialog.close();
    else if (!dialog.open) dialog.showModal();
    return dialog.open;
  };
}
