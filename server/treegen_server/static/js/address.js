// The part of the state that is kept in the URL, and how it is spelt there.

const DEFAULTS = {
  view: "play",
  tree: "", // The player's choice; by default the store's daily tree.
  mode: "", // "hard" for a game that was shared with a star.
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
  const query = String(new URLSearchParams(entries)).replaceAll("%3A", ":").replaceAll("%2C", ",");
  return query ? `${location.pathname}?${query}` : location.pathname;
}

/** The changes that put a game on the board, and leave nothing of the one before. */
export const gameOf = (rows, mode = "") => ({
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
export function readRows(text, length) {
  const pattern = new RegExp(`^([\\p{Ll}\\p{Lm}\\p{Lo}\\p{M}]{${length}}):([byg]{${length}})$`, "u");
  const matches = text ? text.split(",").map((row) => pattern.exec(row)) : [];
  return matches.includes(null) ? null : matches.map(([, guess, feedback]) => ({ guess, feedback }));
}

export const isWon = (rows) => /^g+$/.test(rows.at(-1)?.feedback ?? "");
