// Starts the page, and draws all of it from the state after every change.

import { hasServer } from "./backend.js";
import { followStore, readHistory } from "./catalogue.js";
import { byId } from "./dom.js";
import { keepFocus } from "./focus.js";
import { askingIn, watchServer } from "./replies.js";
import { go, startDrawing, state } from "./state.js";
import "./taps.js";
import { compare } from "./views/compare.js";
import { explore } from "./views/explore.js";
import { drawFrame } from "./views/frame.js";
import { drawPaste } from "./views/paste.js";
import { play } from "./views/play.js";
import { review } from "./views/review.js";
import { drawSettings } from "./views/settings.js";

/** A view has a `title`, `draw(unread)`, and `home()`: where lost focus goes. */
const views = new Map(Object.entries({ play, ...(hasServer && { review }), compare, explore }));

const shownView = () => views.get(state.address.view);

function drawViews() {
  if (!views.has(state.address.view)) go({ view: "play" }, { replace: true });
  if (state.address.boards && !(hasServer && /^([2-9]|[12]\d|3[0-2])$/.test(state.address.boards))) {
    const notice = hasServer ? "A game has 2 to 32 boards" : "Several boards need treegen serve";
    go({ boards: "", history: "" }, { replace: true, also: { notice: `${notice}, so one is shown.` } });
  }
  const obstacle = followStore();
  const unread = obstacle ?? readHistory();
  drawFrame(views, obstacle);
  if (obstacle) return;
  drawPaste();
  drawSettings();
  shownView().draw(unread);
}

startDrawing(() => {
  const busy = askingIn(drawViews);
  document.body.dataset.busy = busy;
  keepFocus(busy, () => !byId(state.address.view).hidden && shownView().home());
});
if (hasServer) watchServer();
