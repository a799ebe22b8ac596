// From typed or pasted text to a history's rows.

import { checkSize, lengthOf } from "./colours.js";
import { grouped, Refusal } from "./errors.js";
import { isWin } from "./feedback.js";
import { SharedGrid } from "./grid.js";
import { parseRow } from "./spelling.js";
import { hasTypedColours, pairUp, tokensOf } from "./tokens.js";
import { HEADER, unwrapped } from "./wrapping.js";

const MAX_ROWS = 30;

/** The `rows`, whether a header `starred` them as hard mode, and `notes`. The colours may be impossible. */
export function parseHistory(text, game) {
  checkSize(text);
  const parsed = { starred: false, notes: [], ...(alreadyRows(text, game) ?? fromText(text, game)) };
  const { rows } = parsed;
  if (rows.length > MAX_ROWS)
    throw new Refusal(
      `The history has ${grouped(rows.length)} rows; the limit is ${MAX_ROWS}. Give one game.`,
      "too_large",
    );
  const won = rows.slice(0, -1).findIndex((row) => isWin(row.feedback)) + 1;
  if (won) throw new Refusal(`Row ${won + 1} comes after the win in row ${won}. Remove one of the two.`);
  return parsed;
}

// As the page writes them. Read so, a word is never taken for colours.
function alreadyRows(text, game) {
  const pairs = text.split(",").map((entry) => entry.split(":"));
  const isPlain = (colours) => /^[a-z\d]+$/i.test(colours) && lengthOf(colours) === game.length;
  if (!pairs.every((pair) => pair.length === 2 && isPlain(pair[1]))) return null;
  try {
    return { rows: pairs.map((pair, turn) => parseRow(turn + 1, ...pair, game)) };
  } catch {
    return null; // The other way says what is wrong.
  }
}

function fromText(typed, game) {
  const { text, starred } = unwrapped(typed, game.length);
  const tokens = [...tokensOf(text.replaceAll(HEADER, "\n"), game.length)];
  const grid = !hasTypedColours(tokens, game.length) && new SharedGrid(text, game);
  return { starred, ...(grid?.found?.length ? { rows: grid.rows() } : pairUp(tokens, game)) };
}
