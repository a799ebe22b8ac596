// Explain a history that cannot be right, and find the one-tile slips that would mend it.

import { Refusal } from "./errors.js";
import { fitting, isWin, partsAfter, score, TILES, written } from "./feedback.js";
import { firstBreach } from "./rules.js";

const SHOWN = 4;
const COLOURS = { b: "grey", y: "yellow", g: "green" };

/** Refuses the first row that `answer` would not have given. */
export function requireFit(answer, rows) {
  rows.forEach(({ guess, feedback }, turn) => {
    if (score(guess, answer) !== feedback)
      throw impossible(
        `Row ${turn + 1}: if the answer is ${answer}, ${guess} scores ${score(guess, answer)}, ` +
          `not ${feedback}. Correct one of the two rows.`,
      );
  });
}

/** Refuses a guess that breaks the mode's rule. The slip may be in an earlier row. */
export function requireLegal(game, rows, mode) {
  const fault = firstBreach(rows, mode);
  if (fault)
    throw new Refusal(`${fault} ${remedy(game, rows, mode)} Or use a normal-mode tree.`, "illegal_guess");
}

/** The refusal for a history that leaves no word. */
export function deadEnd(game, rows) {
  const { guesses } = game;
  const fits = fitting(guesses, rows);
  if (fits.length)
    return impossible(`Every word that fits is banned: ${fits.slice(0, SHOWN).join(", ")}. Lift a ban.`);
  const turn = rows.findIndex((_, last) => !fitting(guesses, rows.slice(0, last + 1)).length);
  const cause = fitting(guesses, [rows[turn]]).length
    ? `no word fits ${written(rows[turn])} after the rows before it`
    : `no word can score ${written(rows[turn])}`;
  return impossible(`Row ${turn + 1}: ${cause}. ${remedy(game, rows, "normal")}`);
}

function remedy({ answers, guesses }, rows, mode) {
  const fixes = corrections(answers, rows, mode) || corrections(guesses, rows, mode);
  return fixes ? `One tile would fix it: ${fixes}.` : "Check the colours and the words.";
}

/** The one-tile changes that some of `words` fit, the best supported first; or an empty string. */
export function corrections(words, rows, mode = "normal") {
  const found = [...oneTileChanges(words, rows, mode)].sort((one, other) => other.fits - one.fits);
  const shown = found.slice(0, SHOWN).map(({ text }) => text);
  return shown.join(", or ") + (found.length > SHOWN ? ` (the likeliest of ${found.length} fixes)` : "");
}

function* oneTileChanges(words, rows, mode) {
  for (const [turn, { guess, feedback }] of rows.entries()) {
    const parts = partsAfter(guess, fitting(words, rows.toSpliced(turn, 1)));
    for (let place = 0; place < feedback.length; place++)
      for (const tile of TILES) {
        const changed = feedback.slice(0, place) + tile + feedback.slice(place + 1);
        const text = `row ${turn + 1} as ${guess}:${changed} (tile ${place + 1} ${COLOURS[tile]})`;
        const mended = rows.with(turn, { guess, feedback: changed });
        if (changed !== feedback && !isWin(changed) && parts.has(changed) && !firstBreach(mended, mode))
          yield { fits: parts.get(changed).length, text };
      }
  }
}

const impossible = (message) => new Refusal(message, "impossible_history");
