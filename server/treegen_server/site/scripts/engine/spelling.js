// One word or one row, however it is typed.

import { asTyped, checkSize, parseFeedback } from "./colours.js";
import { quoted, Refusal } from "./errors.js";
import { tiling } from "./feedback.js";

/** The words of one text or of several. */
export const splitWords = (texts) => [texts].flat().flatMap((text) => text.match(/[^\s,;，、；]+/g) ?? []);

/** The legal word that scores as `text` does; else `text` in lower case. */
export function spelled(text, game) {
  const word = tiling.spelling(text);
  return game.byTiles?.get(tiling.key(word)) ?? word;
}

/** The tiles of a word; 0 for anything else. */
export function sizeOf(text) {
  const word = tiling.spelling(text);
  return tiling.isWord(word) ? tiling.faces(word).length : 0;
}

export function parseWord(text, game) {
  checkSize(text);
  const { length } = game;
  const size = sizeOf(asTyped(text).trim());
  const word = tiling.spelling(asTyped(text).trim());
  const signs = tiling.symbols && ` or ${tiling.symbols}`;
  if (!size)
    throw new Refusal(`${quoted(text)} is not a word. Use ${length} letters${signs} and nothing else.`);
  if (size !== length)
    throw new Refusal(
      `${quoted(word)} has the wrong length: words here have ${length} ${tiling.unit}s, not ${size}.`,
    );
  if (!tiling.hasLetters && /\p{L}/u.test(word))
    throw new Refusal(`${word} has a letter, and this game has none. Use ${tiling.symbols}.`);
  return spelled(word, game);
}

export const parseRow = (number, guess, feedback, game) =>
  inRow(number, () => ({ guess: parseWord(guess, game), feedback: parseFeedback(feedback, game.length) }));

/** The result of `parse`, or its refusal with the row's number in front. */
export function inRow(number, parse) {
  try {
    return parse();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`Row ${number}: ${error.message}`, error.code) : error;
  }
}
