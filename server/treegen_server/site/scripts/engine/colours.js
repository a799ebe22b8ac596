// One row's colours, however they are spelled.

import { COLOUR_OF, escaped } from "../tiling.js";
import { grouped, quoted, Refusal } from "./errors.js";
import { tiling } from "./feedback.js";

const MAX_CHARACTERS = 10_000;
export const SQUARES = [...COLOUR_OF.keys()].filter((sign) => /\P{ASCII}/u.test(sign)).join("");
const COLOUR_NAMES = ["black", "white", "yellow", "green", "blue", "orange", "red", "purple"];
const SHAPES = { square: [..."⬛⬜🟨🟩🟦🟧🟥🟪"], circle: [..."⚫⚪🟡🟢"] };
const SHORTCODE = /:(?:large_)?([a-z]+)(?:_large|_medium)?_(square|circle):/gi;
const INVISIBLE = /\ufe0e|\ufe0f|[\ufeff\u200b\u200e\u200f\u2060]/g;
// What phones and East Asian keyboards make of typed punctuation.
const AS_TYPED = { "…": "...", "—": "--", "–": "-", "：": ":", "＝": "=", "，": ",", "、": ",", "；": ";" };
const SEPARATORS = ",;:=|/<>!→'\"`“”‘’()[]{}";

/** In code points, as Python counts. */
export const lengthOf = (text) => [...text].length;

export const isColour = (sign) => Boolean(tiling.colourOf(sign));

export const isFeedback = (text) => text !== "" && [...text].every(isColour);

/** A run of squares or of other text between separators, and the colon or equals sign after it, if any. */
export function piecePattern(symbols) {
  const separators = escaped([...SEPARATORS].filter((sign) => !symbols.includes(sign)).join(""));
  const label = symbols.includes("=") ? ":" : "[:=]";
  return new RegExp(`([${SQUARES}]+|[^\\s${separators}${SQUARES}]+)(["']? *${label})?`, "gu");
}

export function parseFeedback(text, length) {
  const typed = [...plainText(text, length).matchAll(piecePattern(""))].map((match) => match[1]).join("");
  const tiles = [...typed];
  const stranger = tiles.find((tile) => !isColour(tile));
  const isSymbol = tiling.symbols.includes(stranger);
  const why = isSymbol ? "is part of this game's words, so it is no colour" : "is not a tile";
  const [shown, remedy] = [quoted(typed), "Use g (green), y (yellow) and b (grey)."];
  if (stranger) throw new Refusal(`${quoted(stranger)} in ${shown} ${why}. ${remedy}`);
  if (tiles.length !== length)
    throw new Refusal(`${shown} has the wrong length: a row here has ${length} tiles, not ${tiles.length}.`);
  return tiles.map((tile) => COLOUR_OF.get(tile)).join("");
}

/** `typed` with shortcodes as squares, punctuation as it was meant, and blue as grey where it is that. */
export function plainText(typed, length) {
  const text = asTyped(typed).replace(
    SHORTCODE,
    (code, name, shape) => SHAPES[shape.toLowerCase()][COLOUR_NAMES.indexOf(name.toLowerCase())] ?? code,
  );
  const grid = (text.match(new RegExp(`(?:[${SQUARES}] ?){${length},}`, "gu")) ?? []).join("");
  if (grid.includes("🟥") && /[🟩🟢🟧]/u.test(grid))
    throw new Refusal(
      "The grid has both red and green, so red could mean a letter in place or an absent one. " +
        "Type the colours as g, y and b.",
    );
  return /[🟥🟡]/u.test(grid) ? text.replaceAll("🟦", "⬛") : text; // As SUTOM draws them.
}

export function checkSize(text) {
  if (text.length > MAX_CHARACTERS && lengthOf(text) > MAX_CHARACTERS)
    throw new Refusal(
      `The text is over the limit of ${grouped(MAX_CHARACTERS)} characters. Give one game.`,
      "too_large",
    );
}

export function asTyped(text) {
  return text.replace(INVISIBLE, "").replace(/\P{ASCII}/gu, (sign) => AS_TYPED[sign] ?? sign);
}
