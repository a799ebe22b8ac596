// A search that widens until its work is spent. Work is counted, not timed, so a position always gets one plan.
// It proves nothing. A plan is {cost, column, parts}; its cost puts the weight lost first, then the total.

import { Shortlister } from "./shortlist.js";
import { sum } from "./words-left.js";

// Above any total: a board weighs about 2 ** 22, and no plan is a hundred guesses deep.
const LOSS = 2 ** 29;
// How many guesses are tried for each set of words, round by round.
const WIDTHS = [1, 2, 4, 8, 16, 32];
const WIDER_AT_THE_START = 8;
const WIDER_WHILE_LOSING = 4;
// Splitting a word off and finding its part's node costs about this many looks at a pattern.
const WORK_OF_A_SPLIT = 60;

export class Search {
  #board;
  #shortlister;
  #nodes = new Map();
  #root;
  #workLeft;

  constructor(board, turns, work) {
    this.#board = board;
    this.#shortlister = new Shortlister(board);
    this.#workLeft = work;
    this.#root = this.#node([...board.weights.keys()], turns > 0 ? turns : Infinity, () => board.probes);
  }

  /** The most promising guess, at one look. */
  promising() {
    return this.#board.guesses[this.#heaviestIsBest(this.#root) ? 0 : this.#options(this.#root)[0]];
  }

  /** The best plan found, then plans for up to `others` more first guesses. */
  plans(others) {
    const root = this.#root;
    for (const width of WIDTHS) this.#improve(root, width, WIDER_AT_THE_START * width);
    if (!others) return [root.best];
    const columns = this.#options(root).filter((column) => column !== root.best.column);
    // A player wants to see a word that could win now.
    const winner = [...columns, 0].find(
      (column) => column < root.words.length && column !== root.best.column,
    );
    const shown = columns.slice(0, others);
    if (winner !== undefined && !shown.includes(winner)) shown.splice(others - 1, 1, winner);
    const plans = shown.map((column) => this.#planAfter(root, column, 1, Infinity));
    return [root.best, ...plans].sort((one, other) => one.cost - other.cost);
  }

  #improve(node, width, tries = width) {
    if (node.width >= width) return;
    node.width = width;
    if (this.#heaviestIsBest(node)) {
      node.best ??= this.#planAfter(node, node.words[0], width, Infinity);
      node.width = Infinity;
      return;
    }
    for (let tried = 0; ; tried++) {
      const cost = node.best?.cost ?? Infinity;
      const enough = tried >= tries * (cost >= LOSS ? WIDER_WHILE_LOSING : 1);
      if (node.best && (cost === node.floor || enough || this.#workLeft <= 0)) return;
      const column = this.#options(node)[tried];
      if (column === undefined) return;
      node.best = this.#planAfter(node, column, width, cost) ?? node.best;
    }
  }

  /** The plan that starts with `column`, or null unless it costs less than `ceiling`. */
  #planAfter(node, column, width, ceiling) {
    const parts = this.#parts(node, column);
    const lostWeight = node.turns === 1 ? sum(parts.map(({ weight }) => weight)) : 0;
    let cost = node.weight + LOSS * lostWeight + sum(parts.map(({ floor }) => floor));
    for (const part of parts) {
      if (cost >= ceiling) return null;
      this.#improve(part, width);
      cost += part.best.cost - part.floor;
    }
    return cost < ceiling ? { cost, column, parts: parts.map((part) => [part.words[0], part.best]) } : null;
  }

  #options(node) {
    const { words, turns } = node;
    if (!node.options) {
      // A probe is no use on the last turn, or between two words.
      const probing = turns > 1 && words.length > 2;
      const columns = [words[0]].concat(
        probing ? node.legal() : words.filter((word) => node.legal().includes(word)),
      );
      node.options = this.#shortlister.best(words, columns, turns);
      this.#workLeft -= words.length * columns.length;
    }
    return node.options;
  }

  #parts(node, column) {
    if (!node.parts.has(column)) {
      const { patterns, win } = this.#board;
      const split = new Map();
      for (const word of node.words) {
        const pattern = patterns[word][column];
        if (pattern !== win) split.get(pattern)?.push(word) ?? split.set(pattern, [word]);
      }
      // Past the cap all is lost already, and only the total is left to lower.
      const turns = node.turns - 1 || Infinity;
      const parts = [...split].map(([pattern, words]) => this.#part(node, column, pattern, words, turns));
      node.parts.set(
        column,
        parts.sort((one, other) => other.words.length - one.words.length),
      );
      this.#workLeft -= WORK_OF_A_SPLIT * node.words.length;
    }
    return node.parts.get(column);
  }

  #part(parent, column, pattern, words, turns) {
    if (this.#board.hasRule && words.length > 2) {
      let legal;
      const findLegal = () => {
        this.#workLeft -= 4 * parent.legal().length;
        return this.#board.legalAfter(parent.legal(), column, pattern);
      };
      return this.#node(words, turns, () => (legal ??= findLegal()));
    }
    // Where the guesses before do not matter, many of them lead to the same words.
    const key = `${turns} ${words}`;
    if (!this.#nodes.has(key)) this.#nodes.set(key, this.#node(words, turns, parent.legal));
    return this.#nodes.get(key);
  }

  #node(words, turns, legal) {
    const { weights } = this.#board;
    const weight = sum(words.map((word) => weights[word]));
    const others = weight - weights[words[0]];
    // At best the heaviest word is won now, and every other next.
    const floor = weight + others + (turns === 1 ? LOSS * others : 0);
    return { words, turns, legal, weight, floor, width: 0, best: null, options: null, parts: new Map() };
  }

  // On the last turn, or if it tells all the others apart.
  #heaviestIsBest({ words, turns }) {
    return (
      turns === 1 || new Set(words.map((word) => this.#board.patterns[word][words[0]])).size === words.length
    );
  }
}
