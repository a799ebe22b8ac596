// The player's past answers, as words of the present game.

import { lettersOf, normalise } from "./letters.js";
import { state } from "./state.js";
import { whole } from "./text.js";

// The server's limit on a list, and its limit on a body less room for the game.
const MAX_WORDS = 5000;
const MAX_BYTES = 100_000;

let last = {};

/** The words in a list, and why they cannot be used if they cannot. Dates and numbers are left out. */
export function readPast(text) {
  const { game } = state.catalogue;
  if (last.text !== text || last.game !== game) {
    const runs = new Set(normalise(text).match(/\p{L}[\p{L}\p{M}]*/gu));
    const words = [...runs].filter((word) => lettersOf(word).length === game.length);
    last = { text, game, words, excess: excessOf(words) };
  }
  return last;
}

/** The past answers that advice and reviews are asked with. */
export function pastAnswers() {
  const { words, excess } = readPast(state.preferences.used);
  return excess ? [] : words;
}

function excessOf(words) {
  if (words.length > MAX_WORDS) return `${whole(words.length)} words, and the limit is ${whole(MAX_WORDS)}`;
  const { size } = new Blob([JSON.stringify(words)]);
  return size > MAX_BYTES ? `${whole(size)} bytes, and the limit is ${whole(MAX_BYTES)}` : "";
}
