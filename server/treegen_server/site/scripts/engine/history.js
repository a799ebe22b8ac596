// From typed or pasted text to a history's rows.

import { grouped, Refusal } from "./errors.js";
import { isWin } from "./feedback.js";
import { checkSize, lengthOf, parseRow } from "./spelling.js";
import { pairUp, tokenise } from "./tokens.js";

const MAX_ROWS = 30;

/** The rows, and whether a pasted header had the star of hard mode. Whether the colours can be is not checked. */
export function parseHistory(text, length) {
  checkSize(text);
  const { rows, starred } = alreadyRows(text, length) ?? fromTokens(text, length);
  if (rows.length > MAX_ROWS)
    throw new Refusal(
      `The history has ${grouped(rows.length)} rows; the limit is ${MAX_ROWS}. Give one game.`,
      "too_large",
    );
  const won = rows.slice(0, -1).findIndex((row) => isWin(row.feedback)) + 1;
  if (won) throw new Refusal(`Row ${won + 1} comes after the win in row ${won}. Remove one of the two.`);
  return { rows, starred };
}

// As the page writes them. Read so, a word is never taken for colours.
function alreadyRows(text, length) {
  const pairs = text.split(",").map((entry) => entry.split(":"));
  if (!pairs.every((pair) => pair.length === 2 && pair.every((half) => lengthOf(half) === length)))
    return null;
  try {
    return { rows: pairs.map((pair, turn) => parseRow(turn + 1, ...pair, length)), starred: false };
  } catch {
    return null; // The other way says what is wrong.
  }
}

function fromTokens(text, length) {
  const { tokens, starred } = tokenise(text, length);
  return { rows: pairUp(tokens, length), starred };
}
