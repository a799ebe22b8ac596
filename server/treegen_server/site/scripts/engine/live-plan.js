// Advice that the tree cannot give as it stands: grow the rest of a tree from the position, now.

import { Board } from "./board.js";
import { decode, partsAfter } from "./feedback.js";
import { forecast } from "./forecast.js";
import { Position } from "./position.js";
import { Search } from "./search.js";

// `work` counts looks at a pattern, and `patterns` bounds the board, and so the probes on it.
const THOROUGH = { work: () => 3e7, probes: (words) => 4e6 / words };
const QUICK = { work: (words) => 3000 * words, probes: () => 600 };
const MOST_WORDS_SEARCHED = 1000;
// With more, a fresh plan could not be searched well enough to improve on the tree's guess.
const MOST_WORDS_TO_BEAT_THE_TREE = 300;
const ALTERNATIVES = 4;
const ROUNDING = 1e-9;

/** A choice, as `buildReply` takes it. */
export function planLive(question, left) {
  const position = Position.start(question, left);
  const stored = question.tree.branchAfter(question.rows);
  const keepable =
    stored &&
    !question.banned.has(stored.guess) &&
    position.words.some((word) => position.tree.weights.has(word));
  const large = position.words.length > MOST_WORDS_TO_BEAT_THE_TREE;
  const followed = keepable
    ? [following(stored, position, question.banned, large && question.used.size > 0)]
    : [];
  const fresh = keepable && large ? [] : afresh(position, THOROUGH, ALTERNATIVES);
  const [branch, ...others] = bestFirst([...followed, ...fresh], position);
  const figures = (other) => ({
    guess: other.guess,
    ...forecast(other, left.counted, left.weights, position.turns),
  });
  const { mean } = figures(branch);
  const alternatives = others
    .filter(
      ({ guess }, place) =>
        guess !== branch.guess && others.findIndex((other) => other.guess === guess) === place,
    )
    .map(figures)
    // Any that has a lower mean gets it by risking a loss, so it is no alternative.
    .filter((other) => other.mean >= mean - ROUNDING)
    .slice(0, ALTERNATIVES)
    .sort((one, other) => one.mean - other.mean);
  return { branch, stored: branch === followed[0], proven: false, alternatives };
}

// The tree's own play, mended around bans and words that it lacks. With `improve`, each part is planned again too.
function following(stored, position, banned, improve = false) {
  if (!stored || banned.has(stored.guess)) return quickly(position);
  return position.join(stored.guess, (part, feedback) => {
    const followed = following(stored.children.get(feedback), part, banned);
    return improve ? bestFirst([followed, quickly(part)], part)[0] : followed;
  });
}

// The best branch found, then up to `others` that start with other guesses.
function afresh(position, effort, others) {
  const { words, turns } = position;
  if (!others && partsAfter(words[0], words).size === words.length) return [position.join(words[0], quickly)];
  const searched = position.sample(MOST_WORDS_SEARCHED);
  const board = new Board(searched, Math.floor(effort.probes(searched.words.length)));
  const search = new Search(board, turns, effort.work(words.length));
  if (searched.words.length < words.length) return [position.join(search.promising(), quickly)];
  return search.plans(others).map((plan) => branchOf(plan, board, position.tree.game.length));
}

const quickly = (position) => afresh(position, QUICK, 0)[0];

function branchOf({ column, parts }, board, length) {
  const children = parts.map(([word, plan]) => [
    decode(board.patterns[word][column], length),
    branchOf(plan, board, length),
  ]);
  return { guess: board.guesses[column], children: new Map(children) };
}

// By the chance of a win, then by the mean. Ties keep their order.
function bestFirst(branches, { words, weights, turns }) {
  const gap = (difference) => (Math.abs(difference) > ROUNDING ? difference : 0);
  return branches
    .map((branch) => ({ branch, ...forecast(branch, words, weights, turns) }))
    .sort((one, other) => gap(other.winChance - one.winChance) || gap(one.mean - other.mean))
    .map(({ branch }) => branch);
}
