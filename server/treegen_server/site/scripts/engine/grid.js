// Share text: find the grid, then the words that go with it, and ignore the rest. A reading is a word for each row.

import { lengthOf, parseFeedback, SQUARES } from "./colours.js";
import { Refusal } from "./errors.js";
import { fitting, tiling } from "./feedback.js";
import { inRow, parseRow, sizeOf, spelled } from "./spelling.js";
import { gridRows, lacksColours, lacksWord } from "./tokens.js";
import { HEADER, withoutScoredLines } from "./wrapping.js";

const SQUARE = `[${SQUARES}]`;
const RUN = new RegExp(`(${SQUARE}(?:[\\s,|]+${SQUARE}(?!${SQUARE}))+|${SQUARE}+)`, "gu");
const REMARK = /\([^()]*\)|\[[^[\]]*\]/g;
const LABEL = /^(?:\[[^\]]*\])?[^:\p{Nd}]*:/u; // After a chat's time, if any.
const EXCLAIMED = /[!?！？](?<!>!)(?!<)/;
const BLOCKS_TRIED = 5;

export class SharedGrid {
  /** Each has its `colours`, its `line`, and the texts to its `left` and `right`. */
  found = [];
  /** Each line's texts: one, or one on either side of each of its rows. */
  #lines = [];
  #game;
  #piece;

  constructor(text, game) {
    const { length } = (this.#game = game);
    const run = `[\\p{L}\\p{M}\\p{N}\\u200c\\u200d${tiling.signs}]+`;
    this.#piece = `(?=[^\\s\\p{L}\\p{N}]{0,10}[\\p{L}\\p{N}])${run}(?:['’]${run})*`;
    // A square or two is an ornament. More are a row, if perhaps a faulty one.
    const tidied = withoutScoredLines(text, length).replace(RUN, (spaced) => {
      const squares = spaced.replace(/[\s,|]/g, "");
      return 2 * lengthOf(squares) > length ? squares : "|";
    });
    tidied.split("\n").forEach((written, line) => {
      const parts = written.split(RUN);
      this.#lines.push(parts.filter((_, place) => place % 2 === 0));
      for (let place = 1; place < parts.length; place += 2)
        gridRows(parts[place], length).forEach((colours, at, rows) => {
          const [left, right] = [
            at === 0 ? parts[place - 1] : "",
            at === rows.length - 1 ? parts[place + 1] : "",
          ];
          this.found.push({ colours, line, left, right });
        });
    });
    // Squares well below a win, with no words, are another game's or a quote of this one.
    const end = this.found.findIndex(
      ({ line, right }, at, rows) =>
        at > 1 && isWon(rows[at - 1]) && line > rows[at - 1].line + 1 && !this.#beside(right, 0).length,
    );
    if (end > 0) this.found.length = end;
  }

  /** Refuses a grid that no words go with, or that two sets of words do. */
  rows() {
    const game = this.#game;
    this.found.forEach(({ colours }, row) => inRow(row + 1, () => parseFeedback(colours, game.length)));
    for (const readings of this.#readings()) {
      const distinct = unique(readings.map((words) => words.map((word) => spelled(word, game)).join(" ")));
      const legal = distinct.filter((words) => this.#isLegal(words.split(" ")));
      // It may be a name or a remark, with the game elsewhere.
      if (distinct.length && !legal.length) {
        const lists = [...this.#blocks()].filter((block) => !block.isSentence);
        distinct.push(...this.#playable(lists.map(({ words }) => words)).map((words) => words.join(" ")));
      }
      const [first, second] = legal.length ? legal : distinct;
      if (second)
        throw new Refusal(
          `The text has two readings: the words played could be ${first}, or ${second}. ` +
            "Remove the words that you did not play.",
          "ambiguous_history",
        );
      if (first) return this.#with(first.split(" "));
    }
    throw this.#fault();
  }

  #with(words) {
    return words.map((word, row) => parseRow(row + 1, word, this.found[row].colours, this.#game));
  }

  // Those of each place where the words may be, the likeliest place first.
  *#readings() {
    const count = this.found.length;
    const sides = this.#sides();
    const unlabelled = sides.map((side) => this.#unlabelled(side));
    yield unlabelled.flatMap(oneFromEach);
    if (count > 1 && unique(this.found.map(({ line }) => line)).length === count) {
      yield oneFromEach(this.#unlabelled(sides[0].map((words, row) => [...words, ...sides[1][row]])));
      yield [1, -1].flatMap((step) => oneFromEach(this.#nextLines(step)));
    }
    // Words beside only some rows are a game with a gap in it, unless they are the block.
    const blocks = [...this.#blocks()].filter(
      ({ words }) => words.length === count && unlabelled.flat(2).every((word) => words.includes(word)),
    );
    // Unknown words with capitals are a name.
    const lists = blocks.filter((block) => !block.isSentence).map(({ words }) => words);
    yield lists.filter((words) => !words.every(isSentence) || this.#isLegal(words));
    yield this.#playable(blocks.map(({ words }) => words));
    // A word after the win is a signature or a remark.
    if (isWon(this.found.at(-1)))
      yield this.#playable([...this.#blocks()].map(({ words }) => words.slice(0, count)));
    yield sides.flatMap(oneFromEach);
  }

  #sides() {
    return [
      this.found.map(({ right }) => this.#beside(right, 0)),
      this.found.map(({ left }) => this.#beside(left, -1)),
    ];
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
        colours.set(word, (colours.get(word) ?? new Set()).add(this.found[row].colours));
    });
    return options.map((words) => words.filter((word) => colours.get(word.toLowerCase()).size === 1));
  }

  // For each row, the word that has the line below or above it to itself.
  #nextLines(step) {
    return this.found.map(({ line }) => {
      const lines = step > 0 ? this.#lines.slice(line + 1) : this.#lines.slice(0, line).reverse();
      const texts = lines.find((each) => each.length > 1 || each[0].trim()) ?? [""];
      const words = texts.length === 1 ? this.#listed(texts[0]) : [];
      return words.length === 1 ? words : [];
    });
  }

  // Runs of lines that hold only words: each paragraph, and each run of paragraphs.
  *#blocks() {
    const title = this.#lines
      .slice(0, this.found[0].line + 1)
      .findLastIndex(([text]) => text.includes(HEADER));
    let paragraphs = [[]];
    for (const [at, texts] of [...this.#lines, [HEADER]].entries()) {
      const { length } = this.#listed(texts[0]);
      const standsAlone = texts.length > 1 || (length > 1 && isSentence(texts[0]));
      if (!standsAlone && (length || !texts[0].trim())) {
        if (length) paragraphs.at(-1).push(texts[0]);
        else paragraphs.push([]);
        continue;
      }
      for (const lines of [...paragraphs, paragraphs.flat(), ...this.#apart(texts).map((text) => [text])]) {
        const words = lines.flatMap((text) => this.#listed(text));
        const block = { words, isSentence: lines.length === 1 && isSentence(lines[0]) };
        if (words.length && !(block.isSentence && at <= title && texts.length === 1)) yield block;
      }
      paragraphs = [[]];
    }
  }

  // The parts of a line that is in no run. One word after a label is often the answer, so it is none.
  #apart(texts) {
    if (texts.length > 1) return texts.flatMap((text) => text.split(HEADER));
    return [texts[0].replace(LABEL, "")].filter((rest) => this.#listed(rest).length > 1);
  }

  // The words of a line that has nothing else, but for punctuation and remarks in brackets.
  #listed(text) {
    const outside = this.#pieces(text.replace(REMARK, ""));
    const pieces = outside.length ? outside : this.#pieces(text);
    const isRemark = isSentence(text) && EXCLAIMED.test(text);
    return pieces.every(this.#isWord) && !isRemark && !LABEL.test(text) ? pieces : [];
  }

  #pieces(text) {
    return text.match(new RegExp(this.#piece, "gu")) ?? [];
  }

  #isWord = (text) => sizeOf(text) === this.#game.length;

  #isLegal = (words) => words.every((word) => this.#game.index.has(spelled(word, this.#game)));

  // Those that are legal, and can have got the rows' colours.
  #playable(lists) {
    const sized = lists.filter((words) => words.length === this.found.length);
    return unique(sized.map((words) => words.join(" ")))
      .map((words) => words.split(" "))
      .filter(this.#isLegal)
      .slice(0, BLOCKS_TRIED)
      .filter((words) => fitting(this.#game.guesses, this.#with(words)).length > 0)
      .map((words) => words.map((word) => spelled(word, this.#game)));
  }

  #fault() {
    const count = this.found.length;
    const most = (lists, size) => lists.reduce((best, list) => (size(list) > size(best) ? list : best));
    const blocks = [...this.#blocks()].filter((block) => !block.isSentence).map((block) => block.words);
    const words = most([[], ...blocks], (list) => list.length);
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

const isWon = ({ colours }) => /^[🟩🟧🟢🟥]+$/u.test(colours);
const unique = (items) => [...new Set(items)];
const isUpper = (text) => text !== text.toLowerCase() && text === text.toUpperCase();
const isLower = (text) => text !== text.toUpperCase() && text === text.toLowerCase();

function isSentence(text) {
  const [first = "", ...rest] = text.trim();
  return isUpper(first) && isLower(rest.join("")) && !text.includes(",");
}
