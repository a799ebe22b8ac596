// The part of the state that is kept in the URL, and how it is spelt there.

const DEFAULTS = {
  view: "play",
  tree: "", // The player's choice; by default the store's daily tree.
  mode: "", // "hard" for a game that was shared with a star.
  boards: "", // How many, if Play has several.
  history: "",
  ban: "",
  refused: "", // The turn of each ban made in this game, for Undo.
  hint: "", // How many have been asked for on this turn.
  guesses: "", // With `answer`, a game typed into Review.
  answer: "",
  explored: "", // The tree that Explore shows, if Compare led to it.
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

/** The changes that put a game on the board, and leave only the bans of the one before. */
export const gameOf = (rows, mode = "") => ({
  boards: "",
  history: writeRows(rows),
  mode,
  refused: "",
  hint: "",
  guesses: "",
  answer: "",
  find: "",
  open: "",
});

/** On several boards a row's `feedback` has a part for each, as in bbbbb//gybbb. The backend lists the parts. */
export const writeRows = (rows) =>
  rows.map(({ guess, feedback, feedbacks }) => `${guess}:${feedback ?? feedbacks.join("/")}`).join(",");

/** The rows that `writeRows` wrote, or null for any other text, which is the backend's to read. */
export function readRows(text, length, boards, isWord) {
  const part = boards > 1 ? `(?:[byg]{${length}})?` : `[byg]{${length}}`;
  const pattern = new RegExp(`^(?<guess>.+):(?<feedback>${Array(boards).fill(part).join("/")})$`);
  const rows = (text ? text.split(",") : []).map((row) => pattern.exec(row)?.groups);
  return rows.every((row) => row && isWord(row.guess)) ? rows : null;
}

export const isWon = (rows) => /^g+$/.test(rows.at(-1)?.feedback ?? "");
