// The Settings dialog. Each change is saved as it is made, without waiting for the backend.

import { byId, fill, setValue } from "../dom.js";
import { tiling } from "../letters.js";
import { addPast, readPast, writePast } from "../past.js";
import { prefer, state, update } from "../state.js";
import { asSentence, counted, sentences } from "../text.js";
import { dialogNamed } from "./parts.js";

const [theme, contrast, used, clear, file] = ["theme", "contrast", "used", "clear-used", "used-file"].map(
  byId,
);
const column = byId("column");
const drawDialog = dialogNamed("settings");

byId("open-settings").addEventListener("click", () => {
  update({ dialog: "settings", ...(!canUndo() && { formerPast: state.preferences.used }) });
});
theme.addEventListener("input", () => prefer({ theme: theme.value }));
contrast.addEventListener("input", () => prefer({ contrast: contrast.checked }));
used.addEventListener("input", () => {
  // Text from a phone's keyboard comes all at once, but with an event for each of its lines.
  if (used.value !== state.preferences.used) prefer({ used: used.value });
});
column.addEventListener("input", () => prefer({ column: column.value }));
clear.addEventListener("click", () =>
  canUndo()
    ? prefer({ used: state.formerPast })
    : prefer({ used: "" }, { formerPast: state.preferences.used }),
);
byId("save-used").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([writePast(readPast().days)], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: "past-answers.txt" }).click();
});
byId("load-used").addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  addPast((await file.files[0].text()).replace(/\r\n?/g, "\n"));
  file.value = "";
});

function canUndo() {
  const { formerPast, preferences } = state;
  return (
    formerPast !== "" && formerPast !== preferences.used && (!preferences.used || readPast().fault !== "")
  );
}

export function drawSettings() {
  if (!drawDialog()) return;
  const { preferences, catalogue } = state;
  const { days, notes, fault, hasColumns, obstacle } = readPast();
  setValue(theme, preferences.theme);
  contrast.checked = preferences.contrast;
  setValue(used, preferences.used);
  setValue(column, preferences.column);
  column.parentElement.hidden = !hasColumns;
  used.ariaInvalid = fault !== "";
  const found = `${counted(days.size, "word")} of ${catalogue.game.length} ${tiling().unit}s.`;
  fill(byId("used-count"), obstacle ? (obstacle.error?.message ?? "Reading…") : found);
  fill(byId("used-notes"), sentences(...notes.map(asSentence)) || null);
  fill(clear, canUndo() ? "Bring the list back" : "Clear the list");
  clear.disabled = preferences.used === "" && !canUndo();
  byId("save-used").disabled = days.size === 0;
  const problem = sentences(
    asSentence(fault),
    !preferences.saved && "This browser would not store the settings, so they last for this visit only.",
  );
  fill(byId("settings-problem"), problem || null);
}
