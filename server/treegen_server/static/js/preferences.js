// What this browser remembers: the look, the switches and the past answers. All of its tabs share them.

const STORAGE_KEY = "treegen"; // first-paint.js reads it too.
const THEMES = ["light", "dark"];

/** Changes that the browser would not store, which last for this visit only. */
let unsaved = {};

export function readPreferences() {
  const { theme, contrast, hard, hints, used, column } = { ...stored(), ...unsaved };
  return {
    theme: THEMES.includes(theme) ? theme : "system",
    contrast: typeof contrast === "boolean" ? contrast : matchMedia("(prefers-contrast: more)").matches,
    hard: hard === true,
    hints: hints === true,
    used: typeof used === "string" ? used : "",
    column: typeof column === "string" ? column : "",
    saved: Object.keys(unsaved).length === 0,
  };
}

/** Writes `changes` over what is stored now, so that what another tab saved is kept. */
export function savePreferences(changes) {
  unsaved = { ...unsaved, ...changes };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...stored(), ...unsaved }));
    unsaved = {};
  } catch {
    // Storage is forbidden or full. Settings says so.
  }
}

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY));
  } catch {
    return null;
  }
}
