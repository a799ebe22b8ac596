// The board: played rows, then the word to play next.

import { button, byId, element, fill, tileLine } from "../dom.js";
import { lettersOf, squaresOf } from "../letters.js";
import { state, update } from "../state.js";
import { colourName } from "./parts.js";

export const NEXT_TILE = { b: "y", y: "g", g: "b" };
export const TILE_OF_KEY = { g: "g", y: "y", b: "b", x: "b", 2: "g", 1: "y", 0: "b", ".": "b", "-": "b" };

const within = (number, count) => Math.max(0, Math.min(number, count - 1));
const usableLines = () => byId("board").querySelectorAll(".tiles:has(:enabled)");

/** The tile nearest to a place, of those that can be coloured. By default, the first of the last row. */
export function tileNear(row = Infinity, place = 0) {
  const lines = usableLines();
  return lines[within(row, lines.length)]?.children[within(place, state.catalogue.game.length)];
}

/**
 * A line is a row with its `kind`: played, suggested, typed or spare.
 * `actions` has colour(row, place, tile), edit(row), remove(row) and leave().
 */
export function drawBoard(lines, actions) {
  const { length } = state.catalogue.game;
  const isUsable = ({ guess }) => lettersOf(guess).length === length;
  // Tab stops at one tile; the arrow keys reach the rest.
  const stopRow = within(state.cursor.row, lines.filter(isUsable).length);
  const stopPlace = within(state.cursor.place, length);
  const tile = (line, row, place) => {
    const letter = lettersOf(line.guess)[place];
    const colour = line.feedback[place];
    const attributes = {
      class: "tile",
      "data-tile": colour,
      "aria-label": `${letter ?? "Empty"}, ${colour ? colourName(colour) : "no colour yet"}`,
      disabled: !isUsable(line),
      tabindex: row === stopRow && place === stopPlace ? 0 : -1,
      onclick: () => actions.colour(row, place, NEXT_TILE[colour ?? "b"]),
      onkeydown: (event) => onKey(event, row, place, actions),
      onfocus: () => update({ cursor: { row, place } }),
    };
    return button(attributes, squaresOf(line.guess)[place]);
  };
  const tiles = (line, row) => Array.from({ length }, (_, place) => tile(line, row, place));
  fill(
    byId("board"),
    lines.map((line, row) => lineOf(line, row, tiles(line, row), actions)),
  );
  fill(
    byId("board-keys"),
    `Arrow keys move between tiles. G colours a tile ${colourName("g")}, Y ${colourName("y")} and B grey. `,
    "Space cycles it.",
  );
}

function lineOf({ kind, guess }, row, tiles, actions) {
  const tool = (name, label) =>
    button({
      class: `icon ${name}`,
      "aria-label": `${label} row ${row + 1}`,
      title: label,
      disabled: kind !== "played",
      onclick: () => actions[name](row),
    });
  return element(
    "div",
    {
      class: row === state.entry.editing ? "line editing" : "line",
      role: "group",
      "data-kind": kind,
      "aria-hidden": kind === "spare" && "true",
      "aria-label": `Row ${row + 1}, ${kind}: ${guess}`,
    },
    tool("edit", "Edit"),
    tileLine("div", {}, tiles),
    tool("remove", "Remove"),
  );
}

function onKey(event, row, place, actions) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const forward = event.target.matches(":dir(rtl)") ? -1 : 1;
  const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -forward], ArrowRight: [0, forward] };
  const step = steps[event.key];
  const tile = TILE_OF_KEY[event.key.toLowerCase()];
  if (!tile && !step) return;
  event.preventDefault();
  if (tile) actions.colour(row, place, tile);
  const leaves = tile ? place + 1 === state.catalogue.game.length : row + step[0] >= usableLines().length;
  const [down, along] = step ?? [0, 1];
  if (leaves) actions.leave();
  else tileNear(row + down, place + along).focus();
}
