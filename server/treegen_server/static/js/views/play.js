// The Play view: the boards, the draft and the advice.

import { gameOf, writeRows } from "../address.js";
import { boardCount, playedRows } from "../catalogue.js";
import { byId, element, fill, setValue } from "../dom.js";
import { discard, isBlank, takeDraft } from "../draft.js";
import { askAdvice, lastRefusal, takeBack } from "../game.js";
import { BLANK, go, state } from "../state.js";
import { drawAdvice } from "./advice.js";
import { drawBoards } from "./board.js";
import { box, drawEntry, isTouch } from "./entry.js";

const USUAL_BOARDS = ["", "2", "4", "8", "16", "32"];

// On a touch screen, focus in the box would bring up the keyboard.
const home = () => (box.checkVisibility() && !isTouch() ? box : byId("board"));
const newGame = (boards) => go({ ...gameOf([]), boards }, { also: BLANK });

export const play = { title: "Play", draw, home };

byId("undo").addEventListener("click", () => (isBlank() ? takeBack() : discard()));
byId("new-game").addEventListener("click", () => newGame(state.address.boards));
byId("boards").addEventListener("change", ({ target }) => newGame(target.value));
byId("play").addEventListener("click", ({ target, detail }) => {
  // A button that kept the focus would be pressed again by the next space or Enter that is typed.
  const pressed = target.closest("button:not(.tile, .letter, .open-paste)");
  if (pressed && (detail > 0 || pressed.closest(".table-top"))) home().focus({ preventScroll: true });
});

function draw(unread) {
  const outcome = unread ?? askAdvice();
  const { draft, address } = state;
  // A word may be typed in any form that scores alike. The board shows the game's own spelling.
  const history = outcome.reply ? writeRows(outcome.reply.rows) : address.history;
  if (history !== address.history) return go({ history }, { replace: true, also: { draft } });
  const entered = draft.sent ? takeDraft(outcome) : {};
  if (state.address !== address) return;
  const option = (value) => element("option", { key: value, value }, value ? `${value} boards` : "One board");
  fill(byId("boards"), [...new Set([...USUAL_BOARDS, address.boards])].map(option));
  setValue(byId("boards"), address.boards);
  byId("play").classList.toggle("several", boardCount() > 1);
  fill(byId("undo"), draft.turn === null ? "Undo" : "Cancel");
  byId("undo").disabled = isBlank() && !lastRefusal() && playedRows().length === 0;
  drawBoards(outcome.reply?.boards);
  drawEntry(entered);
  drawAdvice(outcome);
}
