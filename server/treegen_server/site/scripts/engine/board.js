// A position as numbers, for the search. A column is a guess; the first columns are the words to win.

import { tilesOf, tiling } from "./feedback.js";
import { sum } from "./words-left.js";

/** What the words weigh together, give or take rounding. Whole weights keep the search's sums exact. */
const TOTAL_WEIGHT = 2 ** 22;

export class Board {
  #length;
  #letters;
  #spare;
  #mode;

  constructor(position, mostProbes) {
    const { tree, words, weights } = position;
    const { alphabet, length } = tree.game;
    const toWin = new Set(words);
    const others = position.probes.filter((word) => !toWin.has(word));
    this.guesses = [...words, ...mostTelling(others, words, mostProbes)];
    this.probes = [...this.guesses.keys()].filter((column) => tree.mayProbe(this.guesses[column]));
    const mass = sum(words.map((word) => weights.get(word)));
    this.weights = Float64Array.from(words, (word) => Math.ceil((weights.get(word) / mass) * TOTAL_WEIGHT));
    this.win = 3 ** length - 1;
    this.hasRule = tree.mode !== "normal";
    const codes = new Map(alphabet.map((letter, code) => [letter, code]));
    this.#letters = Int32Array.from(this.guesses.flatMap(tilesOf).map((letter) => codes.get(letter)));
    this.#spare = new Int8Array(alphabet.length);
    this.#length = length;
    this.#mode = tree.mode;
    /** For each word, each column's pattern: its feedback as a number in base 3. */
    this.patterns = words.map((_, word) => {
      const row = new Uint16Array(this.guesses.length);
      for (let column = 0; column < row.length; column++) row[column] = this.#pattern(column, word);
      return row;
    });
  }

  /** Those of `columns` that may follow `played` when it gets `pattern`. */
  legalAfter(columns, played, pattern) {
    if (this.#mode === "strict") return columns.filter((column) => this.#pattern(played, column) === pattern);
    const [length, letters] = [this.#length, this.#letters];
    const greens = [];
    const coloured = [];
    for (let place = length - 1, rest = pattern; place >= 0; place--, rest = Math.floor(rest / 3)) {
      if (rest % 3) coloured.push(letters[played * length + place]);
      if (rest % 3 === 2) greens.push(place);
    }
    const needs = coloured.map((letter) => [letter, coloured.filter((other) => other === letter).length]);
    return columns.filter(
      (column) =>
        greens.every((place) => letters[column * length + place] === letters[played * length + place]) &&
        needs.every(([letter, copies]) => this.#copies(letter, column) >= copies),
    );
  }

  #copies(letter, column) {
    let copies = 0;
    for (let at = column * this.#length; at < (column + 1) * this.#length; at++)
      if (this.#letters[at] === letter) copies++;
    return copies;
  }

  // As `score`, without strings. `spare` counts the answer's letters that no green has claimed.
  #pattern(guess, answer) {
    const length = this.#length;
    const letters = this.#letters;
    const spare = this.#spare;
    const played = guess * length;
    const wanted = answer * length;
    for (let place = 0; place < length; place++)
      if (letters[played + place] !== letters[wanted + place]) spare[letters[wanted + place]]++;
    let pattern = 0;
    for (let place = 0; place < length; place++) {
      const letter = letters[played + place];
      pattern *= 3;
      if (letter === letters[wanted + place]) pattern += 2;
      else if (spare[letter] > 0) {
        spare[letter]--;
        pattern += 1;
      }
    }
    for (let place = 0; place < length; place++) spare[letters[wanted + place]] = 0;
    return pattern;
  }
}

// The `most` probes, in their own order, whose letters come nearest to halving the words.
function mostTelling(probes, words, most) {
  if (probes.length <= most) return probes;
  const holders = new Map();
  for (const word of words)
    for (const letter of new Set(tiling.tiles(word))) holders.set(letter, (holders.get(letter) ?? 0) + 1);
  const worthOf = new Map([...holders].map(([letter, count]) => [letter, count * (words.length - count)]));
  const worths = Float64Array.from(probes, (probe) => {
    let [worth, at] = [0, 0];
    const tiles = tiling.tiles(probe);
    for (const letter of tiles) {
      if (tiles.indexOf(letter) === at) worth += worthOf.get(letter) ?? 0;
      at += tiling.isLiteral ? letter.length : 1;
    }
    return worth;
  });
  const least = worths.toSorted().at(-most);
  let ties = most - worths.filter((worth) => worth > least).length;
  return probes.filter((_, place) => worths[place] > least || (worths[place] === least && ties-- > 0));
}
