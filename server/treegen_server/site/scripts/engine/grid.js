// Share text: find the grid, then the words that go with it, and ignore the rest. A reading is a word for each row.

import { escaped } from "../tiling.js";
import { lengthOf, parseFeedback, SQUARES } from "./colours.js";
import { Refusal } from "./errors.js";
import { fitting, tiling } from "./feedback.js";
import { inRow, parseRow, sizeOf, spelled } from "./spelling.js";
import { gridRows, lacksColours, lacksWord } from "./tokens.js";
import { HEADER, withoutScoredLines } from "./wrapping.js";

const SQUARE = `[${SQUARES}]`;
const RUN = new RegExp(`${SQUARE}(?:[\\s,|]+${SQUARE}(?!${SQUARE}))+|${SQUARE}+`, "gu");
const ROW_OR_HEADER = new RegExp(`(${SQUARE}+|${HEADER})`, "u");
const REMARK = /\([^()]*\)|\[[^[\]]*\]/g;
const LABEL = /^(?:\[[^\]]*\])?[^:\p{Nd}]*:/u; // After a chat's time, if any.
const EXCLAIMED = /[!?！？](?<!>!)(?!<)/;
const BLOCKS_TRIED = 5;

export class SharedGrid {
  /** Each row of squares, each header, and what the lines hold around those. */
  #parts;
  /** Where the rows are among the parts. */
  places;
  #game;
  #piece;
  #slack = 0;

  constructor(text, game) {
    const { length } = (this.#game = game);
    const run = `[\\p{L}\\p{M}\\p{N}\\u200c\\u200d${escaped(tiling.signs)}]+`;
    this.#piece = `(?=[^\\s\\p{L}\\p{N}]{0,10}[\\p{L}\\p{N}])${run}(?:['’]${run})*`;
    // A square or two is an ornament. More are a row, if perhaps a faulty one, or several rows.
    const tidied = withoutScoredLines(text, length).replace(RUN, (spaced) => {
      const squares = spaced.replace(/[\s,|]/g, "");
      return 2 * lengthOf(squares) > length ? gridRows(squares, length).join("|") : "|";
    });
    this.#parts = tidied.split("\n").flatMap((line) => line.split(ROW_OR_HEADER));
    this.places = [...this.#parts.keys()].filter((at) => this.#parts[at].search(RUN) === 0);
  }

  /** Refuses two games, a grid that no words go with, and one that two sets of words do. */
  rows() {
    const game = this.#game;
    this.#keepToOneGame();
    this.#colours.forEach((colours, row) => inRow(row + 1, () => parseFeedback(colours, game.length)));
    for (const readings of this.#readings()) {
      const found = this.#distinct(readings);
      const legal = found.filter(this.#isLegal);
      if (!found.length) continue;
      // Unknown words may be a name or a remark, with the game elsewhere.
      const [first, second] = legal.length ? legal : [...found, ...this.#playable(this.#blocks())];
      if (second)
        throw new Refusal(
          `The text has two readings: the words played could be ${first.join(" ")}, or ${second.join(" ")}. ` +
            "Remove the words that you did not play.",
          "ambiguous_history",
        );
      return this.#with(first);
    }
    const fault = this.#fault();
    // If a word of nearly the right length completes a reading, that is a slip, and the error names it.
    this.#slack = 2;
    for (const words of [...this.#readings()].flat())
      if (2 * words.filter((word) => sizeOf(word) !== game.length).length <= words.length + 1)
        this.#with(words);
    throw fault;
  }

  get #colours() {
    return this.places.map((at) => this.#parts[at]);
  }

  // After a win, rows of another length are another puzzle's, and bare repeats quote this one.
  #keepToOneGame() {
    const [parts, rows] = [this.#parts, this.#colours];
    const end = rows.findIndex(isWon) + 1 || rows.length;
    this.places.forEach((at, row) => {
      const isQuote = rows.slice(0, end).includes(parts[at]) && !this.#beside(parts[at + 1], 0).length;
      const isNew = parts.slice(this.places[row - 1] ?? at, at).includes(HEADER) || (row >= end && !isQuote);
      if (isNew && lengthOf(parts[at]) === this.#game.length)
        throw new Refusal(`The text has two games: the second starts at row ${row + 1}. Give one.`);
    });
    this.places.length = end;
  }

  #with(words) {
    return words.map((word, row) => parseRow(row + 1, word, this.#colours[row], this.#game));
  }

  // Those of each place where the words may be, the likeliest place first.
  *#readings() {
    const [count, sides] = [this.places.length, this.#sides()];
    const unlabelled = sides.map((side) => this.#unlabelled(side));
    yield unlabelled.flatMap(oneFromEach);
    if (count > 1 && this.places.slice(1).every((at, row) => at > this.places[row] + 2)) {
      yield oneFromEach(this.#unlabelled(sides[0].map((words, row) => [...words, ...sides[1][row]])));
      const nextLines = ["r +(1)(?!r)", "(?<!r)(1) +r"].map((pattern) => this.#runs(pattern).flat());
      yield nextLines.filter((words) => words.length === count);
    }
    // Words beside only some rows are a game with a gap in it, unless they are the block.
    const isWhole = (words) => words.length === count && unlabelled.flat(2).every((it) => words.includes(it));
    // Unknown words with capitals are a name.
    yield this.#blocks().filter(
      (words) => isWhole(words) && (!words.every(isSentence) || this.#isLegal(words)),
    );
    yield this.#playable(this.#runs("(s)").filter(isWhole));
    // A word after the win is a signature or a remark.
    if (isWon(this.#colours.at(-1)))
      yield this.#playable([...this.#blocks(), ...this.#runs("(s)")].map((words) => words.slice(0, count)));
    yield sides.flatMap(oneFromEach);
  }

  #sides() {
    return [1, -1].map((step) =>
      this.places.map((at) => this.#beside(this.#parts[at + step], Math.min(step, 0))),
    );
  }

  // The word next to the squares and, outside brackets, any in capitals or in no longer remark.
  #beside(text, nearest) {
    const plain = text.replace(REMARK, "|");
    const phrase = new RegExp(`${this.#piece}(?:[ \\t]+${this.#piece})*`, "gu");
    const searched = this.#pieces(plain).some(this.#isWord) ? plain : text;
    const phrases = (searched.match(phrase) ?? []).map((each) => this.#pieces(each));
    const others = phrases.flatMap((pieces) =>
      pieces.every(this.#isWord) ? pieces : pieces.filter(isUpper),
    );
    return phrases.length ? unique([phrases.at(nearest).at(nearest), ...others]).filter(this.#isWord) : [];
  }

  // A guess always gets the same colours, so a word beside rows that differ is a label.
  #unlabelled(options) {
    const colours = new Map();
    options.forEach((words, row) => {
      for (const word of words.map((each) => each.toLowerCase()))
        colours.set(word, (colours.get(word) ?? new Set()).add(this.#colours[row]));
    });
    return options.map((words) => words.filter((word) => colours.get(word.toLowerCase()).size === 1));
  }

  // Each paragraph of bare words, each run of such paragraphs, and each list after a label.
  #blocks() {
    return [...this.#runs("([1w]+|l)"), ...this.#runs("([1w][1w ]*)")];
  }

  // The words of each run of parts whose kinds match the pattern's group.
  #runs(pattern) {
    const found = this.#parts.map((part, at) => this.#kind(part, at));
    const kinds = found.map(([kind]) => kind).join("");
    const spans = [...kinds.matchAll(new RegExp(pattern, "gd"))].map(({ indices }) => indices[1]);
    return spans.map((span) => found.slice(...span).flatMap(([, ...words]) => words));
  }

  // A row, blank, 1 word, more words, a sentence of words, a labelled list or x; then its words.
  #kind(part, at) {
    const text = part.replace(LABEL, "");
    const words =
      [text.replace(REMARK, ""), text].map((it) => this.#pieces(it)).find((it) => it.length) ?? [];
    if (this.places.includes(at)) return ["r"];
    if (!this.#pieces(part).length && part !== HEADER) return [" "];
    if (!words.every(this.#isWord) || words.length < (text === part ? 1 : 2)) return ["x"];
    const isAboveHeader = this.#parts.slice(at, this.places[0]).includes(HEADER);
    if (isSentence(text) && (EXCLAIMED.test(text) || isAboveHeader)) return ["x"];
    return [words.length === 1 ? "1" : isSentence(text) ? "s" : text === part ? "w" : "l", ...words];
  }

  #pieces(text) {
    return text.match(new RegExp(this.#piece, "gu")) ?? [];
  }

  #isWord = (text) => {
    const isNear = Math.abs(tiling.faces(tiling.spelling(text)).length - this.#game.length) <= this.#slack;
    return sizeOf(text) === this.#game.length || (this.#slack > 0 && isNear && /\P{Nd}/u.test(text));
  };

  #isLegal = (words) => {
    const whole = words.filter((word) => sizeOf(word) === this.#game.length); // A few slips do not count.
    return (
      2 * whole.length > words.length && whole.every((it) => this.#game.index.has(spelled(it, this.#game)))
    );
  };

  // Those that are legal, and can have got the rows' colours.
  #playable(lists) {
    const sized = this.#distinct(lists.filter((words) => words.length === this.places.length));
    const tried = sized.filter(this.#isLegal).slice(0, BLOCKS_TRIED);
    return tried.filter((words) => fitting(this.#game.guesses, this.#with(words)).length > 0);
  }

  #distinct(readings) {
    const texts = readings.map((words) => words.map((word) => spelled(word, this.#game)).join(" "));
    return unique(texts).map((text) => text.split(" "));
  }

  #fault() {
    const count = this.places.length;
    const most = (lists, size) => lists.reduce((best, list) => (size(list) > size(best) ? list : best));
    const words = most([[], ...this.#blocks()], (list) => list.length);
    const sides = this.#sides().map((side) => this.#unlabelled(side));
    const beside = most(sides, (side) => side.filter((found) => found.length).length);
    if (words.length > count)
      return lacksColours(count + 1, spelled(words[count], this.#game), this.#game.length);
    if (!beside.flat().every((word) => words.includes(word)))
      return lacksWord(1 + beside.findIndex((found) => !found.length));
    return words.length > 0 && words.length < count ? lacksWord(words.length + 1) : lacksWord(1, false);
  }
}

// The first word for each row; then the readings that differ from that in every row that they can.
function oneFromEach(options) {
  const most = options.every((words) => words.length) ? Math.max(...options.map((words) => words.length)) : 0;
  return Array.from({ length: most }, (_, choice) => options.map((words) => words[choice] ?? words.at(-1)));
}

const isWon = (colours) => /^[🟩🟧🟢🟥]+$/u.test(colours);
const unique = (items) => [...new Set(items)];
const isUpper = (text) => text !== text.toLowerCase() && text === text.toUpperCase();
const isLower = (text) => text !== text.toUpperCase() && text === text.toLowerCase();

function isSentence(text) {
  const [first = "", ...rest] = text.trim();
  return isUpper(first) && isLower(rest.join("")) && !text.includes(",");
}
