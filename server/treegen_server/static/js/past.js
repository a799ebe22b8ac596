// The player's past answers. The backend finds them in the saved text, as the command line does in a file.

import { withPlainI } from "./letters.js";
import { ask } from "./replies.js";
import { prefer, state } from "./state.js";
import { whole } from "./text.js";

// The server's limit on a list, and its limit on a body less room for the days and the game.
const MAX_WORDS = 5000;
const MAX_BYTES = 100_000;
const NONE = { words: [], days: {}, notes: [], fault: "" };

/** A text's `words` and `notes`, and the `fault` that bars their use. Until those are known, the `obstacle`. */
export function readPast(text) {
  if (text.trim() === "") return NONE;
  const outcome = ask({ route: "words", body: { text: withPlainI(text) } });
  const { reply, error } = outcome;
  if (reply) return { ...reply, fault: excessOf(reply.words) };
  return error && !error.passing ? { ...NONE, fault: error.message } : { ...NONE, obstacle: outcome };
}

/** The past answers that advice and reviews are asked with. */
export function pastAnswers() {
  const { words, fault } = readPast(state.preferences.used);
  return fault ? [] : words;
}

/** As `ask`, with the past answers, once they are known. */
export function askWithPast(route, body) {
  const { days, obstacle } = readPast(state.preferences.used);
  const words = pastAnswers();
  const dated = words.some((word) => Object.hasOwn(days, word));
  const used = dated ? { ...Object.fromEntries(words.map((word) => [word, null])), ...days } : words;
  return obstacle ?? ask({ route, body: { ...body, used } });
}

/** Save the list being typed, unless it proves unusable. One that cannot be read just now is saved too. */
export function savePastDraft() {
  if (state.pastDraft === null) return;
  const { fault, obstacle } = readPast(state.pastDraft);
  if (!fault && !obstacle?.loading) prefer({ used: state.pastDraft }, { pastDraft: null });
}

function excessOf(words) {
  const { size } = new Blob([JSON.stringify(words)]);
  if (words.length > MAX_WORDS)
    return `That is ${whole(words.length)} words, and the limit is ${whole(MAX_WORDS)}.`;
  return size > MAX_BYTES ? `That is ${whole(size)} bytes, and the limit is ${whole(MAX_BYTES)}.` : "";
}
