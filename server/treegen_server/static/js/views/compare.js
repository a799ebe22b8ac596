// The Compare view: every tree's audit, side by side on one scale.

import { currentTree } from "../catalogue.js";
import { byId, element, fill } from "../dom.js";
import { linkTo, state } from "../state.js";
import { counted, percent, sentences, whole } from "../text.js";
import { badge, cardHead, figure, firstOf, word } from "./parts.js";

const PROOFS = { opener: "optimal for its opening", global: "proven optimal" };
const WORST_AT_FIRST = 8;
const LOST_AT_FIRST = 40;

export const compare = { title: "Compare", draw, home: () => byId("compare-title") };

function draw() {
  const { game, trees } = state.catalogue;
  const scale = scaleOf(trees);
  const lede = sentences(
    "How many guesses each tree takes over the words that its card names.",
    game.guesses > game.answers && "An answer that a card does not count may take more, or be lost.",
    "Choose a word to see its path.",
  );
  fill(byId("compare-lede"), lede);
  fill(
    byId("audits"),
    trees.map((audit, place) => cards(audit, scale, place)),
  );
}

function scaleOf(figures) {
  const histograms = figures.map(({ histogram }) => histogram);
  const lengths = histograms.flatMap(Object.keys).map(Number);
  const first = Math.min(...lengths);
  return {
    lengths: Array.from({ length: Math.max(...lengths) - first + 1 }, (_, step) => first + step),
    tallest: Math.max(...histograms.flatMap(Object.values)),
  };
}

/** A card for the answers and, if the tree plays for more words, another for all of those. */
function cards(audit, scale, place) {
  const { cover, likely, mode, gap } = audit;
  const card = (figures, scope, badges) => {
    const isMain = figures === audit;
    // A tree with likely weights was searched over the likely words too, so its proof belongs on their card.
    const searched = figures === (likely ?? audit);
    return element(
      "article",
      {
        class: `card audit ${audit === currentTree() ? "chosen" : ""}`,
        "aria-label": isMain ? audit.name : `${audit.name}, ${scope}`,
      },
      cardHead(element("h3", {}, audit.name), "opens ", word(audit.opening.join(", ") || audit.opener)),
      element("p", { class: "scope soft" }, scope),
      element("p", { class: "badges" }, badges, searched && searchBadges(audit)),
      headline(figures, audit),
      histogram(figures, isMain ? scale : scaleOf([figures]), audit.max_guesses),
      hardestWords(figures, audit, `${place}${isMain ? "" : "-wider"}`),
      searched && audit.note !== "" && element("p", { class: "soft remark" }, audit.note),
    );
  };
  return [
    card(audit, `over the ${counted(audit.answers, "listed answer")}`, [
      badge(`${mode} mode`, mode === "normal" ? "" : "warm"),
      gap > 0 ? badge(`${gap.toFixed(4)} behind`) : badge("best on the list", "good"),
    ]),
    likely && card(likely, `over ${whole(likely.answers)} listed and likely words`, []),
    cover && card(cover, `over all ${whole(cover.answers)} legal words`, []),
  ];
}

function searchBadges({ proof, weighted_mean: weighted }) {
  return [
    proof in PROOFS && badge(PROOFS[proof], "good"),
    weighted !== null && badge(`weighted mean ${weighted.toFixed(4)}`),
  ];
}

function headline(figures, { weighted_mean: weighted, max_guesses: cap }) {
  return element(
    "dl",
    { class: "figures" },
    figure(weighted === null ? "mean" : "plain mean", figures.mean.toFixed(4)),
    figure("at worst", figures.worst),
    figure(`of these won in ${cap}`, percent(figures.win_rate)),
  );
}

function histogram(figures, { lengths, tallest }, cap) {
  const line = (length) => {
    const words = figures.histogram[length] ?? 0;
    const tone = length > cap ? "bad" : length === figures.worst ? "warm" : "good";
    const bar = element("span", { class: `bar ${tone}`, "--share": words / tallest });
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, length),
      element("td", { class: "track" }, words > 0 && bar),
      element("td", { class: `number ${words ? "" : "soft"}` }, whole(words)),
    );
  };
  const attributes = { class: "histogram", "aria-label": "Words by guesses taken" };
  return element("table", attributes, element("tbody", {}, lengths.map(line)));
}

/** Every word that the tree loses or, if it loses none, those that take it longest. */
function hardestWords({ worst, worst_words: longest, lost }, audit, card) {
  const loses = lost.length > 0;
  const heading = loses
    ? `${counted(lost.length, "word is", "words are")} lost: more than ${audit.max_guesses} guesses`
    : `${counted(longest.length, "word takes", "words take")} ${worst}`;
  // The worst words lead the lost ones.
  const words = [...new Set([...longest, ...lost])];
  const { shown, toggle } = firstOf(words, loses ? LOST_AT_FIRST : WORST_AT_FIRST, `card-${card}`);
  const path = (text) => linkTo({ view: "explore", explored: audit.name, find: text, open: "" });
  const item = (text) => [element("a", path(text), text), " "];
  return element(
    "div",
    { class: "worst" },
    element("p", { class: "soft" }, heading),
    element("p", { class: "words", translate: "no" }, shown.map(item)),
    toggle,
  );
}
