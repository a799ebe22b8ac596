// The replies that the page is drawn from. A view asks its questions anew each time that it is drawn, and gets
// only the reply to that very question, from the present store. So a reply to an older state is never shown.

import { askHealth, pause, request } from "./api.js";
import { update } from "./state.js";

const SPARE_REPLIES = 100;
const WATCH_MS = 2000;

export const LOADING = { loading: true };

/** By question, the least recently asked first: its outcome, and the means to drop it. */
const entries = new Map();
let wanted = new Map();
let checksum = null;

/** What has come of a question so far: `{ loading, waiting }`, `{ reply }` or `{ error }`. */
export function ask(question) {
  const key = JSON.stringify(question);
  wanted.set(key, question);
  return entries.get(key)?.outcome ?? LOADING;
}

/** Run `draw`, send the new questions that it asked, and drop the rest. Returns whether any is unanswered. */
export function askingIn(draw) {
  wanted = new Map();
  draw();
  const unwanted = [...entries.keys()].filter((key) => !wanted.has(key));
  unwanted.reverse().forEach((key, age) => {
    if (age >= SPARE_REPLIES || !entries.get(key).outcome.reply) drop(key);
  });
  for (const [key, question] of wanted) {
    const entry = entries.get(key) ?? start(question);
    entries.delete(key);
    entries.set(key, entry);
  }
  return [...wanted.keys()].some((key) => entries.get(key).outcome.loading);
}

/** Ask again whatever failed with an error that `chosen` picks. */
export function retry(chosen = (error) => error.passing) {
  const failed = [...entries].filter(([, { outcome }]) => outcome.error && chosen(outcome.error));
  for (const [key] of failed) drop(key);
  if (failed.length) update();
}

/** While the page is in sight, notice a changed store, and a server that has come back. */
export async function watchServer() {
  for (;;) {
    await pause(WATCH_MS);
    const { reply } = document.hidden ? {} : await askHealth();
    if (reply && isSameStore(reply.checksum)) retry((error) => error.code === "unreachable");
  }
}

function start(question) {
  const entry = { outcome: LOADING, controller: new AbortController() };
  const { signal } = entry.controller;
  const report = (outcome) => {
    if (signal.aborted) return;
    entry.outcome = outcome;
    update();
  };
  const finish = (outcome) => !signal.aborted && isSameStore(outcome.checksum) && report(outcome);
  request(question, signal, (waiting) => report({ ...LOADING, waiting })).then(finish);
  return entry;
}

/** On word of another store, all that was known is dropped, and so is asked again. */
function isSameStore(latest) {
  checksum ??= latest;
  if (!latest || latest === checksum) return true;
  checksum = latest;
  for (const key of [...entries.keys()]) drop(key);
  update();
  return false;
}

function drop(key) {
  entries.get(key).controller.abort();
  entries.delete(key);
}
