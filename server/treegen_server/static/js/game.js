// The game in the address, on one board or several, and the moves that change it.

import { writeRows } from "./address.js";
import { boardCount, currentTree, playedRows } from "./catalogue.js";
import { askWithPast } from "./past.js";
import { BLANK, go, state } from "./state.js";
import { splitWords } from "./text.js";

export const allBoards = () => [...Array(boardCount()).keys()];

export const coloursOn = (board, row) => row.feedback.split("/")[board];

/** The number of the row that won a board, or 0. */
export const solvedIn = (board, rows) => rows.findIndex((row) => /^g+$/.test(coloursOn(board, row))) + 1;

export const openAfter = (rows) => allBoards().filter((board) => !solvedIn(board, rows));

export function askAdvice(history = state.address.history) {
  const boards = boardCount() > 1 && { boards: boardCount() };
  return askWithPast("next", { tree: currentTree().name, history, ban: state.address.ban, ...boards });
}

const move = (changes) => go(changes, { also: { draft: BLANK.draft } });

export const setRows = (rows, changes = {}) => move({ history: writeRows(rows), ...changes });

export const bans = () => splitWords(state.address.ban);

const onThisTurn = (word) => `${playedRows().length}:${word}`;
const withItem = (list, item) => [...new Set([...splitWords(list), item])].join(",");

export function refuse(word) {
  const { ban, refused } = state.address;
  move({ ban: withItem(ban, word), refused: withItem(refused, onThisTurn(word)) });
}

export function allow(word) {
  const others = bans().filter((other) => other !== word);
  go({ ban: others.join(",") });
}

/** The word that was refused last, if no row has been added since. */
export const lastRefusal = () =>
  bans().findLast((word) => splitWords(state.address.refused).includes(onThisTurn(word)));

export function takeBack() {
  if (lastRefusal()) allow(lastRefusal());
  else setRows(playedRows().slice(0, -1));
}
