// The Review view: a game graded turn by turn.

import { go, isWon, readRows } from "./address.js";
import { Newest } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { badge, figure, noteItems, tileRow, word } from "./parts.js";
import { pastAnswers } from "./settings.js";
import { normalise, percent, proviso, signed, splitWords, whole } from "./text.js";

export class ReviewView {
  #catalogue;
  #questions = new Newest();

  constructor(catalogue) {
    this.#catalogue = catalogue;
    byId("review-form").addEventListener("submit", (event) => {
      event.preventDefault();
      go({
        answer: byId("review-answer").value.trim(),
        guesses: splitWords(byId("review-guesses").value).join(","),
      });
    });
  }

  /** Reviews the game in the address or, without one, the board's once it is over. */
  show({ tree, history, answer, guesses }) {
    const { length } = this.#catalogue.game;
    const audit = this.#catalogue.treeNamed(tree);
    const rows = readRows(history, length) ?? [];
    const played = rows.map((row) => row.guess);
    const words = guesses ? splitWords(guesses) : played;
    // The board's words keep the board's colours, so that the server can refuse an answer that contradicts them.
    const coloured = normalise(words.join()) === played.join();
    byId("review-guesses").value = words.join(" ");
    byId("review-answer").value = answer;
    byId("review-answer").placeholder = coloured && rows.length ? "optional" : "";
    this.#questions.cancel();
    report({});
    if (words.length === 0 || !(guesses || answer || isWon(rows) || rows.length >= audit.max_guesses)) return;
    if (!coloured && !answer) {
      report({ problem: "These guesses have no colours. Give the answer too, even if it was the last guess." });
      return;
    }
    const game = coloured ? { history } : { guesses: words };
    report({ status: "Grading…" });
    this.#questions.ask(
      "review",
      { tree: audit.name, ...game, ...(answer && { answer }), used: pastAnswers(length) },
      {
        onReply: (review) => report({ status: outcome(review), result: graded(review, audit) }),
        onError: (error) => report({ problem: error.message }),
        onWait: (status) => report({ status }),
      },
    );
  }

  hide() {
    this.#questions.cancel();
  }
}

function report({ status = "", problem = "", result = [] }) {
  byId("review-status").textContent = status;
  byId("review-problem").textContent = problem;
  fill(byId("review-result"), result);
}

function outcome({ answer, solved, lost, turns, tree }) {
  const ending = solved ? "Solved in" : lost ? "Lost: not solved after" : "Not solved after";
  const request = answer === null ? " If you know the answer, give it to check the colours." : "";
  return `${ending} ${turns.length}. Graded by the rules of the ${tree} tree.${request}`;
}

function graded({ turns, notes }, audit) {
  const sum = (key) => turns.reduce((total, turn) => total + turn[key], 0);
  return [
    element(
      "div",
      { class: "card" },
      element(
        "dl",
        { class: "figures" },
        figure("guesses", turns.length),
        figure("lost to choices", sum("guesses_lost").toFixed(2)),
        figure("luck, in guesses", signed(sum("luck"))),
      ),
      element("ul", { class: "notes" }, noteItems(notes)),
      element("ol", { class: "turns" }, turns.map((turn) => turnItem(turn, audit))),
    ),
    element(
      "p",
      { class: "hint" },
      "Lost is a guess’s expected cost above the best guess’s. Luck is what its colours saved. ",
      "Both count the words that the tree plays for. Words left and the win chance count every legal word; ",
      "the chance assumes the best play found after the guess.",
    ),
  ];
}

function turnItem(turn, audit) {
  return element(
    "li",
    { class: turn.gave_up && "gave-up" },
    tileRow(turn.guess, turn.feedback),
    element(
      "dl",
      { class: "figures small" },
      figure("words left", `${whole(turn.fitting_before)} → ${whole(turn.fitting_after)}`),
      choiceFigure(turn),
      figure("lost", `${turn.exact ? "" : "≈"}${turn.guesses_lost.toFixed(2)}`),
      figure("luck", signed(turn.luck)),
      figure("win chance", percent(turn.win_chance)),
    ),
    turn.gave_up && element("p", { class: "problem" }, givenUp(turn, audit)),
  );
}

/** The word that kept what a turn gave up. */
const keeper = (turn) => (turn.gave_up === "planned_win" ? turn.best_guess : turn.safest_guess);

function choiceFigure(turn) {
  if (turn.gave_up) return figure("safer guess", word(keeper(turn)));
  if (turn.guesses_lost === 0) return figure("choice", badge(turn.exact ? "best play" : "best found", "good"));
  return figure(turn.exact ? "best guess" : "best found", word(turn.best_guess));
}

function givenUp(turn, audit) {
  const safer = word(keeper(turn));
  if (turn.gave_up === "sure_win") return ["Gave up a sure win. ", safer, " kept it."];
  if (turn.gave_up === "planned_win")
    return [`Gave up a win that was sure ${proviso(audit)}. `, safer, " kept it."];
  const share = turn.win_chance > 0 ? "part of the" : "the";
  return [`Gave up ${share} chance of a win. `, safer, ` gave ${percent(turn.best_win_chance)}.`];
}
