// The Explore view: the tree as nested disclosures, open along a word's path or the board's.

import { gameOf, isWon, writeRows } from "../address.js";
import { currentRows, currentTree } from "../catalogue.js";
import { byId, element, fill, onSubmit, setValue } from "../dom.js";
import { normalise, tiling } from "../letters.js";
import { ask } from "../replies.js";
import { go, linkTo, state, update } from "../state.js";
import { counted, proviso, sentences, splitWords, whole } from "../text.js";
import { badge, drawProgress, tileRow, troubleWith, waitingFor, word } from "./parts.js";

const NONE_OPEN = "none";
const UNLISTED_HEADING = "Only if the answer is not on the list, so the figures above leave these out:";

const box = byId("find");

export const explore = { title: "Explore", draw, home: () => byId("explore-title") };

box.addEventListener("input", () => update({ search: box.value }));
onSubmit("find-form", () => go({ find: normalise(box.value.trim()), open: "" }, { also: { search: null } }));

function draw(unread) {
  const { find } = state.address;
  const tree = currentTree();
  const { game } = state.catalogue;
  const found = find ? askPath(tree.name, find) : (unread ?? {});
  const trail = find ? (found.reply?.rows ?? []) : boardOnTree();
  const root = askNode([]);
  setValue(box, state.search ?? find);
  fill(byId("explore-scope"), scope(tree, game.guesses > game.answers) || null);
  drawProgress("find", found, "Finding the path…");
  drawProgress("explore", root, "Loading the tree…");
  fill(byId("found"), find ? found.reply && pathTaken(trail, tree.max_guesses) : departure(trail));
  fill(byId("explorer"), root.reply && treeCard(root.reply, { trail, open: openBranches(trail) }));
}

const askNode = (rows) =>
  ask({ route: "branches", query: { tree: currentTree().name, history: writeRows(rows) } });

/** The tree's game against a word or, for one that it does not hold, the game that its advice plays. */
function askPath(tree, answer) {
  const stored = ask({ route: "path", query: { tree, answer } });
  if (stored.error?.code !== "bad_input") return stored;
  const rows = [];
  while (!isWon(rows)) {
    const outcome = ask({ route: "next", body: { tree, history: writeRows(rows) } });
    if (outcome.error?.code === "impossible_history")
      return { error: { message: `The game has no word ${answer}.` } };
    if (!outcome.reply) return outcome;
    rows.push({ guess: outcome.reply.guess, feedback: tiling().score(outcome.reply.guess, answer) });
  }
  return { reply: { rows } };
}

function scope(audit, hasUnlisted) {
  const extra = audit.cover ? "every legal word" : audit.likely && "likely unlisted words";
  return sentences(
    extra && `The branches include ${extra}.`,
    hasUnlisted &&
      `The figures hold ${proviso(audit)}${audit.cover ? ", or for unlisted words where none fits" : ""}.`,
    audit.weights !== null && "Likelier words count for more in a weighted mean.",
    hasUnlisted && "More words may fit than are counted here: the board shows them, each with its chance.",
  );
}

function pathTaken(rows, cap) {
  const length = counted(rows.length, "guess", "guesses");
  return [
    word(rows.at(-1).guess),
    ` takes ${length}${rows.length > cap ? `, which is a loss, since the game allows ${cap}` : ""}: `,
    `${rows.map((row) => row.guess).join(", ")}. `,
    boardLink(rows, "Show the game on the board"),
  ];
}

function departure(trail) {
  const leaves = trail.length < currentRows().length && askNode(trail).reply;
  return leaves && `The game on the board leaves this tree at row ${trail.length + 1}.`;
}

/** A branch is named by the feedbacks that lead to it. */
const nameOf = (rows) => rows.map((row) => row.feedback).join(".");

function openBranches(trail) {
  const { open } = state.address;
  if (open) return splitWords(open).filter((name) => name !== NONE_OPEN);
  return trail.map((_, last) => nameOf(trail.slice(0, last + 1)));
}

function toggle(name, open) {
  const others = open.filter((other) => other !== name && !other.startsWith(`${name}.`));
  go({ open: (open.includes(name) ? others : [...others, name]).join(",") || NONE_OPEN }, { replace: true });
}

/** The board's rows, as far as they are the tree's. */
function boardOnTree() {
  const trail = [];
  for (const row of currentRows()) {
    const node = askNode(trail).reply;
    if (node?.guess !== row.guess || !node.branches.some(({ feedback }) => feedback === row.feedback)) break;
    trail.push(row);
  }
  return trail;
}

function treeCard(root, shown) {
  const head = element("div", { class: "branch root" }, tileRow(root.guess), outlook(root, 0));
  return element("div", { class: "card" }, head, branchList(root, [], shown));
}

/** The branch on the trail comes first, so that a path reads straight down. */
function branchList(node, rows, shown) {
  const rowsTo = ({ feedback }) => [...rows, { guess: node.guess, feedback }];
  const trailSoFar = writeRows(shown.trail.slice(0, rows.length + 1));
  const isOnTrail = (branch) => writeRows(rowsTo(branch)) === trailSoFar;
  const isUncounted = (branch) => currentTree().cover !== null && branch.widened && !node.widened;
  const item = (branch) =>
    element(
      "li",
      { key: branch.feedback, class: isOnTrail(branch) && "on-trail" },
      branchItem(rowsTo(branch), branch, shown),
    );
  const group = (branches) => [
    branches.some(isUncounted) && element("li", { key: "aside", class: "aside soft" }, UNLISTED_HEADING),
    branches.map(item),
  ];
  const lead = node.branches.filter(isOnTrail);
  const rest = node.branches.filter((branch) => !isOnTrail(branch));
  const groups = [lead, rest.filter((branch) => !isUncounted(branch)), rest.filter(isUncounted)];
  return groups.map(
    (branches, key) => branches.length > 0 && element("ul", { key, class: "branches" }, group(branches)),
  );
}

function branchItem(rows, branch, shown) {
  const { guess, feedback } = rows.at(-1);
  const label = [tileRow(guess, feedback), outlook(branch, rows.length, branch.guess && word(branch.guess))];
  if (branch.leaf) return element("div", { class: "branch" }, label);
  const name = nameOf(rows);
  const isOpen = shown.open.includes(name);
  const onclick = (event) => {
    event.preventDefault();
    toggle(name, shown.open);
  };
  return element(
    "details",
    { open: isOpen },
    element("summary", { class: "branch", onclick }, label),
    isOpen && twig(rows, shown),
  );
}

function twig(rows, shown) {
  const outcome = askNode(rows);
  return element(
    "div",
    { class: "twig" },
    boardLink(rows, "Show on the board"),
    outcome.loading &&
      element("p", { key: "wait", class: "wait", role: "status" }, waitingFor(outcome, "Loading…")),
    outcome.error && element("p", { key: "problem", class: "problem", role: "alert" }, troubleWith(outcome)),
    outcome.reply && branchList(outcome.reply, rows, shown),
  );
}

function boardLink(rows, text) {
  const { explored, tree, mode } = state.address;
  return element("a", linkTo({ view: "play", tree: explored || tree, ...gameOf(rows, mode) }), text);
}

// Counted from the start of the game, so that a branch can be read against its parent.
function outlook(
  { guess, leaf, widened, remaining, expected_guesses: expected, worst_case: worst },
  played,
  next,
) {
  const { max_guesses: cap, weights, cover } = currentTree();
  const longest = played + worst;
  const mean = `${weights === null && !(cover && widened) ? "" : "weighted "}mean ${(played + expected).toFixed(2)}`;
  const figures = `${mean} · worst\u00a0${longest}${cover && !widened ? " if listed" : ""}`;
  const ending = guess === null ? `found on guess ${longest}` : `${longest} guesses, if right`;
  const loss = longest > cap && badge(`${leaf ? "lost" : "may lose"}: the game allows ${cap}`, "bad");
  return element(
    "span",
    { class: "outlook" },
    element("span", { class: "next" }, next, guess === null && !loss && badge("solved", "good"), loss),
    element("span", { class: "size" }, `${whole(remaining)} ${widened ? "unlisted" : "listed"}`),
    element("span", { class: "detail soft" }, leaf ? ending : figures),
  );
}
