// Words as the present game spells and shows them.

import { state } from "./state.js";
import { Tiling } from "./tiling.js";

const tilings = new WeakMap();

export function tiling() {
  const { game } = state.catalogue;
  // A list with a dotless i is Turkish, even if its game names no language.
  const dotless = game.tiling.dotless_i || game.alphabet.includes("ı");
  if (!tilings.has(game))
    tilings.set(game, new Tiling({ ...game, tiling: { ...game.tiling, dotless_i: dotless } }));
  return tilings.get(game);
}

export const lettersOf = (word) => tiling().faces(word);
export const normalise = (text) => tiling().spelling(text);
export const capitals = (word) => tiling().capitals(word);

/** Each square's text. */
export const squaresOf = (word) => lettersOf(word).map((face) => tiling().capital(face));

/** Whether text is a whole word of the game, in lower case. */
export const isSpelled = (text) =>
  tiling().isWord(text) && normalise(text) === text && lettersOf(text).length === state.catalogue.game.length;

/** Text for the backend to read, which without a language takes every I for a dotted one. */
export const withPlainI = (text) => text.normalize("NFC").replaceAll("I", normalise("I") === "ı" ? "ı" : "I");
