// The sentences for a player.

import { grouped } from "./errors.js";
import { fitting } from "./feedback.js";
import { forecast } from "./forecast.js";
import { corrections } from "./slips.js";

export function* adviceNotes(question, left, choice, outlook) {
  const { guess } = choice.branch;
  for (const word of new Set(question.rows.map((row) => row.guess)))
    if (!question.tree.game.index.has(word))
      yield `${word} is not in the word lists; its colours are used all the same.`;
  if (guess === null) return;
  if (left.widened) yield* widening(question, choice);
  yield* caveats(question, left, choice, outlook);
  if (question.used.has(guess) && left.counted.includes(guess))
    yield `${guess} has been the answer before, but answers can repeat.`;
}

function* widening({ tree, rows, banned }, { stored }) {
  const { answers } = tree.game;
  if (banned.size && fitting(answers, rows).length) {
    yield "Every listed answer that fits is banned, so the search is widened to all legal words.";
    return;
  }
  yield tree.cover === "likely"
    ? "No listed answer fits, so the answer is one of the unlisted words."
    : "No listed answer fits, so the search is widened to all legal words, common ones first.";
  const fixes = !stored && corrections(answers, rows);
  if (fixes) yield `If a colour was mistyped, a listed answer would fit with ${fixes}.`;
}

function* caveats({ tree, rows }, { counted, weights }, { branch, stored }, { won }) {
  const { cap } = tree;
  const turns = cap - rows.length;
  const tally = `wins ${grouped(won)} of the ${grouped(counted.length)} words that it plays for`;
  if (stored && won < counted.length)
    yield `A win within ${cap} guesses is not certain on this tree, which ${tally}.`;
  else if (turns <= 0) yield `All ${cap} guesses are spent; this is how to go on.`;
  else if (won < counted.length)
    yield (
      `No sure win within ${cap} guesses was found, so a win is not certain. ` +
      `This guess gives the best chance found: it ${tally}.`
    );
  else if (!stored && weights.size > counted.length) {
    const all = forecast(branch, [...weights.keys()], weights, turns);
    if (all.won < weights.size)
      yield (
        `No sure win was found for all ${grouped(weights.size)} legal words that fit. ` +
        `This guess wins ${grouped(all.won)} of them, every listed answer included.`
      );
  }
}
