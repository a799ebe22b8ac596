// What surrounds every view: the look, the tabs, the choice of tree, the switches, notices and the footer.

import { hasServer } from "../backend.js";
import { currentTree } from "../catalogue.js";
import { button, byId, element, fill, setValue } from "../dom.js";
import { readPast } from "../past.js";
import { go, linkTo, prefer, state, update } from "../state.js";
import { asSentence, counted, sentences } from "../text.js";
import { drawProgress } from "./parts.js";

byId("tree").addEventListener("change", ({ target: { value } }) => {
  go({ tree: value, mode: "", explored: "" });
  prefer({ hard: isHard(currentTree()) });
});
byId("hard").addEventListener("change", ({ target }) => {
  prefer({ hard: target.checked });
  go({ tree: "", mode: "", explored: "" });
});
byId("hints").addEventListener("change", ({ target }) => prefer({ hints: target.checked }));
byId("boards").hidden = byId("api-document").hidden = !hasServer;
byId("credits").hidden = hasServer;

/** `obstacle` is the outcome that keeps the store from being known. No view is shown meanwhile. */
export function drawFrame(views, obstacle) {
  const { address, preferences, notice } = state;
  document.documentElement.dataset.theme = preferences.theme;
  document.documentElement.classList.toggle("contrast", preferences.contrast);
  document.title = `${views.get(address.view).title} · treegen`;
  const tab = ([view, { title }]) =>
    element("a", { ...linkTo({ view }), "aria-current": view === address.view && "page" }, title);
  fill(byId("tabs"), [...views].map(tab));
  for (const name of views.keys()) byId(name).hidden = Boolean(obstacle) || name !== address.view;
  for (const id of ["tree", "hard", "open-settings"]) byId(id).disabled = Boolean(obstacle);
  byId("hints").checked = preferences.hints;
  drawProgress("page", obstacle ?? {}, "Loading the trees…");
  const dismiss = button({ onclick: () => update({ notice: "" }) }, "Dismiss");
  fill(byId("notice"), notice !== "" && [notice, dismiss]);
  if (!obstacle) drawStore();
}

const isHard = ({ mode }) => mode !== "normal";

function purposeOf({ likely, cover, strategy }) {
  if (likely) return "today’s game";
  if (cover) return "any legal word";
  return strategy === "optimal" ? "best on the list" : "to compare";
}

function drawStore() {
  const { game, trees } = state.catalogue;
  const tree = currentTree();
  const { fault } = readPast();
  const option = (audit) =>
    element("option", { key: audit.name, value: audit.name }, `${audit.name}: ${purposeOf(audit)}`);
  fill(byId("tree"), trees.map(option));
  setValue(byId("tree"), tree.name);
  byId("hard").checked = isHard(tree);
  // Several boards are played in normal mode.
  const canSwitch = isHard(tree) ? !trees.every(isHard) : trees.some(isHard) && !state.address.boards;
  byId("hard").disabled = !canSwitch;
  const lacksMode = state.address.mode === "hard" && tree.mode === "normal";
  const warning = sentences(
    lacksMode && "This game is in hard mode, but no tree here is, so your game may refuse a suggestion.",
    fault && `Your past answers are not being used. ${asSentence(fault)} Change the list in Settings.`,
  );
  fill(byId("warning"), warning || null);
  fill(
    byId("game"),
    [game.name, counted(game.answers, "answer"), counted(game.guesses, "legal word")].join(" · "),
  );
  document.body.style.setProperty("--length", game.length);
}
