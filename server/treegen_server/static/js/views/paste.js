// The dialog that takes a whole game as text, for Play and for Review. The backend reads it.

import { gameOf } from "../address.js";
import { askToRead, modeOf } from "../catalogue.js";
import { byId, fill, onSubmit, setValue } from "../dom.js";
import { tiling } from "../letters.js";
import { BLANK, go, state, update } from "../state.js";
import { dialogNamed, drawProgress } from "./parts.js";

const LINES_OR_HEADER = /\S\s*\n\s*\S|\s[\dX]\/\d+(?![\d+\-/=]|\*\d)/;
const COLOURS = /[:=\d⬛⬜🟨🟩🟦🟧🟥🟪🟡🟢⚫⚪]|\b[gyb]{5,}\b/iu;

const box = byId("paste-text");
const drawDialog = dialogNamed("paste");

/** Whether text is more than a list of words. */
export const hasColours = (text) =>
  COLOURS.test([...text].filter((sign) => !tiling().symbols.includes(sign)).join(""));

/** Open the dialog and, if there is text, try to load that. */
export const openPaste = (text = "") =>
  update({ dialog: "paste", paste: { ...BLANK.paste, text, sent: text !== "" } });

for (const button of document.querySelectorAll(".open-paste"))
  button.addEventListener("click", () => openPaste());
box.addEventListener("input", () => update({ paste: { ...state.paste, text: box.value, sent: false } }));
onSubmit("paste-form", () => {
  box.focus();
  openPaste(box.value);
});
addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  const welcome = !state.dialog && !(byId("play").hidden && byId("review").hidden);
  const isListOfGuesses = welcome && event.target === byId("review-guesses") && !hasColours(text);
  if (!welcome || isListOfGuesses || !LINES_OR_HEADER.test(text)) return;
  event.preventDefault();
  openPaste(text);
});

export function drawPaste() {
  const outcome = state.dialog === "paste" && state.paste.sent ? askToRead(state.paste.text) : {};
  if (outcome.reply) {
    const { rows, notes, answer = "" } = outcome.reply;
    const notice = notes.find((note) => note.startsWith("The header says")) ?? ""; // The board forgets the header.
    go({ ...gameOf(rows, modeOf(outcome.reply)), answer }, { also: { ...BLANK, dialog: null, notice } });
  }
  // Not a mistake: the game shares a result without its words. Make ready for typing them.
  const needsWords = outcome.error?.code === "words_needed";
  if (needsWords) {
    update({
      paste: { text: `${state.paste.text.trimEnd()}\n`, sent: false, prompt: outcome.error.message },
    });
  }
  if (!drawDialog()) return;
  setValue(box, state.paste.text);
  if (needsWords) box.scrollTop = box.scrollHeight;
  fill(byId("paste-note"), state.paste.prompt || null);
  drawProgress("paste", needsWords ? {} : outcome, "Reading the game…");
}
