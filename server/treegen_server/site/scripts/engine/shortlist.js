// The most promising guesses for some of a board's words, by one look at how each splits them.

const MOST_KEPT = 64;
// A rough mean for the second, third and later heaviest word of a part: it grows with the part's logarithm.
const GUESSES_BY_RANK = 0.25;
const LOST = 1e6;

export class Shortlister {
  #board;
  #sizes;
  #costs;
  #lastChanceCosts;

  constructor(board) {
    this.#board = board;
    this.#sizes = new Int32Array(board.win + 1);
    this.#costs = board.weights.map((_, rank) => (rank ? 2 + GUESSES_BY_RANK * Math.log(rank) : 1));
    this.#lastChanceCosts = this.#costs.map((cost, rank) => (rank ? cost + LOST : cost));
  }

  /** The best of `columns` for `words`, best first, without two that split them alike. */
  best(words, columns, turns) {
    const { patterns, weights, win } = this.#board;
    const rows = words.map((word) => patterns[word]);
    const heaviness = Float64Array.from(words, (word) => weights[word]);
    const costs = turns === 2 ? this.#lastChanceCosts : this.#costs;
    const sizes = this.#sizes;
    const kept = [];
    const splits = new Set();
    let bar = Infinity;
    for (const column of columns) {
      let estimate = 0;
      let seen = 0;
      for (; seen < rows.length && estimate < bar; seen++) {
        const pattern = rows[seen][column];
        if (pattern !== win) estimate += heaviness[seen] * costs[sizes[pattern]++];
      }
      const tellsNothing = sizes[rows[0][column]] === rows.length;
      while (seen--) sizes[rows[seen][column]] = 0;
      if (estimate >= bar || tellsNothing) continue;
      const split = this.#splitOf(rows, column);
      if (splits.has(split)) continue;
      splits.add(split);
      kept.splice(kept.findLastIndex((other) => other.estimate <= estimate) + 1, 0, { column, estimate });
      if (kept.length > MOST_KEPT) bar = kept.pop().estimate;
    }
    return kept.slice(0, MOST_KEPT).map(({ column }) => column);
  }

  // A hash of which words share a part.
  #splitOf(rows, column) {
    const numbers = this.#sizes;
    let [hash, parts] = [0, 0];
    for (const row of rows) {
      const part = row[column] === this.#board.win ? 0 : (numbers[row[column]] ||= ++parts);
      hash = (Math.imul(hash, 16777619) + part + 1) | 0;
    }
    for (const row of rows) numbers[row[column]] = 0;
    return hash;
  }
}
