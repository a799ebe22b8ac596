// The boards: on each, the played rows and the draft.

import { boardCount, currentTree, playedRows } from "../catalogue.js";
import { button, byId, element, fill, tileLine } from "../dom.js";
import { correct, cycle, discard, draftRow, win } from "../draft.js";
import { allBoards, coloursOn, setRows, solvedIn } from "../game.js";
import { isSpelled, lettersOf, squaresOf } from "../letters.js";
import { state } from "../state.js";
import { counted } from "../text.js";
import { badge, cardHead, colourName } from "./parts.js";

const MAX_SPARE_ROWS = 8;

const usableLines = () => [...byId("board").querySelectorAll(".tiles:has(:enabled)")];

export const focusTiles = () => usableLines().at(-1)?.firstChild.focus();

export const remove = (turn) => setRows(playedRows().toSpliced(turn, 1));

byId("board").addEventListener("keydown", (event) => {
  const { target, key, altKey } = event;
  const forward = target.matches(":dir(rtl)") ? -1 : 1;
  const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -forward], ArrowRight: [0, forward] };
  if (!steps[key] || altKey || !target.matches(".tile")) return;
  event.preventDefault();
  const lines = usableLines();
  const line = lines.indexOf(target.parentNode) + steps[key][0];
  const place = [...target.parentNode.children].indexOf(target) + steps[key][1];
  (line === lines.length ? byId("word") : lines[line]?.children[place])?.focus();
});

/** `standings` has each of several boards' words, once they are known. */
export function drawBoards(standings) {
  const draft = draftRow();
  const card = (board) => {
    const solved = solvedIn(board, playedRows());
    const left = standings && `${counted(standings[board].fitting, "word")} left`;
    const won = { class: "quiet", disabled: !isSpelled(draft.guess), onclick: () => win(board) };
    return element(
      "section",
      { class: "card", "aria-label": `Board ${board + 1}` },
      cardHead(element("h2", {}, `Board ${board + 1}`), solved ? badge(`solved in ${solved}`, "good") : left),
      linesOn(board, draft),
      draft.open.length > 1 && draft.open.includes(board) && button(won, "It was the answer"),
    );
  };
  fill(byId("board"), boardCount() > 1 ? allBoards().map(card) : linesOn(0, draft));
}

function linesOn(board, { turn: drafted, guess, open, colours }) {
  const rows = playedRows();
  const lines = rows.map((row) => ({ kind: "played", guess: row.guess, colours: coloursOn(board, row) }));
  if (open.includes(board)) lines[drafted] = { kind: "draft", guess, colours: colours[board] ?? "" };
  const height = boardCount() > 1 ? 0 : Math.min(currentTree().max_guesses, MAX_SPARE_ROWS);
  while (lines.length < height) lines.push({ kind: "spare", guess: "", colours: "" });
  const solved = solvedIn(board, rows) || Infinity;
  // Tab stops at one tile of a board; the arrow keys reach the rest.
  const stop = Math.min(drafted, solved - 1);
  return lines.map((line, turn) => {
    const isLive = turn < solved && isSpelled(line.guess);
    const tiles = tilesOf(line, board, turn, { disabled: !isLive }, turn === stop);
    return (turn < solved || line.colours !== "" || turn < height) && lineOf(line, turn, tiles, isLive);
  });
}

function tilesOf({ kind, guess, colours }, board, turn, shared, isStop) {
  const [letters, squares] = [lettersOf(guess), squaresOf(guess)];
  return Array.from({ length: state.catalogue.game.length }, (_, place) => {
    const colour = colours[place];
    const attributes = {
      ...shared,
      class: "tile",
      "data-tile": colour,
      "aria-label": `${letters[place] ?? "Empty"}, ${colour ? colourName(colour) : "no colour yet"}`,
      tabindex: isStop && place === 0 ? 0 : -1,
      onclick() {
        if (kind === "played") correct(turn);
        cycle(board, place);
      },
    };
    return button(attributes, squares[place]);
  });
}

function lineOf({ kind, guess }, turn, tiles, isLive) {
  const tool = (name, label, disabled, onclick) =>
    boardCount() === 1 &&
    button({
      class: `icon ${name}`,
      "aria-label": `${label} row ${turn + 1}`,
      title: label,
      disabled,
      onclick,
    });
  const isPlayed = turn < playedRows().length;
  return element(
    "div",
    {
      class: "line",
      role: "group",
      "data-kind": kind,
      "aria-hidden": kind === "spare" && "true",
      "aria-label": `Row ${turn + 1}, ${kind}: ${guess}`,
    },
    tool("edit", "Edit", !(isPlayed && isLive), () => (kind === "draft" ? discard() : correct(turn))),
    tileLine("div", {}, tiles),
    tool("remove", "Remove", !isPlayed, () => remove(turn)),
  );
}
