// How much of the advice a player who wants only hints has asked to see.

import { tiling } from "./letters.js";
import { state } from "./state.js";

export const [LETTERS, GUESS, WORDS] = [1, 2, 3];

export const shows = (step) => !state.preferences.hints || Number(state.address.hint) >= step;

/** The guess's new letters, as `assist` gives them: sorted, and too few to give it away. */
export function lettersToTest(guess, rows) {
  const tried = new Set(rows.flatMap((row) => [...tiling().tiles(row.guess)]));
  const fresh = [...new Set(tiling().tiles(guess))].filter((letter) => !tried.has(letter));
  return fresh.sort().slice(0, Math.ceil(state.catalogue.game.length / 2));
}
