// A position to plan: the words to win, heaviest first, the probes that are legal, and the turns left.

import { isWin, partsAfter } from "./feedback.js";
import { legalAfter } from "./rules.js";

export class Position {
  #findProbes;
  #probes;

  static start({ tree, rows, banned }, { weights }) {
    const { guesses, index, listed, zipf } = tree.game;
    const commoner = (one, other) => (zipf ? zipf[index.get(other)] - zipf[index.get(one)] : 0);
    const words = [...weights.keys()].sort(
      (one, other) => weights.get(other) - weights.get(one) || commoner(one, other),
    );
    // Ties go to the earlier probe: a listed word, then a common one.
    const findProbes = () =>
      rows
        .reduce((legal, row) => legalAfter(legal, row, tree.mode), guesses)
        .filter((word) => tree.mayProbe(word) && !banned.has(word))
        .sort((one, other) => listed.has(other) - listed.has(one) || commoner(one, other));
    return new Position(tree, weights, words, tree.cap - rows.length, findProbes);
  }

  constructor(tree, weights, words, turns, findProbes) {
    Object.assign(this, { tree, weights, words, turns });
    this.#findProbes = findProbes;
  }

  /** Found when first needed, as most positions are too small to need any. */
  get probes() {
    return (this.#probes ??= this.#findProbes());
  }

  /** The branch that plays `guess`, and then `branchFor(part, feedback)` wherever it does not win. */
  join(guess, branchFor) {
    const { tree, weights, turns } = this;
    const children = new Map();
    for (const [feedback, words] of partsAfter(guess, this.words)) {
      const findProbes = () => legalAfter(this.probes, { guess, feedback }, tree.mode);
      if (!isWin(feedback))
        children.set(
          feedback,
          branchFor(new Position(tree, weights, words, turns - 1, findProbes), feedback),
        );
    }
    return { guess, children };
  }

  /** An even sample of at most `size` of the words, with the heaviest. */
  sample(size) {
    const step = Math.ceil(this.words.length / size);
    const words = this.words.filter((_, place) => place % step === 0);
    return new Position(this.tree, this.weights, words, this.turns, () => this.probes);
  }
}
