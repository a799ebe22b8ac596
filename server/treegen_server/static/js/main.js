// Starts the page, and draws all of it from the state after every change.

import { abilities } from "./backend.js";
import { followStore, readHistory } from "./catalogue.js";
import { byId } from "./dom.js";
import { keepFocus } from "./focus.js";
import { askingIn, watchServer } from "./replies.js";
import { go, startDrawing, state } from "./state.js";
import { compare } from "./views/compare.js";
import { explore } from "./views/explore.js";
import { drawFrame } from "./views/frame.js";
import { drawPaste } from "./views/paste.js";
import { play } from "./views/play.js";
import { review } from "./views/review.js";
import { drawSettings } from "./views/settings.js";

/** A view has a `title`, `draw(unread)`, and `home()`: where lost focus goes. */
const views = new Map(
  Object.entries({ play, review, compare, explore }).filter(([name]) => name === "play" || abilities[name]),
);

function drawViews() {
  if (!views.has(state.address.view)) go({ view: "play" }, { replace: true });
  const obstacle = followStore();
  const unread = obstacle ?? readHistory();
  drawFrame(views, obstacle);
  if (obstacle) return;
  drawPaste();
  drawSettings();
  views.get(state.address.view).draw(unread);
}

startDrawing(() => {
  const busy = askingIn(drawViews);
  const { view } = state.address;
  document.body.dataset.busy = busy;
  keepFocus(busy, () => !byId(view).hidden && views.get(view).home());
});
if (abilities.watchesStore) watchServer();
