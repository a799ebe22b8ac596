// The advice that a player gets, as the API's JSON. A choice is {branch, stored, proven, alternatives}.

import { forecast, guessesToWin } from "./forecast.js";
import { adviceNotes } from "./notes.js";
import { sum } from "./words-left.js";

const MAX_WORDS_SHOWN = 50;

export function buildReply(question, left, choice) {
  const { tree, rows, used, allWords } = question;
  const { branch } = choice;
  const solved = branch.guess === null;
  const turns = tree.cap - rows.length;
  const outlook = forecast(branch, left.counted, left.weights, turns);
  const shown = allWords ? Infinity : MAX_WORDS_SHOWN;
  const candidates = left.candidates.slice(0, shown);
  // Only the guess itself, and the words that the plan is for, count as won.
  const won = [...left.chances].filter(
    ([word]) => (left.weights.has(word) || word === branch.guess) && guessesToWin(branch, word) <= turns,
  );
  const sure = won.length === left.chances.size;
  const countsAll = left.counted.length === left.chances.size;
  return {
    ...describeGuess({ guess: branch.guess, ...outlook }, left),
    tree: tree.name,
    source: choice.stored ? "tree" : "live",
    solved,
    widened: left.widened,
    remaining: left.candidates.length,
    candidates,
    win_chance: sure ? 1 : roundedDown(sum(won.map(([, chance]) => chance))),
    proven: choice.proven,
    alternatives: choice.alternatives.map((other) => describeGuess(other, left)),
    used: solved ? [] : candidates.filter((word) => used.has(word)),
    notes: [...adviceNotes(question, left, choice, outlook)],
    fitting: left.chances.size,
    words: [...left.chances]
      .slice(0, shown)
      .map(([word, chance]) => ({ word, chance: significant(chance), listed: tree.game.listed.has(word) })),
    basis: left.basis,
    coverage: roundedChance(sum(left.counted.map((word) => left.chances.get(word))), countsAll),
    sure,
  };
}

function describeGuess({ guess, mean, worst, groups }, { counted }) {
  return {
    guess,
    candidate: counted.includes(guess),
    expected_guesses: rounded(mean),
    worst_case: worst,
    groups,
  };
}

const rounded = (number) => Number(number.toFixed(4));

const roundedDown = (chance) => Math.min(Math.floor(chance * 1e6 + 1e-6) / 1e6, 0.999999);

// A chance is never rounded to a certainty.
function roundedChance(chance, certain) {
  return certain ? 1 : chance && Math.min(Math.max(rounded(chance), 0.0001), 0.9999);
}

function significant(chance) {
  const short = Number(chance.toPrecision(7));
  return short < 1 ? short : chance;
}
