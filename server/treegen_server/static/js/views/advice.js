// The panel beside the board: the suggestion, the words left and the alternatives.

import { abilities } from "../backend.js";
import { currentTree } from "../catalogue.js";
import { button, byId, element, fill } from "../dom.js";
import { capitals, squaresOf } from "../letters.js";
import { pastAnswers } from "../past.js";
import { go, state } from "../state.js";
import { counted, percent, proviso, sentences, splitWords, whole } from "../text.js";
import { badge, drawProgress, figure, firstOf, inOwnColours, noteItems, word } from "./parts.js";

const WORDS_AT_FIRST = 14;
const BASES = {
  model: "",
  frequencies: "; their chances go by word frequency",
  equal: "; they have equal chances",
};
const PAST_LEGEND = "A struck word is one of your past answers: less likely, but still possible.";

/** `onPick` gets a word that the player would rather play. */
export function drawAdvice(outcome, onPick) {
  const { loading = false, reply } = outcome;
  drawProgress("advice", outcome, "Finding the next guess…");
  byId("advice").dataset.pending = loading;
  // Meanwhile the last cards only hold their place, so that the page does not jump: see play.css.
  byId("cards").inert = loading;
  if (loading) return;
  byId("cards").hidden = !reply;
  fill(byId("announcement"));
  if (!reply) return;
  // An estimate proves nothing, whatever its search found.
  const advice = reply.estimated ? { ...reply, sure: false, proven: false } : reply;
  const past = new Set(pastAnswers());
  drawVerdict(advice, currentTree(), past);
  drawWords(advice, past, onPick);
  drawAlternatives(advice, currentTree(), past, onPick);
}

const bans = () => splitWords(state.address.ban);

export const refuse = (guess) => go({ ban: [...bans(), guess].join(",") });

export function drawRefused(prefix = "") {
  const chip = (text, _, words) => {
    const onclick = () => go({ ban: words.filter((other) => other !== text).join(",") });
    const allow = button({ "aria-label": `Allow ${text} again`, onclick }, word(text), " ×");
    return element("li", { key: text }, allow);
  };
  byId(`${prefix}refused`).hidden = bans().length === 0;
  fill(byId(`${prefix}refused-words`), bans().map(chip));
}

function drawVerdict(advice, tree, past) {
  const { solved, rows } = advice;
  const title = titleOf(advice, tree.max_guesses);
  const own = advice.words.find((entry) => entry.word === advice.guess);
  const claims = solved ? "" : scope(advice, tree, past);
  const shown = solved ? rows.at(-1).guess : advice.guess;
  byId("verdict").classList.toggle("solved", solved && rows.length <= tree.max_guesses);
  fill(byId("verdict-title"), title);
  fill(byId("provenance"), !solved && provenance(advice));
  fill(byId("suggestion"), capitals(shown));
  fill(byId("badges"), !solved && badges(advice, own, tree, past));
  fill(byId("figures"), !solved && figures(advice, tree.max_guesses - rows.length));
  fill(byId("scope"), claims || null);
  fill(byId("notes"), noteItems(advice.notes));
  byId("win").hidden = solved || !(own || advice.candidate);
  byId("refuse").hidden = solved;
  byId("review-game").hidden = !abilities.review || (!solved && rows.length < tree.max_guesses);
  // A screen reader can only guess at how to say a rare word, so the word is spelt too.
  const details = `${squaresOf(shown).join(" ")}. ${counted(advice.fitting, "word")} left.`;
  const notes = advice.notes.map(inOwnColours);
  fill(byId("announcement"), sentences(`${title}: ${shown}.`, !solved && details, claims, ...notes));
}

function titleOf({ solved, rows }, cap) {
  if (solved && rows.length <= cap) return `Solved in ${rows.length}`;
  if (solved) return `Not solved in ${cap}: found on guess ${rows.length}`;
  if (rows.length >= cap) return `Not solved in ${cap}. To go on, play`;
  return rows.length ? "Play next" : "Open with";
}

function provenance({ estimated, source }) {
  if (estimated) return "an estimate, planned in the browser";
  return source === "live" ? "planned live" : "from the tree";
}

/** `own` is the guess's entry among the words shown, if it has one. */
function badges({ guess, candidate, fitting, sure }, own, { mode }, past) {
  const chance = own ? ` (${percent(own.chance)})` : "";
  const standing = own && fitting === 1 ? "the only word that fits" : `could be the answer${chance}`;
  return [
    own || candidate ? badge(standing, "good") : badge("probe"),
    sure && fitting > 1 && badge("a sure win", "good"),
    past.has(guess) && badge("a past answer"),
    mode !== "normal" && badge(`${mode} mode`, "warm"),
  ];
}

/** Which words the figures and the proof hold for. */
function scope({ coverage, proven, fitting, estimated, widened }, tree, past) {
  const partial = coverage < 1;
  const limits = `${partial ? " for those words" : ""}${tree.likely ? ", with common probes" : ""}`;
  const weighted = fitting > 1 && (tree.weights !== null || past.size > 0 || widened);
  return sentences(
    estimated && "The guess and its figures are estimates.",
    partial && `The counts of guesses hold ${proviso(tree)} (${percent(coverage)}).`,
    proven && fitting > 1 && `Proven best${limits}.`,
    weighted && "Likelier words count for more in the mean.",
  );
}

function figures({ fitting, estimated, expected_guesses: mean, worst_case: worst, win_chance: chance }, turns) {
  const about = estimated ? "≈" : "";
  const atLeast = `≥${Math.min(Math.floor(chance * 1000), 999) / 10}%`;
  return [
    figure(fitting === 1 ? "word left" : "words left", whole(fitting)),
    figure("guesses to go", `${about}${mean.toFixed(2)}`),
    figure("at worst", `${about}${worst}`),
    chance < 1 && figure("to win", turns > 1 ? atLeast : percent(chance)),
  ];
}

const remark = (text) => element("span", { class: "unseen" }, text);

/** Every word that can be picked is drawn here, so a past answer is marked wherever it is. */
function pickButton(text, past, onPick, ...details) {
  const struck = past.has(text);
  const marks = struck && { class: "past", title: "A past answer" };
  const label = [word(text), details, struck && remark(", a past answer")];
  return button({ ...marks, onclick: () => onPick(text) }, label);
}

function drawWords({ words, fitting, basis, solved }, past, onPick) {
  const { shown, toggle } = firstOf(words, WORDS_AT_FIRST, "words");
  const chip = ({ word: text, chance, listed }) => {
    const details = [
      !listed && element("span", { "aria-hidden": "true" }, "*"),
      " ",
      element("span", { class: "chance" }, percent(chance)),
      !listed && remark(", not on the answer list"),
    ];
    return element("li", {}, pickButton(text, past, onPick, details));
  };
  const legend = sentences(
    shown.some(({ listed }) => !listed) && `* is not on the answer list${BASES[basis]}.`,
    shown.some((entry) => past.has(entry.word)) && PAST_LEGEND,
  );
  byId("left").hidden = solved;
  fill(byId("left-count"), shown.length < fitting && `the likeliest ${shown.length} of ${whole(fitting)}`);
  fill(byId("candidates"), shown.map(chip), toggle && element("li", { key: "toggle" }, toggle));
  fill(byId("legend"), legend || null);
}

function drawAlternatives({ alternatives, coverage, estimated, rows }, tree, past, onPick) {
  const mayLose = (other) => rows.length + other.worst_case > tree.max_guesses;
  const line = (other) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, pickButton(other.guess, past, onPick)),
      element(
        "td",
        {},
        other.candidate ? badge("candidate", "good") : badge("probe"),
        mayLose(other) && [" ", badge("may lose", "bad")],
      ),
      [other.expected_guesses.toFixed(2), other.worst_case, other.groups].map((value) =>
        element("td", { class: "number" }, value),
      ),
    );
  byId("others").hidden = alternatives.length === 0;
  fill(
    byId("others-scope"),
    `${estimated ? "estimates, " : ""}with greedy play after them${coverage < 1 ? `, ${proviso(tree)}` : ""}`,
  );
  fill(byId("alternatives"), alternatives.map(line));
  fill(byId("others-legend"), alternatives.some(({ guess }) => past.has(guess)) && PAST_LEGEND);
}
