// The page's one state. Views read it and keep no copy; it changes only here, and each change draws the page.

import { readAddress, urlOf } from "./address.js";
import { readPreferences, savePreferences } from "./preferences.js";

/** What is being typed, and is not yet part of the address. */
export const BLANK = {
  /** The box's `text`, the `word` and each board's `colours` so far, and the `turn` of a row being corrected. */
  draft: { text: "", word: "", colours: {}, turn: null, sent: null },
  paste: { text: "", sent: false, prompt: "" },
  reviewForm: null,
  search: null,
};

/** A field of the address, or a draft, is emptied when a field that it belongs to changes, and only then. */
const BELONGS_TO = {
  guesses: ["history"],
  answer: ["history"],
  find: ["history"],
  hint: ["history", "boards"],
  explored: ["tree", "view"],
  open: ["history", "tree", "mode", "find", "explored"],
  more: ["history", "tree", "mode", "view"],
  draft: ["history", "boards"],
  reviewForm: ["history", "guesses", "answer"],
  search: ["find"],
};

export const state = {
  address: readAddress(),
  preferences: readPreferences(),
  /** The store's game and trees, once they are known. */
  catalogue: null,
  /** What the page did by itself, and why. */
  notice: "",
  /** The id of the open dialog. */
  dialog: null,
  /** The past answers as they were, in case the list is cleared or spoilt. */
  formerPast: "",
  ...BLANK,
};

let draw;
let drawing = false;
let changed = false;

export function startDrawing(drawPage) {
  draw = drawPage;
  addEventListener("popstate", () => arrive(readAddress(), { notice: "", dialog: null }));
  // Another tab may change the preferences, even while this one is asleep.
  for (const name of ["storage", "pageshow", "focus"])
    addEventListener(name, () => update({ preferences: readPreferences() }));
  update();
}

/** Change the state and draw it. A change made while drawing is drawn straight after. */
export function update(changes = {}) {
  Object.assign(state, changes);
  changed = true;
  if (drawing) return;
  drawing = true;
  try {
    while (changed) {
      changed = false;
      draw();
    }
  } finally {
    drawing = false;
  }
}

/** Move to a new address, with `also` as for `update`. A move with `replace` is no step for the back button. */
export function go(changes, { replace = false, also = {} } = {}) {
  const address = addressWith(changes);
  const url = urlOf(address);
  const stays = url === location.pathname + location.search;
  history[replace || stays ? "replaceState" : "pushState"](null, "", url);
  arrive(address, { ...(!replace && { notice: "" }), ...also });
}

/** The attributes of a link that goes without loading the page again. */
export const linkTo = (changes) => ({
  href: urlOf(addressWith(changes)),
  onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes);
    scrollTo(0, 0); // Only now, so that the back button finds the place that was left.
  },
});

export function prefer(changes, also = {}) {
  savePreferences(changes);
  update({ preferences: readPreferences(), ...also });
}

function addressWith(changes) {
  const emptied = outdatedBy({ ...state.address, ...changes }).filter((key) => key in state.address);
  const address = { ...state.address, ...Object.fromEntries(emptied.map((key) => [key, ""])), ...changes };
  // Whoever is sent the address of a hard game may not have the switch on.
  const isHard = state.preferences.hard && state.catalogue?.hardTree && !address.tree && !address.boards;
  return isHard && address.history ? { ...address, mode: "hard" } : address;
}

function arrive(address, also) {
  const drafts = outdatedBy(address).filter((key) => key in BLANK);
  update({ address, ...Object.fromEntries(drafts.map((key) => [key, BLANK[key]])), ...also });
}

function outdatedBy(address) {
  const differs = (field) => address[field] !== state.address[field];
  return Object.keys(BELONGS_TO).filter((key) => BELONGS_TO[key].some(differs));
}
