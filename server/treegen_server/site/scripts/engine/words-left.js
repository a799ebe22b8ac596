// The words that can still be the answer: each one's chance, and which of them a plan plays for.
// A question is {tree, rows, banned, used}; docs/daily.md explains the chances.

import { fitting } from "./feedback.js";
import { deadEnd } from "./slips.js";

const NEW_UNLISTED_SHARE = 0.08;
// A likely tree's plan also plays for any word with this share of the likeliest word's chance.
const LEAST_LIKELY_PLANNED = 0.01;
// Of those. Thousands of past answers can make thousands of obscure words that likely.
const MOST_OTHERS_PLANNED = 300;

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * `chances` has every legal word that fits, likeliest first; `weights` those that a plan must win, heaviest first;
 * `counted` those that the figures count; and `candidates` the listed ones or, if `widened`, all.
 */
export function wordsLeft({ tree, rows, banned, used }, { onTree = false } = {}) {
  const { game } = tree;
  const fits = fitting(game.guesses, rows).filter((word) => !banned.has(word));
  if (!fits.length) throw deadEnd(game, rows);
  const widened = !game.listed.has(fits[0]);
  const likely = tree.cover === "likely";
  const odds = widened && !onTree ? tree.widenedOdds : tree.odds;
  const chances = chancesOf(fits, tree, odds, used);
  const weights =
    onTree || !(widened || likely) ? treeWeights(fits, tree, used) : chanceWeights(chances, tree, rows);
  const planned = [...weights.keys()];
  const unlisted = likely ? [...chances.keys()] : planned;
  const candidates = widened ? unlisted : planned.filter((word) => game.listed.has(word));
  return { chances, basis: odds.basis, weights, counted: likely ? planned : candidates, candidates, widened };
}

function chancesOf(fits, tree, odds, used) {
  const { answers, guesses, index, zipf } = tree.game;
  const listed = answers.map((word) => tree.weights.get(word));
  const weights = [...listed, ...odds.unlisted];
  // A word that has been the answer is as good as listed, whether or not it is.
  const isNew = guesses.map((word, place) => place >= listed.length && !used.has(word));
  const meanListed = sum(listed) / listed.length;
  for (const [word, share] of used)
    weights[index.get(word)] = (listed[index.get(word)] ?? meanListed) * share;
  const newScale = NEW_UNLISTED_SHARE / sum(weights.filter((_, place) => isNew[place]));
  const otherScale = (1 - NEW_UNLISTED_SHARE) / sum(weights.filter((_, place) => !isNew[place]));
  const chance = (place) => weights[place] * (isNew[place] ? newScale : otherScale);
  const places = fits.map((word) => index.get(word));
  places.sort((one, other) => chance(other) - chance(one) || (zipf ? zipf[other] - zipf[one] : 0));
  const total = sum(places.map(chance));
  return new Map(places.map((place) => [guesses[place], chance(place) / total]));
}

function treeWeights(fits, tree, used) {
  const covered = fits.filter((word) => tree.weights.has(word));
  const weightOf = (word) => tree.weights.get(word) * (used.get(word) ?? 1);
  // On a tree that covers all words, even a past answer outweighs every unlisted word.
  const unlisted = tree.cover === "all" ? covered.filter((word) => !tree.game.listed.has(word)) : [];
  const floor = unlisted.reduce((most, word) => Math.max(most, weightOf(word) + 1), 0);
  const weighed = covered.map((word) => [
    word,
    Math.max(weightOf(word), tree.game.listed.has(word) ? floor : 0),
  ]);
  return new Map(weighed.sort((one, other) => other[1] - one[1]));
}

function chanceWeights(chances, tree, rows) {
  const entries = [...chances];
  if (tree.cover !== "likely" || !entries.some(([word]) => tree.weights.has(word))) return chances;
  const least = rows.length ? LEAST_LIKELY_PLANNED * entries[0][1] : Infinity;
  const others = entries.filter(([word, chance]) => chance >= least && !tree.weights.has(word));
  const planned = new Map(others.slice(0, MOST_OTHERS_PLANNED));
  return new Map(entries.filter(([word]) => planned.has(word) || tree.weights.has(word)));
}
