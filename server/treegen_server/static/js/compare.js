// The Compare view: every tree's audit, side by side on one scale.

import { byId, element, fill } from "./dom.js";
import { badge, bar, figure, word } from "./parts.js";
import { counted, percent, whole } from "./text.js";

const PROOFS = { opener: "optimal for its opening", global: "proven optimal" };
const WORDS_AT_FIRST = 8;

export class CompareView {
  #catalogue;

  constructor(catalogue) {
    this.#catalogue = catalogue;
  }

  show({ tree }) {
    const { game, trees, treeNamed } = this.#catalogue;
    const scale = scaleOf(trees);
    const caveat =
      game.guesses > game.answers ? " An answer that a card does not count may take more, or be lost." : "";
    byId("compare-lede").textContent =
      `How many guesses each tree takes over the words that its card names.${caveat}`;
    fill(
      byId("audits"),
      trees.flatMap((audit) => cards(audit, scale, audit === treeNamed(tree))),
    );
  }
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
function cards(audit, scale, chosen) {
  const { cover, likely, max_guesses: cap } = audit;
  const card = (label, scope, badges, ...body) =>
    element(
      "article",
      { class: `card audit ${chosen ? "chosen" : ""}`, "aria-label": label },
      element(
        "div",
        { class: "card-head" },
        element("h3", {}, audit.name),
        element("p", { class: "soft" }, "opens ", word(audit.opener)),
      ),
      element("p", { class: "scope soft" }, scope),
      element("p", { class: "badges" }, badges),
      body,
    );
  const remark = audit.note !== "" && element("p", { class: "soft remark" }, audit.note);
  // A tree with likely weights was searched over the likely words too, so its proof belongs on their card.
  const answers = card(
    audit.name,
    `over the ${counted(audit.answers, "listed answer")}`,
    [...auditBadges(audit), ...(likely ? [] : searchBadges(audit))],
    distribution(audit, scale, cap),
    !likely && remark,
  );
  const wider = (figures, scope, badges, ...rest) =>
    card(`${audit.name}, ${scope}`, scope, badges, distribution(figures, scaleOf([figures]), cap), ...rest);
  return [
    answers,
    likely &&
      wider(likely, `over ${whole(likely.answers)} listed and likely words`, searchBadges(audit), remark),
    cover && wider(cover, `over all ${whole(cover.answers)} legal words`, []),
  ];
}

function auditBadges({ mode, gap }) {
  return [badge(`${mode} mode`, mode === "normal" ? "" : "warm"), gap > 0 && badge(`${gap.toFixed(4)} behind`)];
}

function searchBadges({ proof, weighted_mean: weighted }) {
  return [
    proof in PROOFS && badge(PROOFS[proof], "good"),
    weighted !== null && badge(`weighted mean ${weighted.toFixed(4)}`),
  ];
}

function distribution(figures, { lengths, tallest }, cap) {
  const line = (length) => {
    const words = figures.histogram[length] ?? 0;
    const tone = length > cap ? "bad" : length === figures.worst ? "warm" : "good";
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, length),
      element("td", { class: "track" }, words > 0 && bar(words / tallest, tone)),
      element("td", { class: `number ${words ? "" : "soft"}` }, whole(words)),
    );
  };
  return element(
    "div",
    {},
    element(
      "dl",
      { class: "figures" },
      figure("mean", figures.mean.toFixed(4)),
      figure("at worst", figures.worst),
      figure(`of these won in ${cap}`, percent(1 - figures.lost.length / figures.answers)),
    ),
    element(
      "table",
      { class: "histogram", "aria-label": "Words by guesses taken" },
      element("tbody", {}, lengths.map(line)),
    ),
    worstWords(figures),
  );
}

function worstWords({ worst, worst_words: words }) {
  const list = (some) => element("p", { class: "words", translate: "no" }, some.join(" "));
  const rest = words.slice(WORDS_AT_FIRST);
  return element(
    "div",
    { class: "worst" },
    element("p", { class: "soft" }, `${counted(words.length, "word takes", "words take")} ${worst}`),
    list(words.slice(0, WORDS_AT_FIRST)),
    rest.length > 0 &&
      element("details", {}, element("summary", {}, `${whole(rest.length)} more`), list(rest)),
  );
}
