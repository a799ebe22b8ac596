// The Settings dialog. Each change is saved as it is made.

import { byId, fill, setValue } from "../dom.js";
import { tiling } from "../letters.js";
import { readPast } from "../past.js";
import { prefer, state, update } from "../state.js";
import { asSentence, counted, sentences } from "../text.js";
import { dialogNamed } from "./parts.js";

const [theme, contrast, used, clear] = ["theme", "contrast", "used", "clear-used"].map(byId);
const drawDialog = dialogNamed("settings");

byId("open-settings").addEventListener("click", () =>
  update({ dialog: "settings", pastDraft: null, clearedPast: "" }),
);
theme.addEventListener("input", () => prefer({ theme: theme.value }));
contrast.addEventListener("input", () => prefer({ contrast: contrast.checked }));
used.addEventListener("input", () => {
  // Text from a phone's keyboard comes all at once, but with an event for each of its lines.
  if (used.value === (state.pastDraft ?? state.preferences.used)) return;
  update({ pastDraft: used.value });
});
clear.addEventListener("click", () => {
  const [list, clearedPast] = canUndo() ? [state.clearedPast, ""] : ["", state.preferences.used];
  prefer({ used: list }, { clearedPast, pastDraft: null });
});

const canUndo = () => state.clearedPast !== "" && state.preferences.used === "" && state.pastDraft === null;

export function drawSettings() {
  if (!drawDialog()) return;
  const { preferences, pastDraft, catalogue } = state;
  const text = pastDraft ?? preferences.used;
  const { words, notes, fault, obstacle } = readPast(text);
  setValue(theme, preferences.theme);
  contrast.checked = preferences.contrast;
  setValue(used, text);
  used.ariaInvalid = fault !== "";
  const found = `${counted(words.length, "word")} of ${catalogue.game.length} ${tiling().unit}s.`;
  fill(byId("used-count"), obstacle ? (obstacle.error?.message ?? "Reading…") : found);
  fill(byId("used-notes"), sentences(...notes.map(asSentence)) || null);
  fill(clear, canUndo() ? "Bring the list back" : "Clear the list");
  clear.disabled = text === "" && !canUndo();
  const problem = sentences(
    asSentence(fault),
    fault && pastDraft !== null && "It is not saved: the list stays as it was until you change this one.",
    !preferences.saved && "This browser would not store the settings, so they last for this visit only.",
  );
  fill(byId("settings-problem"), problem || null);
}
