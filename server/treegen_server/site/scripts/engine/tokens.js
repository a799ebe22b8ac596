// Typed rows: cut them into guesses and feedbacks, and pair those up or say which row is at fault.
// A token is {text, labelled}: a word that a colon or an equals sign follows is labelled as a guess.

import { isColour, isFeedback, lengthOf, parseFeedback, piecePattern, SQUARES } from "./colours.js";
import { Refusal } from "./errors.js";
import { tiling, written } from "./feedback.js";
import { inRow, parseRow, parseWord, sizeOf } from "./spelling.js";

// Some short words are spelled with tiles alone: by, byg, bygg. No longer one is.
const LONGEST_WORD_OF_TILES = 4;

export function* tokensOf(text, length) {
  let singleTiles = "";
  const rowsOfSingleTiles = () => (singleTiles === "-" ? [] : asTokens(singleTiles, length)); // A lone dash separates.
  for (const [, piece, label] of text.matchAll(piecePattern(tiling.signs))) {
    if (isColour(piece)) {
      singleTiles += piece;
      continue;
    }
    yield* rowsOfSingleTiles();
    singleTiles = "";
    yield* unglued({ text: piece, labelled: Boolean(label) && sizeOf(piece) > 0 }, length);
  }
  yield* rowsOfSingleTiles();
}

/** Whether some colours are not squares, so that a reader of grids would lose their row. */
export function hasTypedColours(tokens, length) {
  const sketch = (token) => {
    const { text, labelled } = token;
    if (startsWithSquare(token)) return "squares";
    if (labelled || !isFeedback(text) || Math.abs(lengthOf(text) - length) > 1)
      return sizeOf(text) !== length ? "other" : labelled ? "label" : "word";
    return /^\d+$/.test(text) ? "digits" : "letters";
  };
  // Digits after a row and its word are a count of the words left.
  return /(?<!squares )word digits|(word|label) letters|label digits/.test(tokens.map(sketch).join(" "));
}

/** The rows of the first layout that fits, and notes: words beside, above or below their colours. */
export function pairUp(tokens, game) {
  const half = Math.floor(tokens.length / 2);
  const [even, odd] = [0, 1].map((parity) => tokens.filter((_, place) => place % 2 === parity));
  const [above, below] = [tokens.slice(0, half), tokens.slice(half)];
  const layouts = [[even, odd]];
  if (!tokens.some(({ labelled }) => labelled)) layouts.push([odd, even], [above, below], [below, above]);
  const fits = ([guesses, colours]) =>
    guesses.length === colours.length &&
    guesses.every((token, turn) => mayBeGuess(token, game.length) && isFeedback(colours[turn].text));
  if (!layouts.some(fits)) throw firstFault(tokens, game);
  const [words, tiles] = layouts.find(fits).map((side) => side.map(({ text }) => text));
  const rows = words.map((word, turn) => parseRow(turn + 1, word, tiles[turn], game));
  return { rows, notes: rows.flatMap((row, turn) => otherNotation(words[turn], tiles[turn], row)) };
}

// A one-line text box runs the rows of a pasted grid together.
export function gridRows(tiles, length) {
  return lengthOf(tiles) % length ? [tiles] : (tiles.match(new RegExp(`.{${length}}`, "gu")) ?? []);
}

export function lacksWord(row, anyGiven = true) {
  const remedy = anyGiven
    ? "Give one word for each row."
    : "Add the words that you played: as guess:colours, or after the grid, one a line.";
  return new Refusal(`Row ${row} has colours but no word. ${remedy}`, "words_needed");
}

export function lacksColours(row, word, length) {
  const example = "bybbg".repeat(2).slice(0, length);
  return new Refusal(`Row ${row}: ${word} has no colours. Write it like ${word}:${example}.`);
}

const asTokens = (tiles, length) => gridRows(tiles, length).map((text) => ({ text }));

// A guess may touch its colours, as in crane01002.
function unglued(piece, length) {
  if (startsWithSquare(piece)) return asTokens(piece.text, length);
  const signs = [...piece.text];
  const [guess, tiles] = [signs.slice(0, -length).join("").replace(/-$/, ""), signs.slice(-length).join("")];
  const glued = isFeedback(tiles) && !isFeedback(guess) && sizeOf(guess) === length;
  return glued ? [{ text: guess, labelled: true }, { text: tiles }] : [piece];
}

function mayBeGuess({ text, labelled }, length) {
  return !isFeedback(text) || (/^\p{L}+$/u.test(text) && (labelled || length <= LONGEST_WORD_OF_TILES));
}

// Some solvers write a green letter as itself, between dots.
function otherNotation(guess, colours, row) {
  const [signs, letters] = [[...colours.toLowerCase()], [...guess.toLowerCase()]];
  const shown = signs.filter((sign, place) => place < letters.length && !"._-".includes(sign));
  const own = signs.filter((sign, place) => sign === letters[place] && !"._-".includes(sign));
  if (own.length < shown.length || shown.length === signs.length || own.every((sign) => sign === "g"))
    return [];
  return (
    `${guess}=${colours} is read as ${written(row)}, with y for yellow and b or x for grey. In some ` +
    "solvers' notation a letter stands for itself, in green: if you meant that, write g for it."
  );
}

// Why no layout fits: a malformed word or feedback, or else the row that lacks a half.
function firstFault(tokens, game) {
  const kinds = likelyKinds(tokens);
  const seen = { w: [], c: [] };
  tokens.forEach(({ text }, place) => {
    const kind = kinds[place];
    const parse = () => (kind === "w" ? parseWord(text, game) : parseFeedback(text, game.length));
    seen[kind].push(inRow(seen[kind].length + 1, parse));
  });
  const { w: words, c: colours } = seen;
  if (!words.length) return lacksWord(1, false);
  const apart = /^(w+c+|c+w+)$/.test(kinds) && words.length !== colours.length;
  const complete = apart ? Math.min(words.length, colours.length) : kinds.match(/^(wc)*/)[0].length / 2;
  const hasWord = apart ? complete < words.length : kinds[2 * complete] === "w";
  return hasWord ? lacksColours(complete + 1, words[complete], game.length) : lacksWord(complete + 1);
}

// What each token was meant to be: w for a word, c for colours.
function likelyKinds(tokens) {
  const typed = !tokens.some(startsWithSquare);
  return tokens.reduce((kinds, token, place) => {
    const mostlyTiles = 2 * [...token.text].filter(isColour).length > lengthOf(token.text);
    const afterItsWord = kinds.endsWith("w") && (tokens[place - 1].labelled || (typed && mostlyTiles));
    return kinds + (!token.labelled && (isFeedback(token.text) || afterItsWord) ? "c" : "w");
  }, "");
}

const startsWithSquare = ({ text }) => [...SQUARES].some((square) => text.startsWith(square));
