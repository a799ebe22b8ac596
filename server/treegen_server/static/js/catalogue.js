// The store's game and trees, and the address as it reads against them.

import { gameOf, readRows, writeRows } from "./address.js";
import { isSpelled, withPlainI } from "./letters.js";
import { ask, LOADING } from "./replies.js";
import { BLANK, go, state, update } from "./state.js";
import { sentences } from "./text.js";

/** Bring the catalogue up to date with the store. Gives the outcome that stands in the way, if any does. */
export function followStore() {
  const outcomes = [ask({ route: "game" }), ask({ route: "trees" })];
  const obstacle = outcomes.find(({ error }) => error) ?? outcomes.find(({ loading }) => loading);
  if (obstacle) return obstacle;
  const [game, { trees }] = outcomes.map(({ reply }) => reply);
  const hasHard = trees.some(({ mode }) => mode !== "normal");
  const hard = ask({ route: "game", ...(hasHard && { query: { mode: "hard" } }) });
  if (!hard.reply) return hard;
  if (game !== state.catalogue?.game)
    adopt({ game, trees: inOrder(trees, game), hardTree: hasHard && hard.reply.default_tree });
  const { tree } = state.address;
  if (tree && !treeNamed(tree)) {
    go({ tree: "" }, { replace: true });
    update({ notice: `This store has no tree “${tree}”, so ${currentTree().name} is shown.` });
  }
  return null;
}

/** The audit of the tree in use: the player's choice, unless the game is starred and that is not for hard mode. */
export function currentTree() {
  const { game, hardTree } = state.catalogue;
  const { explored, tree, mode, boards } = state.address;
  const usual = (state.preferences.hard && !boards && hardTree) || game.default_tree;
  const chosen = treeNamed(tree) ?? treeNamed(usual);
  return (
    treeNamed(explored) || (mode === "hard" && chosen.mode === "normal" && treeNamed(hardTree)) || chosen
  );
}

export const boardCount = () => Number(state.address.boards) || 1;

/** The rows in Play: none while the address has a history still to be read. */
export const playedRows = () => rowsInAddress() ?? [];

/** The rows for the other views, which know only one board. */
export const currentRows = () => (boardCount() > 1 ? [] : playedRows());

const rowsInAddress = () =>
  readRows(state.address.history, state.catalogue.game.length, boardCount(), isSpelled);

/** Have the backend read a game from any text. No tree is named, since the text may choose the mode. */
export const askToRead = (text, boards) =>
  ask({ route: "next", body: { history: withPlainI(text), boards } });

export const modeOf = (advice) => (advice.starred ? "hard" : "");

/** Tidy a history that was written into the address by hand. Gives the outcome that stands in the way, if any. */
export function readHistory() {
  const { history, boards, mode, guesses, answer, find, open } = state.address;
  if (rowsInAddress()) return null;
  const outcome = askToRead(history, Number(boards) || undefined);
  if (!outcome.reply) return outcome;
  const tidy = writeRows(outcome.reply.rows);
  // A letter with no lower case leaves nothing to tidy.
  if (tidy === history)
    return { error: { message: "The address has a history that the board cannot show." } };
  go({ history: tidy, mode: modeOf(outcome.reply) || mode, guesses, answer, find, open }, { replace: true });
  return LOADING;
}

const treeNamed = (name) => state.catalogue.trees.find((tree) => tree.name === name);

function inOrder(trees, game) {
  const modeRank = (tree) => Number(tree.mode !== "normal");
  const isDefault = (tree) => Number(tree.name === game.default_tree);
  return trees.toSorted(
    (one, other) =>
      modeRank(one) - modeRank(other) || one.mean - other.mean || isDefault(other) - isDefault(one),
  );
}

function adopt(catalogue) {
  const before = state.catalogue;
  update({ catalogue });
  if (!before) return;
  const { length } = catalogue.game;
  const resized = length !== before.game.length;
  if (resized) go({ ...gameOf([]), ban: "" }, { also: BLANK });
  const notice = sentences(
    `The store has changed, and the page has followed it. The tree is ${currentTree().name}.`,
    resized && `Its words have ${length} letters, so this is a new game.`,
  );
  update({ notice });
}
