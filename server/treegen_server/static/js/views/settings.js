// The Settings dialog. Each change is saved as it is made.

import { byId, fill, setValue } from "../dom.js";
import { readPast } from "../past.js";
import { prefer, state, update } from "../state.js";
import { counted, sentences } from "../text.js";
import { colourName, dialogNamed } from "./parts.js";

const [theme, contrast, used, clear] = ["theme", "contrast", "used", "clear-used"].map(byId);
const drawDialog = dialogNamed("settings");

byId("open-settings").addEventListener("click", () =>
  update({ dialog: "settings", refusedPast: null, clearedPast: "" }),
);
theme.addEventListener("input", () => prefer({ theme: theme.value }));
contrast.addEventListener("input", () => prefer({ contrast: contrast.checked }));
used.addEventListener("input", () => {
  // Text from a phone's keyboard comes all at once, but with an event for each of its lines.
  if (used.value === (state.refusedPast ?? state.preferences.used)) return;
  if (readPast(used.value).excess) update({ refusedPast: used.value });
  else prefer({ used: used.value }, { refusedPast: null });
});
clear.addEventListener("click", () => {
  const [list, clearedPast] = canUndo() ? [state.clearedPast, ""] : ["", state.preferences.used];
  prefer({ used: list }, { clearedPast, refusedPast: null });
});

const canUndo = () => state.clearedPast !== "" && state.preferences.used === "" && state.refusedPast === null;

export function drawSettings() {
  if (!drawDialog()) return;
  const { preferences, refusedPast, catalogue } = state;
  const text = refusedPast ?? preferences.used;
  const { words, excess } = readPast(text);
  setValue(theme, preferences.theme);
  contrast.checked = preferences.contrast;
  setValue(used, text);
  used.ariaInvalid = excess !== "";
  fill(byId("used-count"), `${counted(words.length, "word")} of ${catalogue.game.length} letters.`);
  fill(clear, canUndo() ? "Bring the list back" : "Clear the list");
  clear.disabled = text === "" && !canUndo();
  const problem = sentences(
    excess && `That is ${excess}.`,
    refusedPast !== null && "It is not saved: the list stays as it was until you shorten this one.",
    !preferences.saved && "This browser would not store the settings, so they last for this visit only.",
  );
  fill(byId("settings-problem"), problem || null);
  fill(byId("colour-keys"), `Colour a tile ${colourName("g")}, ${colourName("y")} or ${colourName("b")}`);
}
