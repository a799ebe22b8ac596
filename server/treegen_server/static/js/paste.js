// The dialog that takes a whole game as text. The server reads it.

import { current, go, writeRows } from "./address.js";
import { Newest } from "./api.js";
import { byId } from "./dom.js";

/** Returns a function that opens the dialog and, if it is given text, tries to load that. */
export function setUpPaste(treeAfterText) {
  const [dialog, form, text] = ["paste", "paste-form", "paste-text"].map(byId);
  const questions = new Newest();

  function onReply(advice) {
    const tree = treeAfterText(current().tree, advice.tree);
    dialog.close();
    go({ view: "play", history: writeRows(advice.rows), ban: "", answer: "", guesses: "", tree });
  }

  function onError({ code, message }) {
    if (code === "words_needed") {
      // Not a mistake: the game shares a result without its words. Make ready for typing them.
      say({ note: message });
      text.value = `${text.value.trimEnd()}\n`;
      text.scrollTop = text.scrollHeight;
    } else {
      say({ problem: message });
    }
    text.focus();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    questions.ask("next", { history: text.value }, { onReply, onError, onWait: (note) => say({ note }) });
  });
  byId("close-paste").addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => questions.cancel());

  return (pasted = "") => {
    text.value = pasted;
    say({});
    dialog.showModal();
    if (pasted) form.requestSubmit();
  };
}

function say({ note = "", problem = "" }) {
  byId("paste-note").textContent = note;
  byId("paste-problem").textContent = problem;
}
