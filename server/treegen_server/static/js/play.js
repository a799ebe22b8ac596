// The Play view: turns what the player does into a new address, and the address into a board and advice.

import { current, go, isWon, readRows, writeRows } from "./address.js";
import { showAdvice, showPending, showProblem, showRefused, showWait } from "./advice.js";
import { Newest } from "./api.js";
import { Board } from "./board.js";
import { byId } from "./dom.js";
import { Entry } from "./entry.js";
import { setUpPaste } from "./paste.js";
import { pastAnswers } from "./settings.js";
import { counted, lettersOf, splitWords } from "./text.js";

// Colouring a row passes through impossible patterns, which should not flash up as errors.
const PROBLEM_DELAY_MS = 500;
const MAX_SPARE_ROWS = 8;
const HINT = matchMedia("(pointer: coarse)").matches
  ? "Tap the tiles to match your game’s colours."
  : "Click the tiles to match your game, or type the colours as g, y and b.";

export class PlayView {
  #catalogue;
  #board;
  #entry;
  #questions = new Newest();
  #problemTimer;
  #rows = [];
  #suggestion = "";
  #editing = null;
  #lastFocused;

  constructor(catalogue) {
    this.#catalogue = catalogue;
    const openPaste = setUpPaste(catalogue.treeAfterText);
    this.#board = new Board(byId("board"), catalogue.game.length, {
      colour: (row, place, tile) => this.#colour(row, place, tile),
      edit: (row) => this.#edit(row === this.#editing ? null : row),
      remove: (row) => this.#remove(row),
      leave: () => this.#entry.focus(),
    });
    this.#entry = new Entry(catalogue.game, {
      change: () => this.#draw(),
      submit: () => this.#submit(),
      cancel: () => this.#edit(null),
      up: () => this.#board.focus(),
    });
    const clicks = {
      "open-paste": () => openPaste(),
      undo: () => this.#play(this.#rows.slice(0, -1)),
      "new-game": () => this.#play([], { ban: "" }),
      win: () => this.#suggestion && this.#play([...this.#rows, this.#plainRow(this.#suggestion, "g")]),
      refuse: () => this.#suggestion && this.#ban([...splitWords(current().ban), this.#suggestion]),
      "review-game": () => go({ view: "review", answer: "", guesses: "" }),
    };
    for (const [id, listener] of Object.entries(clicks)) byId(id).addEventListener("click", listener);
    byId("play").addEventListener("focusin", (event) => (this.#lastFocused = event.target));
    addEventListener("paste", (event) => {
      const text = event.clipboardData.getData("text");
      if (byId("play").hidden || event.target.closest("dialog") || !text.trim().includes("\n")) return;
      event.preventDefault();
      openPaste(text);
    });
    addEventListener("keydown", (event) => this.#typeAnywhere(event));
  }

  show({ history, ban }) {
    const banned = splitWords(ban);
    this.#rows = readRows(history, this.#catalogue.game.length) ?? [];
    this.#suggestion = "";
    if (this.#editing !== null) this.#edit(null);
    this.#draw();
    showRefused(banned, (word) => this.#ban(banned.filter((other) => other !== word)));
    this.#seekAdvice(history);
  }

  hide() {
    this.#questions.cancel();
    clearTimeout(this.#problemTimer);
  }

  #seekAdvice(history) {
    // A history written by hand may hold a star, which the server heeds only if no tree is named.
    const byHand = readRows(history, this.#catalogue.game.length) === null;
    showPending();
    this.#ask(byHand ? current().tree : this.#tree.name, history, {
      onReply: (advice) => this.#receive(advice, history),
      onError: (error) => (this.#problemTimer = setTimeout(showProblem, PROBLEM_DELAY_MS, error.message)),
    });
  }

  #ask(tree, history, handlers) {
    const { ban } = current();
    const used = pastAnswers(this.#catalogue.game.length);
    clearTimeout(this.#problemTimer);
    this.#questions.ask("next", { tree, history, ban, used }, { ...handlers, onWait: showWait });
  }

  #receive(advice, history) {
    if (writeRows(advice.rows) !== history) {
      // The address was written by hand; a star in it may have chosen the tree.
      const tree = this.#catalogue.treeAfterText(current().tree, advice.tree);
      go({ history: writeRows(advice.rows), tree }, { replace: true });
      return;
    }
    this.#suggestion = advice.guess ?? "";
    showAdvice(advice, this.#catalogue.treeNamed(advice.tree), (word) => this.#pick(word));
    this.#draw();
    this.#rescueFocus();
  }

  get #tree() {
    return this.#catalogue.treeNamed(current().tree);
  }

  /** The word in the row after the played ones: the player's own if they are typing one, else the suggestion. */
  get #draft() {
    return (this.#editing === null && this.#entry.word) || this.#suggestion;
  }

  #draw() {
    const won = isWon(this.#rows);
    const cap = this.#tree.max_guesses;
    this.#board.show({
      rows: this.#rows,
      draft: won ? null : { guess: this.#draft, feedback: this.#editing === null ? this.#entry.colours : "" },
      suggested: this.#draft === this.#suggestion,
      editing: this.#editing,
      height: Math.min(cap, MAX_SPARE_ROWS),
    });
    if (this.#editing !== null) this.#entry.label(`The word in row ${this.#editing + 1}`, "Change");
    else this.#entry.label("Your own word", this.#entry.text ? "Enter" : "All grey");
    byId("hint").textContent = won ? "Well played." : HINT;
    byId("entry").hidden = byId("letters").hidden = won && this.#editing === null;
    byId("undo").disabled = this.#rows.length === 0;
  }

  // A control that vanishes or is disabled by its own use would leave a keyboard player nowhere.
  #rescueFocus() {
    const last = this.#lastFocused;
    const gone = last && (!last.checkVisibility() || last.disabled);
    if (gone && [last, document.body].includes(document.activeElement)) this.#board.focus();
  }

  #play(rows, changes = {}, gesture = null) {
    this.#entry.text = "";
    go({ history: writeRows(rows), answer: "", guesses: "", ...changes }, { gesture });
  }

  #ban(words) {
    go({ ban: words.join(",") });
  }

  #plainRow(guess, tile) {
    return { guess, feedback: tile.repeat(this.#catalogue.game.length) };
  }

  #colour(row, place, tile) {
    const { length } = this.#catalogue.game;
    const draft = { guess: this.#draft, feedback: this.#entry.colours.padEnd(length, "b").slice(0, length) };
    const rows = row < this.#rows.length ? this.#rows : [...this.#rows, draft];
    const { guess, feedback } = rows[row];
    const coloured = { guess, feedback: [...feedback].with(place, tile).join("") };
    this.#play(rows.with(row, coloured), {}, `colour row ${row}`);
  }

  #edit(row) {
    this.#editing = row;
    this.#entry.text = row === null ? "" : this.#rows[row].guess;
    this.#draw();
    if (row !== null) this.#entry.focus();
  }

  #remove(row) {
    this.#play(this.#rows.toSpliced(row, 1));
    this.#board.focus(row);
  }

  #pick(word) {
    this.#edit(null);
    this.#entry.text = word;
    this.#draw();
    this.#board.focus();
  }

  #submit() {
    const row = this.#editing ?? this.#rows.length;
    const standing = this.#rows[row]?.guess ?? this.#suggestion;
    const { text, isLetters, isColours } = this.#entry;
    if (isLetters) this.#submitWord(row, text || standing);
    else this.#submitText(row, isColours ? `${standing} ${text}` : text);
  }

  #submitWord(row, guess) {
    const { length } = this.#catalogue.game;
    const typed = lettersOf(guess).length;
    if (typed !== length) {
      this.#entry.complain(`That is ${counted(typed, "letter")}. Type a word of ${length}.`);
      return;
    }
    const ownWord = this.#entry.text !== "";
    const played = { ...this.#plainRow(guess, "b"), ...this.#rows[row], guess };
    this.#play(this.#rows.toSpliced(row, 1, played), {}, `colour row ${row}`);
    if (ownWord) this.#board.focus(row);
  }

  // Anything more than a bare word is for the server's parser.
  #submitText(row, text) {
    const lines = this.#rows.map((played) => writeRows([played])).toSpliced(row, 1, text);
    this.#ask(this.#tree.name, lines.join("\n"), {
      onReply: (advice) => this.#play(advice.rows),
      onError: (error) => {
        this.#entry.complain(error.message);
        this.#seekAdvice(current().history); // This question may have displaced that one.
      },
    });
  }

  #typeAnywhere(event) {
    const typesOrPastes = event.ctrlKey || event.metaKey ? event.key === "v" : /^\p{L}$/u.test(event.key);
    const taken =
      event.defaultPrevented || event.altKey || event.target.closest("input, textarea, select, dialog");
    if (typesOrPastes && !taken && !byId("play").hidden) this.#entry.focus();
  }
}
