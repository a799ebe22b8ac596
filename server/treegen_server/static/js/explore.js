// The Explore view: the tree as nested disclosures, each level fetched when it is first opened.

import { following, link, writeRows } from "./address.js";
import { get } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { badge, tileRow, word } from "./parts.js";
import { proviso, whole } from "./text.js";

export class ExploreView {
  #catalogue;
  #shown;

  constructor(catalogue) {
    this.#catalogue = catalogue;
  }

  async show({ tree }) {
    const { game, treeNamed } = this.#catalogue;
    const audit = treeNamed(tree);
    const { name } = audit;
    byId("explore-scope").textContent = game.guesses > game.answers ? scope(audit) : "";
    if (name === this.#shown) return; // Open branches stay open while the player is in another view.
    this.#shown = name;
    const root = await fetchNode(name, []);
    if (name !== this.#shown) return;
    if (!root) this.#shown = undefined;
    const head = root && element("div", { class: "branch root" }, tileRow(root.guess), outlook(root, 0));
    fill(byId("explorer"), root && element("div", { class: "card" }, head, branchList(root, [])));
  }
}

function scope(audit) {
  const extra = audit.cover ? "every legal word" : audit.likely && "likely unlisted words";
  return [
    extra && `The branches include ${extra}.`,
    `The figures hold ${proviso(audit)}${audit.cover ? ", or for the unlisted words where none fits" : ""}.`,
    "More words may fit than are counted here: the board shows them, each with its chance.",
  ]
    .filter(Boolean)
    .join(" ");
}

async function fetchNode(tree, rows) {
  try {
    byId("explore-problem").textContent = "";
    return await get("branches", { tree, history: writeRows(rows) });
  } catch (error) {
    byId("explore-problem").textContent = error.message;
    return null;
  }
}

function branchList(node, rows) {
  const rowsTo = ({ feedback }) => [...rows, { guess: node.guess, feedback }];
  const item = (branch) => element("li", {}, branchItem(node.tree, rowsTo(branch), branch));
  return element("ul", { class: "branches" }, node.branches.map(item));
}

function branchItem(tree, rows, branch) {
  const { guess, feedback } = rows.at(-1);
  const label = [
    tileRow(guess, feedback),
    branch.guess === null ? badge("solved", "good") : word(branch.guess),
    ...outlook(branch, rows.length),
  ];
  if (branch.leaf) return element("div", { class: "branch" }, label);
  const twig = element("div", { class: "twig" });
  const details = element("details", {}, element("summary", { class: "branch" }, label), twig);
  details.addEventListener("toggle", async () => {
    if (!details.open || twig.hasChildNodes()) return;
    const node = await fetchNode(tree, rows);
    if (node) fill(twig, boardLink(tree, rows), branchList(node, rows));
    else details.open = false;
  });
  return details;
}

function boardLink(tree, rows) {
  const position = { view: "play", tree, history: writeRows(rows), ban: "", answer: "", guesses: "" };
  return element("a", { href: link(position), onclick: following(position) }, "Show on the board");
}

// Counted from the start of the game, so that a branch can be read against its parent.
function outlook({ guess, leaf, widened, remaining, expected_guesses: expected, worst_case: worst }, played) {
  const size = `${whole(remaining)} ${widened ? "unlisted" : "listed"}`;
  const figures = `mean ${(played + expected).toFixed(2)} · worst ${played + worst}`;
  const ending = guess === null ? `won in ${played}` : `${played + 1} guesses, if right`;
  return [
    element("span", { class: "size" }, size),
    element("span", { class: "detail soft" }, leaf ? ending : figures),
  ];
}
