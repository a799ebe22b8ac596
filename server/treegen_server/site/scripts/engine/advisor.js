// The next guess: the words that fit, then the tree, then a plan, then the reply.

import { sharesKept } from "./days.js";
import { isWin } from "./feedback.js";
import { planLive } from "./live-plan.js";
import { buildReply } from "./reply.js";
import { requireFit, requireLegal } from "./slips.js";
import { wordsLeft } from "./words-left.js";

export function next(question) {
  const stored = lookup(question);
  if (stored) return stored;
  const left = wordsLeft(question);
  return { ...buildReply(question, left, planLive(question, left)), estimated: true };
}

/** The server's own advice, or null if it needs a plan. */
export function lookup(question) {
  const { tree, rows, banned } = question;
  const branch = tree.branchAfter(rows);
  if (!branch) {
    requireLegal(tree.game, rows, tree.mode);
    return isWin(rows.at(-1).feedback) ? won(question) : null;
  }
  // Every word that reaches a branch is played below it, so this finds a banned answer too.
  if (banned.size && plays(branch, banned)) return null;
  const left = wordsLeft(question, { onTree: true });
  if (oddsShifted(question, left)) return null;
  const { proof, opening } = tree.audit;
  const proven = proof === "global" || (proof === "opener" && rows.length >= Math.max(1, opening.length));
  return buildReply(question, left, {
    branch,
    stored: true,
    proven: proven && tree.audit.objective === "mean",
    alternatives: branch.alternatives.filter(({ guess }) => !banned.has(guess)),
  });
}

function won(question) {
  const { tree, rows } = question;
  const answer = rows.at(-1).guess;
  requireFit(answer, rows);
  const [only, words, widened] = [new Map([[answer, 1]]), [answer], !tree.game.listed.has(answer)];
  const { basis } = tree.odds;
  const left = { chances: only, basis, weights: only, counted: words, candidates: words, widened };
  const stored = tree.branchAfter(rows.slice(0, -1))?.guess === answer;
  return buildReply(question, left, { branch: { guess: null }, stored, proven: false, alternatives: [] });
}

function plays(branch, words) {
  return words.has(branch.guess) || [...branch.children.values()].some((child) => plays(child, words));
}

function oddsShifted({ tree, used }, { counted }) {
  const builtFor = sharesKept(new Map(Object.entries(tree.used)));
  // Any past answer makes the other listed words likelier beside the unlisted ones.
  const words = tree.cover === "likely" && counted.length > 1 ? [...used.keys()] : counted;
  return words.some((word) => used.get(word) !== builtFor.get(word));
}
