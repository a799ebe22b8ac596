// The routes that the page uses, with the server's JSON.

import { lookup, next } from "./advisor.js";
import { latestDays, sharesKept } from "./days.js";
import { Refusal } from "./errors.js";
import { fitting, isWin, partsAfter, score } from "./feedback.js";
import { parseHistory } from "./history.js";
import { pastAnswersIn } from "./past-answers.js";
import { parseWord, splitWords } from "./spelling.js";

const ROUTES = new Map([
  ["GET /api/v1/game", getGame],
  ["GET /api/v1/trees", (store) => ({ trees: [...store.trees.values()].map((tree) => tree.audit) })],
  ["POST /api/v1/next", postNext],
  ["POST /api/v1/words", (store, { text, column }) => pastAnswersIn(text, store.game, column)],
  ["GET /api/v1/branches", getBranches],
  ["GET /api/v1/path", getPath],
]);

/** The reply to a request for a relative `path`, or a Refusal. */
export function answer(store, method, path, body) {
  const [route, ...query] = path.split("?");
  const view = ROUTES.get(`${method} /${route}`);
  if (!view) throw new Refusal("A static site cannot answer this. treegen serve can.", "not_found");
  return view(store, body ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(query.join("?"))));
}

function getGame(store, { mode }) {
  return { ...store.description, default_tree: store.pick({ mode }).name };
}

function postNext(store, fields) {
  const question = readQuestion(store, fields);
  const { rows, starred, answer, notes } = question;
  const advice = next(question);
  return { ...advice, notes: [...notes, ...advice.notes], rows, answer, ...(starred && { starred }) };
}

function getBranches(store, fields) {
  const question = readQuestion(store, fields);
  const { tree, rows } = question;
  const { guess, ...figures } = nodeOf(question);
  const parts = partsAfter(guess, guess ? fitting([...tree.weights.keys()], rows) : []);
  const branches = [...parts].map(([feedback, words]) => {
    const node = nodeOf({ ...question, rows: [...rows, { guess, feedback }] });
    return { feedback, ...node, leaf: node.guess === null || (words.length === 1 && node.worst_case === 1) };
  });
  branches.sort(
    (one, other) =>
      one.widened - other.widened ||
      other.remaining - one.remaining ||
      (one.feedback < other.feedback ? -1 : 1),
  );
  return { tree: tree.name, guess, ...figures, branches };
}

function getPath(store, fields) {
  const tree = store.pick({ name: fields.tree, mode: fields.mode });
  const word = parseWord(fields.answer ?? "", store.game);
  if (!tree.weights.has(word))
    throw new Refusal(
      `${word} is not one of the answers of the tree ${tree.name}. Choose one that is.`,
      "bad_input",
    );
  const rows = [];
  for (let branch = tree.root; ; branch = branch.children.get(rows.at(-1).feedback)) {
    rows.push({ guess: branch.guess, feedback: score(branch.guess, word) });
    if (isWin(rows.at(-1).feedback)) return { tree: tree.name, rows };
  }
}

function readQuestion(store, { tree, mode, history = "", ban = [], used = [], all = false }) {
  const { game } = store;
  const parsed = parseHistory(history, game);
  if (parsed.starred && !tree && store.suited.hard.length) mode ??= "hard";
  tree = store.pick({ name: tree, mode });
  return {
    tree,
    ...parsed,
    banned: readWords(ban, game),
    used: readUsed(used, tree),
    allWords: all,
  };
}

const readWords = (texts, game) => new Set(splitWords(texts).map((word) => parseWord(word, game)));

function readUsed(used, { game, used: builtFor }) {
  const dated = typeof used === "object" && !Array.isArray(used);
  const words = [...readWords(dated ? Object.keys(used) : used, game)];
  const uses = dated
    ? Object.entries(used).map(([word, day]) => [parseWord(word, game), day])
    : words.map((word) => [word, null]);
  return sharesKept(latestDays([...Object.entries(builtFor), ...uses].filter(([word]) => game.index.has(word))));
}

function nodeOf(question) {
  const advice = lookup(question);
  if (!advice) throw new Refusal("That history leaves the tree. Play answers any history.", "off_tree");
  const { guess, remaining, widened, expected_guesses, worst_case } = advice;
  return { guess, remaining, widened, expected_guesses, worst_case };
}
