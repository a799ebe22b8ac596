// The panel beside the board: the suggestion, the words left and the alternatives.

import { byId, element, fill } from "./dom.js";
import { badge, figure, kindBadge, noteItems, word } from "./parts.js";
import { capitals, counted, lettersOf, percent, proviso, whole } from "./text.js";

const WORDS_AT_FIRST = 14;
const BASES = {
  model: "",
  frequencies: "; their chances go by word frequency",
  equal: "; they have equal chances",
};

export function showPending() {
  byId("advice").dataset.pending = true;
}

export function showWait(message) {
  byId("advice-wait").textContent = message;
}

export function showProblem(message) {
  settle(message);
  for (const id of ["verdict", "left", "others"]) byId(id).hidden = true;
}

/** `tree` is the audit of the tree that answered. `onPick` gets a word that the player would rather play. */
export function showAdvice(advice, tree, onPick) {
  settle("");
  showVerdict(advice, tree);
  showWords(advice, onPick, WORDS_AT_FIRST);
  showAlternatives(advice, tree, onPick);
}

export function showRefused(words, onAllow) {
  const chip = (text) =>
    element(
      "button",
      { type: "button", "aria-label": `Allow ${text} again`, onclick: () => onAllow(text) },
      word(text),
      " ×",
    );
  byId("refused").hidden = words.length === 0;
  fill(
    byId("refused-words"),
    words.map((text) => element("li", {}, chip(text))),
  );
}

function settle(problem) {
  byId("advice").dataset.pending = false;
  byId("advice-problem").textContent = problem;
  showWait("");
}

function showVerdict(advice, tree) {
  const { solved, rows } = advice;
  const late = rows.length > tree.max_guesses ? `, which is a loss: the game allows ${tree.max_guesses}` : "";
  const title = solved ? `Solved in ${rows.length}${late}` : rows.length ? "Play next" : "Open with";
  const own = advice.words.find((entry) => entry.word === advice.guess);
  const claims = solved ? "" : scope(advice, tree);
  const shown = solved ? rows.at(-1).guess : advice.guess;
  byId("verdict").hidden = false;
  byId("verdict").classList.toggle("solved", solved);
  byId("verdict-title").textContent = title;
  byId("provenance").textContent = solved ? "" : advice.source === "live" ? "planned live" : "from the tree";
  byId("suggestion").textContent = capitals(shown);
  fill(byId("badges"), !solved && badges(advice, own, tree));
  fill(byId("figures"), !solved && figures(advice));
  byId("scope").textContent = claims;
  fill(byId("notes"), noteItems(advice.notes));
  byId("win").hidden = solved || !(own || advice.candidate);
  byId("refuse").hidden = solved;
  byId("review-game").hidden = !solved && rows.length < tree.max_guesses;
  // A screen reader can only guess at how to say a rare word, so the word is spelt too.
  const details = solved
    ? []
    : [`${lettersOf(capitals(shown)).join(" ")}.`, `${counted(advice.fitting, "word")} left.`, claims];
  byId("announcement").textContent = [`${title}: ${shown}.`, ...details, ...advice.notes].join(" ");
}

/** `own` is the guess's entry among the words shown, if it has one. */
function badges({ candidate, fitting, sure }, own, { mode }) {
  const chance = own ? ` (${percent(own.chance)})` : "";
  const standing = own && fitting === 1 ? "the only word that fits" : `could be the answer${chance}`;
  return [
    own || candidate ? badge(standing, "good") : badge("probe"),
    sure && fitting > 1 && badge("a sure win", "good"),
    mode !== "normal" && badge(`${mode} mode`, "warm"),
  ];
}

/** Which words the figures and the proof hold for. */
function scope({ coverage, proven, fitting }, tree) {
  const partial = coverage < 1;
  const limits = `${partial ? " for those words" : ""}${tree.likely ? ", with common probes" : ""}`;
  return [
    partial && `These figures hold ${proviso(tree)} (${percent(coverage)}).`,
    proven && fitting > 1 && `Proven best${limits}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function figures(advice) {
  return [
    figure(advice.fitting === 1 ? "word left" : "words left", whole(advice.fitting)),
    figure("guesses to go", advice.expected_guesses.toFixed(2)),
    figure("at worst", advice.worst_case),
    advice.win_chance < 1 && figure("to win", percent(advice.win_chance)),
  ];
}

function wordChip({ word: text, chance, listed }, past, onPick) {
  const remark = (words) => element("span", { class: "unseen" }, words);
  return element(
    "button",
    { type: "button", class: past && "past", title: past && "A past answer", onclick: () => onPick(text) },
    element("span", {}, word(text), !listed && element("span", { "aria-hidden": "true" }, "*")),
    " ",
    element("span", { class: "chance" }, percent(chance)),
    !listed && remark(", not on the answer list"),
    past && remark(", a past answer"),
  );
}

function showWords(advice, onPick, limit) {
  const { words, fitting, used, basis } = advice;
  const shown = words.length > limit + 1 ? words.slice(0, limit) : words;
  const showAll = () => {
    showWords(advice, onPick, Infinity);
    byId("candidates").children[limit].firstChild.focus();
  };
  const more = element("button", { type: "button", class: "quiet", onclick: showAll }, "More…");
  const chips = shown.map((entry) => wordChip(entry, used.includes(entry.word), onPick));
  if (shown.length < words.length) chips.push(more);
  byId("left").hidden = advice.solved;
  byId("left-count").textContent =
    shown.length < fitting ? `the likeliest ${shown.length} of ${whole(fitting)}` : "";
  byId("legend").hidden = shown.every(({ listed }) => listed);
  byId("legend").textContent = `* is not on the answer list${BASES[basis]}.`;
  fill(
    byId("candidates"),
    chips.map((chip) => element("li", {}, chip)),
  );
}

function showAlternatives({ alternatives, coverage }, tree, onPick) {
  const pickButton = (text) => element("button", { type: "button", onclick: () => onPick(text) }, word(text));
  const line = (other) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, pickButton(other.guess)),
      element("td", {}, kindBadge(other.candidate)),
      [other.expected_guesses.toFixed(2), other.worst_case, other.groups].map((value) =>
        element("td", { class: "number" }, value),
      ),
    );
  byId("others").hidden = alternatives.length === 0;
  byId("others-scope").textContent = `with greedy play after them${coverage < 1 ? `, ${proviso(tree)}` : ""}`;
  fill(byId("alternatives"), alternatives.map(line));
}
