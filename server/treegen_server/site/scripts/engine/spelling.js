// One word, or one row's tiles, however they are spelled.

import { grouped, quoted, Refusal } from "./errors.js";

const MAX_CHARACTERS = 10_000;
const SPELLINGS = { b: "bBxX0.-_⬛⬜◼◻", y: "yY1🟨🟦", g: "gG2🟩🟧" };
export const TILE_OF = new Map(
  Object.entries(SPELLINGS).flatMap(([tile, spellings]) =>
    [...spellings].map((spelling) => [spelling, tile]),
  ),
);
const SQUARE_OF = { black: "⬛", white: "⬜", yellow: "🟨", blue: "🟦", green: "🟩", orange: "🟧" };
export const SQUARES = `${Object.values(SQUARE_OF).join("")}◼◻`;
const SHORTCODE = new RegExp(
  `:(?:large_)?(${Object.keys(SQUARE_OF).join("|")})(?:_large|_medium)?_square:`,
  "gi",
);
const INVISIBLE = /\ufe0e|\ufe0f|[\ufeff\u200b\u200e\u200f\u2060]/g;
// What phones and East Asian keyboards make of typed punctuation.
const AS_TYPED = { "…": "...", "—": "--", "–": "-", "：": ":", "＝": "=", "，": ",", "、": ",", "；": ";" };

/** A run of squares or of other text between separators, and the colon or equals sign after it, if any. */
export const PIECE = new RegExp(
  `([${SQUARES}]+|[^\\s,;:=|/<>!→'"\`“”‘’()\\[\\]{}${SQUARES}]+)(["']? *[:=])?`,
  "gu",
);

/** In code points, as Python counts. */
export const lengthOf = (text) => [...text].length;

/** NFC and lower case. The Turkish dotted capital is the one letter that would turn into two. */
export const normalise = (text) => text.normalize("NFC").replaceAll("İ", "i").toLowerCase().normalize("NFC");

export const isFeedback = (text) => text !== "" && [...text].every((tile) => TILE_OF.has(tile));

/** The words of one text or of several. */
export const splitWords = (texts) => [texts].flat().flatMap((text) => text.match(/[^\s,;，、；]+/g) ?? []);

/** `text` with shortcodes as squares, and punctuation as it was meant. */
export const plainText = (text) =>
  asTyped(text).replace(SHORTCODE, (_, name) => SQUARE_OF[name.toLowerCase()]);

export function parseWord(text, length) {
  checkSize(text);
  const word = normalise(asTyped(text).trim());
  if (!/^\p{L}[\p{L}\p{M}]*$/u.test(word))
    throw new Refusal(`${quoted(text)} is not a word. Use ${length} letters and nothing else.`);
  if (lengthOf(word) !== length)
    throw new Refusal(
      `${quoted(word)} has the wrong length: words here have ${length} letters, not ${lengthOf(word)}.`,
    );
  return word;
}

export function parseFeedback(text, length) {
  const typed = [...plainText(text).matchAll(PIECE)].map((match) => match[1]).join("");
  const tiles = [...typed];
  const stranger = tiles.find((tile) => !TILE_OF.has(tile));
  if (stranger)
    throw new Refusal(
      `${quoted(stranger)} in ${quoted(typed)} is not a tile. Use g (green), y (yellow) and b (grey).`,
    );
  if (tiles.length !== length)
    throw new Refusal(
      `${quoted(typed)} has the wrong length: a row here has ${length} tiles, not ${tiles.length}.`,
    );
  return tiles.map((tile) => TILE_OF.get(tile)).join("");
}

export function parseRow(number, guess, feedback, length) {
  return inRow(number, () => ({
    guess: parseWord(guess, length),
    feedback: parseFeedback(feedback, length),
  }));
}

/** The result of `parse`, or its refusal with the row's number in front. */
export function inRow(number, parse) {
  try {
    return parse();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`Row ${number}: ${error.message}`, error.code) : error;
  }
}

export function checkSize(text) {
  if (text.length > MAX_CHARACTERS && lengthOf(text) > MAX_CHARACTERS)
    throw new Refusal(
      `The text is over the limit of ${grouped(MAX_CHARACTERS)} characters. Give one game.`,
      "too_large",
    );
}

function asTyped(text) {
  return text.replace(INVISIBLE, "").replace(/\P{ASCII}/gu, (sign) => AS_TYPED[sign] ?? sign);
}
