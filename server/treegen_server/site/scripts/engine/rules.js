// The three modes, and why a word is illegal in one.

import { fitting, score, tilesOf, tiling, written } from "./feedback.js";

/** Those of `words` that may be played after `row`. */
export function legalAfter(words, row, mode) {
  if (mode === "normal") return words;
  if (mode === "strict") return fitting(words, [row]);
  const needed = [...revealed(row).keys()];
  return words.filter(
    (word) =>
      needed.every((letter) => tiling.tiles(word).includes(letter)) && !unusedHint(tilesOf(word), row),
  );
}

/** The first guess to break the mode's rule, and how; or null. */
export function firstBreach(rows, mode) {
  if (mode === "normal") return null;
  for (const [turn, { guess }] of rows.entries())
    for (const row of rows.slice(0, turn)) {
      const reason = unusedHint(tilesOf(guess), row) ?? (mode === "strict" && ignoredExclusion(guess, row));
      if (reason)
        return `Row ${turn + 1}: ${guess} is illegal in ${mode} mode: ${reason}, as ${written(row)} showed.`;
    }
  return null;
}

function unusedHint(letters, row) {
  for (const [place, letter] of tilesOf(row.guess).entries())
    if (row.feedback[place] === "g" && letters[place] !== letter)
      return `letter ${place + 1} must be ${shown(letter)}`;
  for (const [letter, copies] of revealed(row))
    if (copiesOf(letter, letters) < copies)
      return `it must contain ${shown(letter)}${copies === 1 ? "" : ` ${times(copies)}`}`;
  return null;
}

function ignoredExclusion(word, row) {
  if (score(row.guess, word) === row.feedback) return null;
  const letters = tilesOf(word);
  for (const [place, letter] of tilesOf(row.guess).entries()) {
    const [tile, copies] = [row.feedback[place], revealed(row).get(letter) ?? 0];
    if (tile === "b" && copiesOf(letter, letters) > copies)
      return copies
        ? `it must contain ${shown(letter)} only ${times(copies)}`
        : `it must not contain ${shown(letter)}`;
    if (tile !== "g" && letters[place] === letter) return `letter ${place + 1} must not be ${shown(letter)}`;
  }
  return "no word can score those colours";
}

function revealed({ guess, feedback }) {
  const coloured = tilesOf(guess).filter((_, place) => feedback[place] !== "b");
  return new Map(coloured.map((letter) => [letter, copiesOf(letter, coloured)]));
}

const copiesOf = (letter, letters) => letters.filter((other) => other === letter).length;
const shown = (letter) => tiling.capital(letter);
const times = (count) => ({ 1: "once", 2: "twice" })[count] ?? `${count} times`;
