// What share text comes wrapped in: its header, its answer, links and tags.

import { escaped } from "../tiling.js";
import { plainText, SQUARES } from "./colours.js";
import { isWin, tiling } from "./feedback.js";
import { spelled } from "./spelling.js";

/** Stands in the text where a header was. */
export const HEADER = "\0";

// JavaScript's \w, \b and \d know only ASCII.
const W = "\\p{L}\\p{N}_";
const LABEL = "(?:^[a-z'’]+ )?(?:answer|solution)|(?:the|today['’]s) word";
const ANSWER = `(?<![${W}])(?:${LABEL})(?: was| is| ?[:=-])[^${W}]*([${W}](?:[^\\s|!,.]*[${W}])?)`;
const LINK_OR_ESCAPE = new RegExp(`https?://\\S+|\\\\(?=[^${W}\\s])`, "gu");
const DECORATION = new RegExp(`(?<!\\S)[#@][${W}]+|->`, "gu");
const LINE_NUMBER = /^ *\p{Nd}{1,2}[.)] +(?![012.\-_\s]{2})/gmu;
const LINE_BREAK = /\r\n|[\r\v\f\u0085\u2028\u2029]/g;
const LONGEST_GAME = 20;

function scorePattern() {
  const signs = W + escaped(tiling.symbols);
  return `(?<![/${signs}])((?:X|\\p{Nd}{1,3})/\\p{Nd}{1,3})(\\**)(?![*/${signs}])`;
}

/** The `text` with `HEADER` in place of each header, its `score`, whether that is `starred`, and any `answer`. */
export function unwrapped(typed, game) {
  const lines = typed.replaceAll(HEADER, "\ufffd").replace(LINE_BREAK, "\n");
  let text = plainText(lines, game.length).replace(LINK_OR_ESCAPE, "");
  const score = scorePattern();
  const ofWordle = `\\**#?(?<![${W}])Wordle(?![a-z])[^:=/${SQUARES}]{0,30}?${score}`;
  const ofAnyGame = `^[^\\n/${SQUARES}]{0,60}?${score}(?=[^${SQUARES}]{0,400}[${SQUARES}])`;
  const header = new RegExp(ofWordle, "iu").exec(text) ?? new RegExp(ofAnyGame, "imu").exec(text);
  if (header) text = text.replace(header[0], HEADER).replace(new RegExp(ofWordle, "giu"), HEADER);
  const said = text.includes("🟩".repeat(game.length)) ? [] : [...text.matchAll(new RegExp(ANSWER, "gimu"))];
  const label = said.find(([, word]) => game.index.has(spelled(word, game)));
  text = (label ? text.replaceAll(label[0], "\n\n") : text).replace(DECORATION, " ");
  if (game.length > 2) text = text.replace(LINE_NUMBER, ""); // With two letters, "1." is a row's colours.
  const starred = Boolean(header?.[2]) && header[0].replace(/^\* /, "").split("*").length % 2 === 0;
  return { text, starred, score: header?.[1] ?? "", answer: label && spelled(label[1], game) };
}

/** A note, if the rows are not those of the score. A game may be cut short, to ask about it. */
export function doubts(score, rows) {
  const [turns, cap] = score.toUpperCase().split("/");
  if (!rows.length || !(cap <= LONGEST_GAME)) return [];
  const [lost, won] = [turns === "X", isWin(rows.at(-1).feedback)];
  const missing = (lost ? cap : turns) - rows.length;
  if (missing > 0 ? !won && !lost : missing === 0 && won !== lost) return [];
  const fault =
    missing < 1
      ? "they are not of that game"
      : missing > 1
        ? `${missing} rows are missing`
        : "a row is missing";
  return [`The header says ${score}, but the rows number ${rows.length}: ${fault}.`];
}

/** A line with a score, such as 3/6, is a header or a footer, unless it has rows too. */
export function withoutScoredLines(text, length) {
  const scored = `^(?=.*(?:${HEADER}|${scorePattern()}))(?!(?:[^${SQUARES}\\n]*[${SQUARES}]){${length}}).*`;
  return text.replace(new RegExp(scored, "gimu"), HEADER);
}
