// What surrounds every view: the look, the tabs, the choice of tree, notices and the footer.

import { gameOf } from "../address.js";
import { abilities } from "../backend.js";
import { currentTree } from "../catalogue.js";
import { button, byId, element, fill, setValue } from "../dom.js";
import { readPast } from "../past.js";
import { BLANK, go, linkTo, state, update } from "../state.js";
import { asSentence, counted, sentences } from "../text.js";
import { drawProgress } from "./parts.js";

const USUAL_BOARDS = ["", "2", "4", "8", "16", "32"];

byId("tree").addEventListener("change", ({ target }) => go({ tree: target.value, mode: "" }));
const boardsChoices = document.querySelectorAll(".boards-choice");
for (const choice of boardsChoices) {
  choice.hidden = !abilities.boards;
  choice.addEventListener("change", () => go({ ...gameOf([]), boards: choice.value }, { also: BLANK }));
}
byId("api-document").hidden = !abilities.apiDocument;
byId("credits").hidden = !abilities.credits;

/** `obstacle` is the outcome that keeps the store from being known. No view is shown meanwhile. */
export function drawFrame(views, section, obstacle) {
  const { address, preferences, notice } = state;
  document.documentElement.dataset.theme = preferences.theme;
  document.documentElement.classList.toggle("contrast", preferences.contrast);
  document.title = `${views.get(address.view).title} · treegen`;
  const tab = ([view, { title }]) =>
    element("a", { ...linkTo({ view }), "aria-current": view === address.view && "page" }, title);
  fill(byId("tabs"), [...views].map(tab));
  byId("tabs").hidden = views.size === 1;
  for (const name of [...views.keys(), "boards"]) byId(name).hidden = Boolean(obstacle) || name !== section;
  byId("tree").disabled = byId("open-settings").disabled = Boolean(obstacle);
  drawProgress("page", obstacle ?? {}, "Loading the trees…");
  const dismiss = button({ onclick: () => update({ notice: "" }) }, "Dismiss");
  fill(byId("notice"), notice !== "" && [notice, dismiss]);
  if (!obstacle) drawStore();
}

function drawStore() {
  const { game, trees } = state.catalogue;
  const tree = currentTree();
  const { fault } = readPast(state.preferences.used);
  fill(
    byId("tree"),
    trees.map(({ name }) => element("option", { key: name, value: name }, name)),
  );
  setValue(byId("tree"), tree.name);
  const counts = [...new Set([...USUAL_BOARDS, state.address.boards])];
  const boardsOption = (value) =>
    element("option", { key: value, value }, value ? `${value} boards` : "One board");
  for (const choice of boardsChoices) {
    fill(choice, counts.map(boardsOption));
    setValue(choice, state.address.boards);
  }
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
