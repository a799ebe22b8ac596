// From typed or pasted text to a history's rows.

import { checkSize } from "./colours.js";
import { grouped, Refusal } from "./errors.js";
import { fitting, isWin } from "./feedback.js";
import { SharedGrid } from "./grid.js";
import { hasTypedColours, pairUp, tokensOf } from "./tokens.js";
import { doubts, HEADER, unwrapped } from "./wrapping.js";

const MAX_ROWS = 30;

/** The `rows`, whether a header `starred` them as hard mode, any `answer`, and `notes`. */
export function parseHistory(typed, game) {
  checkSize(typed);
  const { text, starred, score, answer } = unwrapped(typed, game);
  const tokens = [...tokensOf(text.replaceAll(HEADER, "\n"), game.length)];
  const grid = !hasTypedColours(tokens, game.length) && new SharedGrid(text, game);
  const { rows, notes = [] } = grid?.places?.length ? { rows: grid.rows() } : pairUp(tokens, game);
  const excess = `The history has ${grouped(rows.length)} rows; the limit is ${MAX_ROWS}. Give one game.`;
  if (rows.length > MAX_ROWS) throw new Refusal(excess, "too_large");
  const won = rows.slice(0, -1).findIndex((row) => isWin(row.feedback)) + 1;
  if (won) throw new Refusal(`Row ${won + 1} comes after the win in row ${won}. Remove one of the two.`);
  return { rows: withTrueAnswer(rows, game), starred, answer, notes: [...notes, ...doubts(score, rows)] };
}

// By default Nerdle takes 8*7=56 for 7*8=56. A last row that won so becomes the answer's own.
function withTrueAnswer(rows, game) {
  const { guess, feedback } = rows.at(-1) ?? {};
  if (!guess?.includes("=") || !isWin(feedback)) return rows;
  const sorted = (text, signs, form = String) => String(text.split(signs).map(form).sort());
  const factors = (term) => term[0] + sorted(`*${term.slice(1)}`, /(?=[*/])/);
  const terms = (word) => sorted(`+${word}`, /(?=[-+=])/, factors);
  const forms = [guess, ...game.guesses].filter((word) => terms(word) === terms(guess));
  return rows.with(-1, { guess: fitting(forms, rows.slice(0, -1))[0] ?? guess, feedback });
}
