// The part of the state that is kept in the URL, and how it is spelt there.

const DEFAULTS = {
  view: "play",
  tree: "", // The player's choice; by default the store's daily tree.
  mode: "", // "hard" for a game that was shared with a star.
  boards: "", // How many, if Play has several.
  history: "",
  ban: "",
  guesses: "", // With `answer`, a game typed into Review.
  answer: "",
  find: "", // The word whose path Explore shows.
  open: "", // Explore's open branches, where they are not just that path or the board's.
  more: "", // The lists that are shown in full.
};

export function readAddress() {
  const query = new URLSearchParams(location.search);
  return Object.fromEntries(
    Object.entries(DEFAULTS).map(([key, fallback]) => [key, query.get(key) ?? fallback]),
  );
}

export function urlOf(address) {
  const entries = Object.entries(address).filter(([key, value]) => value !== DEFAULTS[key]);
  const query = String(new URLSearchParams(entries)).replace(/%3A|%2C|%2F/g, decodeURIComponent);
  return query ? `${location.pathname}?${query}` : location.pathname;
}

/** The changes that put a game on the board, and leave nothing of the one before. */
export const gameOf = (rows, mode = "") => ({
  boards: "",
  history: writeRows(rows),
  mode,
  ban: "",
  guesses: "",
  answer: "",
  find: "",
  open: "",
});

export const writeRows = (rows) => rows.map(({ guess, feedback }) => `${guess}:${feedback}`).join(",");

/** The rows that `writeRows` wrote, or null for any other text, which is the backend's to read. */
export function readRows(text, length, isWord) {
  const rows = readBoardsRows(text, 1, isWord)?.map(({ guess, feedbacks: [feedback] }) => ({
    guess,
    feedback,
  }));
  return rows?.every(({ feedback }) => feedback.length === length) ? rows : null;
}

export const writeBoardsRows = (rows) =>
  writeRows(rows.map(({ guess, feedbacks }) => ({ guess, feedback: feedbacks.join("/") })));

/** As `readRows`, with a feedback for each board. */
export function readBoardsRows(text, boards, isWord) {
  const rows = (text ? text.split(",") : []).map((row) => {
    const [, guess = "", colours = ""] = /^(.+):([byg/]+)$/.exec(row) ?? [];
    return { guess, feedbacks: colours.split("/") };
  });
  return rows.every(({ guess, feedbacks }) => feedbacks.length === boards && isWord(guess)) ? rows : null;
}

export const isWon = (rows) => /^g+$/.test(rows.at(-1)?.feedback ?? "");
