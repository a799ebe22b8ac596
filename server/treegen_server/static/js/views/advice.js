// The panel beside the boards: the suggestion, the words left and the alternatives.

import { hasServer } from "../backend.js";
import { currentTree } from "../catalogue.js";
import { button, byId, element, fill } from "../dom.js";
import { pick } from "../draft.js";
import { allow, bans } from "../game.js";
import { GUESS, LETTERS, lettersToTest, shows, WORDS } from "../hints.js";
import { capitals, squaresOf, tiling } from "../letters.js";
import { addPast, pastAnswers, writePast } from "../past.js";
import { go, state } from "../state.js";
import { counted, percent, proviso, sentences, whole } from "../text.js";
import { badge, cardHead, drawProgress, figure, firstOf, inOwnColours, noteItems, word } from "./parts.js";

const WORDS_AT_FIRST = { one: 14, several: 7 };
const BASES = { frequencies: "; their chances go by word frequency", equal: "; they have equal chances" };
const PAST_LEGEND = "A struck word is one of your past answers: less likely, but still possible.";

byId("more-help").addEventListener("click", () =>
  go({ hint: `${(Number(state.address.hint) || 0) + 1}` }, { replace: true }),
);
byId("review-game").addEventListener("click", () => go({ view: "review", guesses: "", answer: "" }));

export function drawAdvice(outcome) {
  const { loading = false, reply } = outcome;
  byId("refused").hidden = bans().length === 0;
  fill(byId("refused-words"), bans().map(refusedItem));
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
  const past = pastAnswers();
  const cards = (advice.boards ?? [advice]).map((each, board) =>
    wordsCard(each, advice.boards && board + 1, past),
  );
  drawVerdict(advice, currentTree(), past);
  fill(byId("left"), shows(WORDS) && cards);
  drawAlternatives(advice, currentTree(), past);
  drawOffer(advice, past);
}

function refusedItem(text) {
  const attributes = { "aria-label": `Allow ${text} again`, onclick: () => allow(text) };
  return element("li", { key: text }, button(attributes, word(text), " ×"));
}

/** After a win, the offer to save its answers. */
function drawOffer(advice, past) {
  const today = new Date().toLocaleDateString("sv"); // Swedish writes 2026-01-31.
  const answers = (advice.boards ?? [advice]).map(({ words }) => [words[0].word, today]);
  const disabled = answers.every(([answer]) => past.get(answer) >= today);
  const save = { disabled, onclick: () => addPast(writePast(answers)) };
  fill(byId("offer"), advice.solved && button(save, disabled ? "Saved" : "Save to past answers"));
}

function drawVerdict(advice, tree, past) {
  const { solved, rows, guess, boards, max_guesses: cap = tree.max_guesses } = advice;
  const tells = !solved && shows(GUESS);
  const { title, shown } = headline(advice, cap);
  const claims = tells && !boards && scope(advice, tree, past);
  const notes = advice.notes.filter((note) => solved || tells || !note.includes(guess));
  byId("verdict").classList.toggle("solved", solved && rows.length <= cap);
  fill(byId("verdict-title"), title);
  fill(byId("provenance"), tells && provenance(advice));
  fill(byId("suggestion"), capitals(shown));
  fill(byId("badges"), tells && badges(advice, tree, past));
  fill(byId("figures"), !solved && (boards ? boardsFigures(advice) : figures(advice, cap - rows.length)));
  fill(byId("scope"), claims || null);
  fill(byId("notes"), noteItems(notes));
  fill(
    byId("more-help"),
    shows(GUESS) ? "Show the words" : shows(LETTERS) ? "Show the guess" : "Show a hint",
  );
  byId("more-help").hidden = solved || shows(WORDS);
  byId("review-game").hidden = !hasServer || Boolean(boards) || (!solved && rows.length < cap);
  // A screen reader can only guess at how to say a rare word, so the word is spelt too.
  const left = (boards ?? [advice]).flatMap((each) =>
    each.solved ? [] : `${counted(each.fitting, "word")} left.`,
  );
  const said = sentences(
    shown ? `${title}: ${shown}.` : `${title}.`,
    tells && `${squaresOf(shown).join(" ")}.`,
  );
  fill(byId("announcement"), sentences(said, ...left, claims, ...notes.map(inOwnColours)));
}

function headline({ solved, rows, guess }, cap) {
  const lost = `Not solved in ${cap}`;
  if (solved) {
    const title = rows.length <= cap ? `Solved in ${rows.length}` : `${lost}: found on guess ${rows.length}`;
    return { title, shown: rows.at(-1).guess };
  }
  const next = rows.length >= cap ? `${lost}. To go on, play` : rows.length ? "Play next" : "Open with";
  if (shows(GUESS)) return { title: next, shown: guess };
  if (!shows(LETTERS)) return { title: rows.length >= cap ? lost : "Your turn", shown: "" };
  const shown = lettersToTest(guess, rows).join(" ");
  return { title: shown ? "Letters worth testing" : "No new letter is needed", shown };
}

function provenance({ estimated, source }) {
  if (estimated) return "an estimate, planned in the browser";
  return source === "live" ? "planned live" : "from the tree";
}

function badges(advice, { mode }, past) {
  const { guess, boards, fitting, sure } = advice;
  const wins = ({ solved, words }, board) => {
    const own = !solved && words.find((entry) => entry.word === guess);
    return own && badge(`could win board ${board + 1} (${percent(own.chance)})`, "good");
  };
  return [
    boards ? boards.map(wins) : standing(advice),
    sure && fitting > 1 && badge("a sure win", "good"),
    past.has(guess) && badge("a past answer"),
    mode !== "normal" && badge(`${mode} mode`, "warm"),
  ];
}

function standing({ guess, rows, words, candidate, fitting }) {
  const own = words.find((entry) => entry.word === guess);
  if (own && fitting === 1) return badge("the only word that fits", "good");
  if (own || candidate) return badge(`could be the answer${own ? ` (${percent(own.chance)})` : ""}`, "good");
  const fits = rows.every((row) => tiling().score(row.guess, guess) === row.feedback);
  return badge(fits ? "fits, but is unlikely" : "probe");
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

function figures(
  { fitting, estimated, expected_guesses: mean, worst_case: worst, win_chance: chance },
  turns,
) {
  const about = estimated ? "≈" : "";
  const atLeast = `≥${Math.min(Math.floor(chance * 1000), 999) / 10}%`;
  const outlook = [
    figure("guesses to go", `${about}${mean.toFixed(2)}`),
    figure("at worst", `${about}${worst}`),
    chance < 1 && figure("to win", turns > 1 ? atLeast : percent(chance)),
  ];
  return [figure(fitting === 1 ? "word left" : "words left", whole(fitting)), shows(GUESS) && outlook];
}

const boardsFigures = ({ rows, max_guesses: cap, expected_guesses: mean, exact }) => [
  figure("guesses used", `${rows.length} of ${cap}`),
  mean > 0 && shows(GUESS) && figure("guesses to go", `${exact ? "" : "≈"}${mean.toFixed(2)}`),
];

const remark = (text) => element("span", { class: "unseen" }, text);

/** Every word that can be picked is drawn here, so a past answer is marked wherever it is. */
function pickButton(text, past, ...details) {
  const struck = past.has(text);
  const marks = struck && { class: "past", title: "A past answer" };
  const onclick = () => {
    pick(text);
    document.querySelector("[data-kind=draft]").scrollIntoView({ block: "nearest" });
  };
  return button({ ...marks, onclick }, word(text), details, struck && remark(", a past answer"));
}

/** `number` is the board's, if it is one of several. */
function wordsCard({ words, fitting, basis, solved }, number, past) {
  const { shown, toggle } = firstOf(
    words,
    WORDS_AT_FIRST[number ? "several" : "one"],
    `words${number ?? ""}`,
  );
  const chip = ({ word: text, chance, listed }) => {
    const details = [
      !listed && element("span", { "aria-hidden": "true" }, "*"),
      " ",
      element("span", { class: "chance" }, percent(chance)),
      !listed && remark(", not on the answer list"),
    ];
    return element("li", {}, pickButton(text, past, details));
  };
  const legend = sentences(
    shown.some(({ listed }) => !listed) && `* is not on the answer list${BASES[basis] ?? ""}.`,
    shown.some((entry) => past.has(entry.word)) && PAST_LEGEND,
  );
  const count = shown.length < fitting && `the likeliest ${shown.length} of ${whole(fitting)}`;
  const parts = [
    cardHead(element("h2", {}, number ? `Words left on board ${number}` : "Words left"), count),
    element(
      "ul",
      { class: "chips candidates" },
      shown.map(chip),
      toggle && element("li", { key: "toggle" }, toggle),
    ),
    element("p", { class: "small-print" }, legend || null),
  ];
  return !solved && element("section", { key: number, class: "card" }, parts);
}

function drawAlternatives({ alternatives = [], coverage, estimated, rows }, tree, past) {
  const mayLose = (other) => rows.length + other.worst_case > tree.max_guesses;
  const line = (other) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, pickButton(other.guess, past)),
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
  byId("others").hidden = alternatives.length === 0 || !shows(WORDS);
  fill(
    byId("others-scope"),
    `${estimated ? "estimates, " : ""}with greedy play after them${coverage < 1 ? `, ${proviso(tree)}` : ""}`,
  );
  fill(byId("alternatives"), alternatives.map(line));
  fill(byId("others-legend"), alternatives.some(({ guess }) => past.has(guess)) && PAST_LEGEND);
}
