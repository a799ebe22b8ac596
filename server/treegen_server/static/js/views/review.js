// The Review view: the board's game, or one that is typed in, graded turn by turn.

import { isWon, writeRows } from "../address.js";
import { currentRows, currentTree } from "../catalogue.js";
import { byId, element, fill, onSubmit, setValue } from "../dom.js";
import { isSpelled, normalise, tiling } from "../letters.js";
import { askWithPast, pastAnswers } from "../past.js";
import { go, state, update } from "../state.js";
import { counted, percent, proviso, sentences, signed, splitWords, whole } from "../text.js";
import { badge, drawProgress, figure, noteItems, tileRow, word } from "./parts.js";
import { hasColours, openPaste } from "./paste.js";

const ANSWER_NEEDED = "These guesses have no colours. Give the answer too, even if it was the last guess.";
const TOLD_AT_ITS_TURN = /^Turn \d+:/;

const [guessesBox, answerBox] = ["review-guesses", "review-answer"].map(byId);

export const review = { title: "Review", draw, home: () => byId("review-title") };

byId("review-form").addEventListener("input", () =>
  update({ reviewForm: { guesses: guessesBox.value, answer: answerBox.value } }),
);
onSubmit("review-form", () => {
  if (hasColours(guessesBox.value)) return openPaste(guessesBox.value);
  const words = splitWords(normalise(guessesBox.value));
  const answer = normalise(answerBox.value.trim());
  const rows = corrected(words, answer || (isWon(currentRows()) ? words.at(-1) : ""));
  // A star belongs to the game that it was shared with.
  const game = rows ? { history: writeRows(rows), guesses: "" } : { guesses: words.join(","), mode: "" };
  go({ ...game, answer }, { also: { reviewForm: null } });
});

/** The board's game with these words, if at least half of its rows stay. Otherwise they are another game. */
function corrected(words, answer) {
  const rows = currentRows();
  const colours = (guess, row) => (isSpelled(answer) ? tiling().score(guess, answer) : row.feedback);
  const kept = rows.filter(
    (row, turn) => row.guess === words[turn] && colours(row.guess, row) === row.feedback,
  );
  if (isOnBoard(words)) return rows;
  if (words.length !== rows.length || kept.length * 2 < rows.length || !words.every(isSpelled)) return null;
  return words.map((guess, turn) => ({ guess, feedback: colours(guess, rows[turn]) }));
}

const boardWords = () => currentRows().map((row) => row.guess);
const isOnBoard = (words) => words.join() === boardWords().join();

function draw(unread) {
  const { guesses, answer } = state.address;
  const words = guesses ? splitWords(normalise(guesses)) : boardWords();
  const form = state.reviewForm ?? { guesses: words.join(" "), answer };
  const outcome = unread ?? askReview(words);
  const { reply } = outcome;
  setValue(guessesBox, form.guesses);
  setValue(answerBox, form.answer);
  const isOptional = words.length > 0 && isOnBoard(words);
  answerBox.placeholder = !isOptional ? "" : isWon(currentRows()) ? words.at(-1) : "if you know it";
  drawProgress("review", outcome, "Grading…");
  fill(byId("review-status"), reply && ending(reply));
  fill(byId("review-result"), reply && graded(reply, currentTree()));
}

function askReview(words) {
  const { history, answer } = state.address;
  if (words.length === 0) return {};
  if (!isOnBoard(words) && !answer) return { error: { message: ANSWER_NEEDED } };
  // The board's words keep the board's colours, so that an answer that contradicts them is refused.
  const game = isOnBoard(words) ? { history } : { guesses: words };
  return askWithPast("review", { tree: currentTree().name, ...game, ...(answer && { answer }) });
}

function ending({ answer, solved, lost, turns, tree }) {
  const { max_guesses: cap } = currentTree();
  const past = pastAnswers().size;
  return sentences(
    solved
      ? `Solved in ${turns.length}.`
      : lost
        ? `Lost: not solved in ${cap}.`
        : `Not solved after ${turns.length}.`,
    answer === null && "What was the answer? Give it above to check the colours.",
    `Graded by the rules of the ${tree} tree${past ? `, with your ${counted(past, "past answer")}` : ""}.`,
  );
}

function graded({ turns, notes, lost }, audit) {
  const sum = (key) => turns.reduce((total, turn) => total + turn[key], 0);
  const item = (turn, place) => turnItem(turn, audit, lost ? place + 1 - audit.max_guesses : -1);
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
      element("ul", { class: "notes" }, noteItems(notes.filter((note) => !TOLD_AT_ITS_TURN.test(note)))),
      element("ol", { class: "turns" }, turns.map(item)),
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

/** `overdue` is 0 for the turn that lost the game, and counts up from there. */
function turnItem(turn, audit, overdue) {
  return element(
    "li",
    { class: turn.gave_up && "gave-up" },
    tileRow(turn.guess, turn.feedback),
    element(
      "dl",
      { class: "figures small" },
      figure("words left", `${whole(turn.fitting_before)} → ${whole(turn.fitting_after)}`),
      choiceFigure(turn, overdue),
      figure("lost", `${turn.exact ? "" : "≈"}${turn.guesses_lost.toFixed(2)}`),
      figure("luck", signed(turn.luck)),
      figure("win chance", percent(turn.win_chance)),
    ),
    turn.gave_up && element("p", { class: "problem" }, givenUp(turn, audit)),
  );
}

function choiceFigure(turn, overdue) {
  if (overdue > 0) return figure("choice", badge("too late", "bad"));
  if (turn.gave_up || turn.guesses_lost !== 0)
    return figure(turn.exact ? "best guess" : "best found", word(turn.best_guess));
  if (overdue === 0) return figure("choice", badge("missed", "bad"));
  return figure("choice", badge(turn.exact ? "best play" : "best found", "good"));
}

function givenUp(turn, audit) {
  const safer = word(turn.gave_up === "planned_win" ? turn.best_guess : turn.safest_guess);
  if (turn.gave_up === "sure_win") return ["Gave up a sure win. ", safer, " kept it."];
  if (turn.gave_up === "planned_win")
    return [`Gave up a win that was sure ${proviso(audit)}. `, safer, " kept it."];
  const share = turn.win_chance > 0 ? "part of the" : "the";
  return [`Gave up ${share} chance of a win. `, safer, ` gave ${percent(turn.best_win_chance)}.`];
}
