// How the games end if a branch is followed. A branch is a `guess`, and its `children` by feedback.
// Once the game is won, the guess is null.

import { partsAfter, score } from "./feedback.js";
import { sum } from "./words-left.js";

/** The guesses that `branch` takes to win `word`; Infinity if it never does. */
export function guessesToWin(branch, word) {
  if (!branch) return Infinity;
  if (branch.guess === null) return 0;
  return branch.guess === word ? 1 : 1 + guessesToWin(branch.children.get(score(branch.guess, word)), word);
}

/** The figures over `words`, from the branch's own guess on, with `turns` guesses left within the cap. */
export function forecast(branch, words, weights, turns) {
  const games = words.map((word) => ({ weight: weights.get(word), guesses: guessesToWin(branch, word) }));
  const won = games.filter(({ guesses }) => guesses <= turns);
  const mass = sum(games.map(({ weight }) => weight));
  return {
    mean: sum(games.map(({ weight, guesses }) => weight * guesses)) / mass,
    worst: games.reduce((most, { guesses }) => Math.max(most, guesses), 0),
    winChance: sum(won.map(({ weight }) => weight)) / mass,
    won: won.length,
    groups: branch.guess === null ? 0 : partsAfter(branch.guess, words).size,
  };
}
