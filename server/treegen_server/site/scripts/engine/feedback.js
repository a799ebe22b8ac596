// The plain scorer. A row is {guess, feedback}, with g, y or b for each tile.

export const TILES = "byg";

/** The rules of spelling. A site has one game, and its store sets them once. */
export let tiling;
export const useTiling = (rules) => (tiling = rules);

export const tilesOf = (word) => [...tiling.tiles(word)];

export const score = (guess, answer) => tiling.score(guess, answer);

/** The words that would have given every row its feedback. */
export function fitting(words, rows) {
  return rows.reduce((left, { guess, feedback }) => {
    // Coloured letters are in every word that fits, and testing for them is far quicker than scoring.
    const coloured = tilesOf(guess).filter((_, place) => feedback[place] !== "b");
    const absent = tilesOf(guess).filter((letter) => !coloured.includes(letter));
    return left.filter(
      (word) =>
        coloured.every((letter) => tiling.tiles(word).includes(letter)) &&
        !absent.some((letter) => tiling.tiles(word).includes(letter)) &&
        score(guess, word) === feedback,
    );
  }, words);
}

/** `words`, by the feedback that each gives on `guess`. */
export const partsAfter = (guess, words) => Map.groupBy(words, (word) => score(guess, word));

export const isWin = (feedback) => !/[by]/.test(feedback);

export const written = ({ guess, feedback }) => `${guess}:${feedback}`;

/** A pattern is a feedback as a number in base 3, first tile highest. */
export function decode(pattern, length) {
  return pattern
    .toString(3)
    .padStart(length, "0")
    .replace(/\d/g, (digit) => TILES[digit]);
}
