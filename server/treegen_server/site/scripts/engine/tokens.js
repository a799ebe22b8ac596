// Cut typed or pasted text into guesses and feedbacks, and pair them up or say which row is at fault.
// A token is {text, labelled}: a colon or an equals sign after it labels it as a guess.

import { Refusal } from "./errors.js";
import {
  inRow,
  isFeedback,
  lengthOf,
  normalise,
  parseFeedback,
  parseRow,
  parseWord,
  PIECE,
  plainText,
  SQUARES,
  TILE_OF,
} from "./spelling.js";

// JavaScript's \w, \b and \d know only ASCII.
const WORDLIKE = "[\\p{L}\\p{N}_]";
const SCORE = `(?<!${WORDLIKE})[\\p{Nd}X]{1,2}/\\p{Nd}{1,2}(?!${WORDLIKE})(\\*?)`;
const WORDLE_HEADER = new RegExp(`#?(?<!${WORDLIKE})Wordle(?![a-z])[^:=/${SQUARES}]{0,30}?${SCORE}`, "iu");
const OTHER_HEADER = new RegExp(
  `^[^\\n:=/${SQUARES}]{0,60}?${SCORE}(?=[^${SQUARES}]{0,400}[${SQUARES}])`,
  "imu",
);
const DECORATION = new RegExp(`https?://\\S+|(?<!\\S)#${WORDLIKE}+|->`, "gu");
const LINE_NUMBER = /^ *\p{Nd}{1,2}[.)] +(?=\p{L}{2})/gmu;
const LINE_BREAK = /\r\n|[\r\v\f\u0085\u2028\u2029]/g;
// Some short words are spelled with tiles alone: by, byg, bygg. No longer one is.
const LONGEST_WORD_OF_TILES = 4;

/** The tokens of `typed`, and whether its header has the star of hard mode. */
export function tokenise(typed, length) {
  let text = plainText(typed.replace(LINE_BREAK, "\n"));
  const header = WORDLE_HEADER.exec(text) ?? OTHER_HEADER.exec(text);
  if (header) text = `${text.slice(0, header.index)}\n${text.slice(header.index + header[0].length)}`;
  text = text.replace(DECORATION, " ");
  if (length > 2) text = text.replace(LINE_NUMBER, ""); // With two letters, "1." is a row's colours.
  return { tokens: [...tokensOf(text, length)], starred: Boolean(header?.[1]) };
}

/** The rows of the first layout that fits: words beside their colours, or above or below the grid. */
export function pairUp(tokens, length) {
  const half = Math.floor(tokens.length / 2);
  const [even, odd] = [0, 1].map((parity) => tokens.filter((_, place) => place % 2 === parity));
  const [above, below] = [tokens.slice(0, half), tokens.slice(half)];
  const layouts = [[even, odd]];
  if (!tokens.some(isLabelledWord)) layouts.push([odd, even], [above, below], [below, above]);
  for (const [guesses, colours] of layouts)
    if (
      guesses.length === colours.length &&
      guesses.every((token) => mayBeGuess(token, length)) &&
      colours.every((token) => isFeedback(token.text))
    )
      return guesses.map((guess, turn) => parseRow(turn + 1, guess.text, colours[turn].text, length));
  throw firstFault(tokens, length);
}

function* tokensOf(text, length) {
  let singleTiles = "";
  const rowsOfSingleTiles = () => (singleTiles === "-" ? [] : gridRows(singleTiles, length)); // A lone dash separates.
  for (const [, piece, label] of text.matchAll(PIECE)) {
    if (TILE_OF.has(piece)) {
      singleTiles += piece;
      continue;
    }
    yield* rowsOfSingleTiles();
    singleTiles = "";
    yield* unglued({ text: piece, labelled: Boolean(label) }, length);
  }
  yield* rowsOfSingleTiles();
}

// A guess may touch its colours, as in crane01002.
function unglued(piece, length) {
  if (startsWithSquare(piece)) return gridRows(piece.text, length);
  const signs = [...piece.text];
  const [guess, tiles] = [signs.slice(0, -length).join("").replace(/-$/, ""), signs.slice(-length).join("")];
  const glued = isFeedback(tiles) && !isFeedback(guess) && lengthOf(normalise(guess)) === length;
  return glued ? [{ text: guess, labelled: true }, { text: tiles }] : [piece];
}

// A one-line text box runs the rows of a pasted grid together.
function gridRows(tiles, length) {
  if (lengthOf(tiles) % length) return [{ text: tiles }];
  return (tiles.match(new RegExp(`.{${length}}`, "gu")) ?? []).map((text) => ({ text }));
}

function mayBeGuess({ text, labelled }, length) {
  return !isFeedback(text) || (isLetters(text) && (labelled || length <= LONGEST_WORD_OF_TILES));
}

// Why no layout fits: a malformed word or feedback if there is one, or else the row that lacks a half.
function firstFault(tokens, length) {
  const kinds = likelyKinds(tokens);
  const seen = { w: 0, c: 0 };
  tokens.forEach(({ text }, place) => {
    const parse = kinds[place] === "w" ? parseWord : parseFeedback;
    inRow(++seen[kinds[place]], () => parse(text, length));
  });
  const words = tokens.filter((_, place) => kinds[place] === "w").map(({ text }) => normalise(text));
  if (!words.length)
    return new Refusal(
      "Row 1 has colours but no word. Add the words that you played: " +
        "as guess:colours, or after the grid, one a line.",
      "words_needed",
    );
  const apart = /^(w+c+|c+w+)$/.test(kinds) && seen.w !== seen.c;
  const complete = apart ? Math.min(seen.w, seen.c) : kinds.match(/^(wc)*/)[0].length / 2;
  if (apart ? complete === seen.w : kinds[2 * complete] !== "w")
    return new Refusal(
      `Row ${complete + 1} has colours but no word. Give one word for each row.`,
      "words_needed",
    );
  const example = `${words[complete]}:${"bybbg".repeat(2).slice(0, length)}`;
  return new Refusal(`Row ${complete + 1}: ${words[complete]} has no colours. Write it like ${example}.`);
}

// What each token was meant to be: w for a word, c for colours.
function likelyKinds(tokens) {
  const typed = !tokens.some(startsWithSquare);
  return tokens.reduce((kinds, token, place) => {
    const mostlyTiles = 2 * [...token.text].filter((tile) => TILE_OF.has(tile)).length > lengthOf(token.text);
    const afterItsWord = kinds.endsWith("w") && (tokens[place - 1].labelled || (typed && mostlyTiles));
    return kinds + (!isLabelledWord(token) && (isFeedback(token.text) || afterItsWord) ? "c" : "w");
  }, "");
}

const isLetters = (text) => /^\p{L}+$/u.test(text);
const isLabelledWord = ({ text, labelled }) => labelled && isLetters(text);
const startsWithSquare = ({ text }) => [...SQUARES].some((square) => text.startsWith(square));
