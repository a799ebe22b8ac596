// Starts the page, and shows the view that the address names.

import { current, following, go, link, onChange } from "./address.js";
import { get } from "./api.js";
import { CompareView } from "./compare.js";
import { byId, element, fill } from "./dom.js";
import { ExploreView } from "./explore.js";
import { PlayView } from "./play.js";
import { ReviewView } from "./review.js";
import { setUpSettings } from "./settings.js";
import { counted } from "./text.js";

async function loadCatalogue() {
  const [game, { trees }] = await Promise.all([get("game"), get("trees")]);
  const find = (name) => trees.find((tree) => tree.name === name);
  const modeRank = (tree) => Number(tree.mode !== "normal");
  const isDefault = (tree) => Number(tree.name === game.default_tree);
  trees.sort(
    (one, other) =>
      modeRank(one) - modeRank(other) || one.mean - other.mean || isDefault(other) - isDefault(one),
  );
  const treeNamed = (name) => find(name) ?? find(game.daily_tree);

  /** The address's tree after the server has read a text. With no tree named, a star gets it a hard-mode one. */
  function treeAfterText(chosen, answered) {
    const { mode } = find(answered);
    if (mode === find(game.default_tree).mode || treeNamed(chosen).mode !== "normal") return chosen;
    return trees.find((tree) => tree.likely && tree.mode !== "normal")?.name ?? answered;
  }

  return { game, trees, treeNamed, treeAfterText };
}

function start(catalogue) {
  const { game, trees, treeNamed } = catalogue;
  const views = new Map([
    ["play", new PlayView(catalogue)],
    ["review", new ReviewView(catalogue)],
    ["compare", new CompareView(catalogue)],
    ["explore", new ExploreView(catalogue)],
  ]);
  const tabs = document.querySelectorAll("nav a");

  function show() {
    const state = current();
    const { name } = treeNamed(state.tree);
    const missing = state.tree !== "" && state.tree !== name;
    if (missing || !views.has(state.view)) {
      go(missing ? { tree: "" } : { view: "play" }, { replace: true });
      if (missing)
        byId("page-problem").textContent = `This store has no tree “${state.tree}”, so ${name} is shown.`;
      return;
    }
    byId("page-problem").textContent = "";
    byId("tree").value = name;
    for (const tab of tabs) {
      const { view } = tab.dataset;
      const shown = view === state.view;
      tab.href = link({ view });
      tab.ariaCurrent = shown ? "page" : null;
      byId(view).hidden = !shown;
      if (shown) document.title = `${tab.textContent} · treegen`;
      else views.get(view).hide?.();
    }
    views.get(state.view).show(state);
  }

  for (const tab of tabs) tab.addEventListener("click", following({ view: tab.dataset.view }));
  fill(
    byId("tree"),
    trees.map(({ name }) => element("option", { value: name }, name)),
  );
  byId("tree").addEventListener("change", (event) => go({ tree: event.target.value }));
  byId("game").textContent = [
    game.name,
    counted(game.answers, "answer"),
    counted(game.guesses, "legal word"),
  ].join(" · ");
  document.body.style.setProperty("--length", game.length);
  setUpSettings(game.length, show);
  onChange(show);
  show();
}

loadCatalogue().then(start, (error) => (byId("page-problem").textContent = error.message));
