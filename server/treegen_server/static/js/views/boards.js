// Play, on several boards at once. A row is coloured as a draft, and joins the game only when it is whole.

import { readBoardsRows, writeBoardsRows } from "../address.js";
import { currentTree } from "../catalogue.js";
import { button, byId, element, fill, onSubmit, setValue, tileLine } from "../dom.js";
import { capitals, isSpelled, lettersOf, normalise, squaresOf, tiling, withPlainI } from "../letters.js";
import { askWithPast } from "../past.js";
import { BLANK, go, state, update } from "../state.js";
import { counted, percent, whole } from "../text.js";
import { drawRefused, refuse } from "./advice.js";
import { NEXT_TILE, TILE_OF_KEY } from "./board.js";
import { badge, cardHead, colourName, drawProgress, figure, noteItems, tileRow, word } from "./parts.js";

const WORDS_SHOWN = 4;
const box = byId("boards-word");

export const boards = { title: "Play", draw, home: () => (box.checkVisibility() ? box : byId("boards-new")) };

const count = () => Number(state.address.boards);
const played = () => readBoardsRows(state.address.history, count(), isSpelled) ?? [];
const solvedIn = (rows, board) => rows.findIndex(({ feedbacks }) => /^g+$/.test(feedbacks[board])) + 1;
const openBoards = () => [...Array(count()).keys()].filter((board) => !solvedIn(played(), board));
const plain = (tile) => tile.repeat(state.catalogue.game.length);
const change = (changes) => update({ draft: { ...state.draft, sent: false, ...changes } });
const firstTile = () => byId("grids").querySelector("button.tile:enabled");

box.addEventListener("input", () => change({ text: box.value }));
box.addEventListener("keydown", (event) => {
  // A word alone needs its colours next. On a phone, Enter in an empty box only puts the keyboard away.
  if (event.key !== "Enter" || event.isComposing || typed().colours.length || state.draft.colours.length)
    return;
  event.preventDefault();
  if (box.value.trim()) (firstTile() ?? byId("boards-enter")).focus();
});
onSubmit("boards-entry", () => change({ sent: true }));
byId("boards-undo").addEventListener("click", () => {
  const { guess, feedbacks } = played().at(-1);
  const draft = { ...BLANK.draft, text: guess, colours: feedbacks };
  go({ history: writeBoardsRows(played().slice(0, -1)) }, { also: { draft } });
});
byId("boards-new").addEventListener("click", () => go({ history: "", ban: "" }, { also: BLANK }));
byId("boards-refuse").addEventListener("click", () => refuse(askAdvice().reply.guess));

function askAdvice(history = state.address.history) {
  const { ban } = state.address;
  return askWithPast("next", { tree: currentTree().name, boards: count(), history, ban });
}

/** The box holds a word, colours for each unsolved board, or both. */
function typed() {
  const [first = "", ...rest] = normalise(state.draft.text)
    .split(/[\s,;:]+/)
    .filter(Boolean);
  const isColours =
    (!tiling().isWord(first) || /^[gybx/]+$/.test(first)) && first.length >= plain("b").length;
  const colours = (isColours ? [first, ...rest] : rest).flatMap((group) => group.split("/")).filter(Boolean);
  return { guess: isColours ? "" : first, colours };
}

/** The row being made: typed colours, else tapped ones, else grey. */
function draftRow(suggested) {
  const { guess, colours } = typed();
  const open = openBoards();
  const feedbacks = [...Array(count()).keys()].map((board) => {
    if (!open.includes(board)) return "";
    return colours.length ? (colours[open.indexOf(board)] ?? "") : state.draft.colours[board] || plain("b");
  });
  return { guess: guess || suggested, feedbacks };
}

function draw() {
  const outcome = askAdvice();
  const advice = outcome.reply;
  if (advice && writeBoardsRows(advice.rows) !== state.address.history)
    return go({ history: writeBoardsRows(advice.rows) }, { replace: true });
  const row = draftRow(advice?.guess ?? "");
  const entered = state.draft.sent ? takeDraft(row, outcome) : {};
  setValue(box, state.draft.text);
  box.ariaInvalid = Boolean(entered.error);
  byId("boards-entry").hidden = byId("boards-hint").hidden = openBoards().length === 0;
  byId("boards-undo").disabled = played().length === 0;
  byId("boards-refuse").disabled = !advice?.guess;
  fill(
    byId("boards-hint"),
    `Tap each board’s tiles to match your game, or type its colours, with spaces between boards: g for `,
    `${colourName("g")}, y for ${colourName("y")} and b for grey.`,
  );
  drawProgress("boards-entry", entered, "Reading the row…");
  drawProgress("boards", outcome, "Finding the next guess…");
  drawVerdict(advice);
  drawRefused("boards-");
  fill(
    byId("grids"),
    row.feedbacks.map((_, board) => grid(board, row, advice?.boards[board])),
  );
}

/** The backend checks the row, so an impossible one stays a draft. Gives the outcome that stands in the way. */
function takeDraft(row, standing) {
  if (!row.guess)
    return standing.loading ? standing : { error: { message: "Type the word that you played." } };
  const { colours } = typed();
  const fits = colours.length === 0 || colours.length === openBoards().length;
  const line = fits ? writeBoardsRows([row]) : `${typed().guess ? "" : `${row.guess}:`}${state.draft.text}`;
  const outcome = askAdvice(`${writeBoardsRows(played())}\n${withPlainI(line)}`);
  if (outcome.reply) go({ history: writeBoardsRows(outcome.reply.rows) });
  return outcome;
}

function drawVerdict(advice) {
  const turns = played().length;
  const title = !advice?.solved
    ? turns
      ? "Play next"
      : "Open with"
    : turns <= advice.max_guesses
      ? `Solved in ${turns}`
      : `Not solved in ${advice.max_guesses}: finished on guess ${turns}`;
  const wins = (advice?.boards ?? []).flatMap(({ solved, words }, board) => {
    const own = !solved && turns > 0 && words.find((entry) => entry.word === advice.guess);
    return own ? badge(`could win board ${board + 1} (${percent(own.chance)})`, "good") : [];
  });
  const mean = advice && !advice.solved && advice.expected_guesses;
  fill(byId("boards-title"), title);
  fill(byId("boards-suggestion"), advice?.guess && capitals(advice.guess));
  fill(byId("boards-badges"), wins);
  fill(
    byId("boards-figures"),
    advice && figure("guesses used", `${turns} of ${advice.max_guesses}`),
    mean ? figure("guesses to go", `${advice.exact ? "" : "≈"}${mean.toFixed(2)}`) : null,
  );
  fill(byId("boards-notes"), noteItems(advice?.notes ?? []));
}

function grid(board, row, standing) {
  const rows = played().filter(({ feedbacks }) => feedbacks[board]);
  const solved = solvedIn(rows, board);
  const left = standing && `${counted(standing.fitting, "word")} left`;
  return element(
    "section",
    { class: "card", "aria-label": `Board ${board + 1}` },
    cardHead(element("h2", {}, `Board ${board + 1}`), solved ? badge(`solved in ${solved}`, "good") : left),
    rows.map(({ guess, feedbacks }) => tileRow(guess, feedbacks[board])),
    !solved && draftLine(board, row),
    !solved && standing && rows.length > 0 && likeliest(standing),
  );
}

function draftLine(board, { guess, feedbacks }) {
  const { length } = state.catalogue.game;
  const [squares, colours] = [squaresOf(guess), feedbacks[board]];
  const setColours = (own) => {
    const tapped = feedbacks.map((each) =>
      /^[gyb]+$/.test(each) ? each.padEnd(length, "b").slice(0, length) : "",
    );
    change({ text: typed().guess, colours: tapped.with(board, own) });
  };
  const colour = (place, tile) =>
    setColours(
      [...plain("b")].map((grey, at) => (at === place ? tile : (TILE_OF_KEY[colours[at]] ?? grey))).join(""),
    );
  const onKey = (event, place) => {
    const tile = TILE_OF_KEY[event.key.toLowerCase()];
    const step = tile ? 1 : { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (tile) colour(place, tile);
    const all = [...byId("grids").querySelectorAll("button.tile")];
    const forward = !tile && event.target.matches(":dir(rtl)") ? -1 : 1;
    (all[all.indexOf(event.target) + step * forward] ?? byId("boards-enter")).focus();
  };
  const tile = (place) => {
    const shown = TILE_OF_KEY[colours[place]] ?? "b";
    const attributes = {
      class: "tile",
      "data-tile":
        (state.draft.colours.length > 0 || place < typed().colours.length * colours.length) && shown,
      "aria-label": `${lettersOf(guess)[place] ?? "Empty"}, ${colourName(shown)}`,
      disabled: squares.length !== length,
      tabindex: place === 0 ? 0 : -1,
      onclick: () => colour(place, NEXT_TILE[shown]),
      onkeydown: (event) => onKey(event, place),
    };
    return button(attributes, squares[place]);
  };
  const win = { class: "quiet", disabled: squares.length !== length, onclick: () => setColours(plain("g")) };
  const tiles = [...Array(length).keys()].map(tile);
  return [tileLine("div", { key: "draft" }, tiles), button(win, "It was the answer")];
}

function likeliest({ words, fitting }) {
  const item = ({ word: text, chance, listed }) =>
    element(
      "li",
      {},
      button(
        { title: !listed && "Not on the answer list", onclick: () => change({ text }) },
        word(text),
        !listed && "*",
      ),
      element("span", { class: "soft" }, percent(chance)),
    );
  const more =
    fitting > WORDS_SHOWN && element("li", { class: "soft" }, `and ${whole(fitting - WORDS_SHOWN)} more`);
  return element("ul", { key: "words" }, words.slice(0, WORDS_SHOWN).map(item), more);
}
