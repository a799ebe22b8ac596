// Take away what share text comes wrapped in: its header, links and tags.

import { escaped } from "../tiling.js";
import { plainText, SQUARES } from "./colours.js";
import { tiling } from "./feedback.js";

/** Stands in the text where a header was. */
export const HEADER = "\0";

// JavaScript's \w, \b and \d know only ASCII.
const WORDLIKE = "\\p{L}\\p{N}_";
const DECORATION = new RegExp(`(?<!\\S)[#@][${WORDLIKE}]+|->`, "gu");
const LINE_NUMBER = /^ *\p{Nd}{1,2}[.)] +(?![012.\-_\s]{2})/gmu;
const LINE_BREAK = /\r\n|[\r\v\f\u0085\u2028\u2029]/g;
const SQUARE = new RegExp(`[${SQUARES}]`, "gu");

function scorePattern() {
  const signs = WORDLIKE + escaped(tiling.symbols);
  return `(?<![/${signs}])[\\p{Nd}X]{1,3}/\\p{Nd}{1,3}(\\**)(?![*/${signs}])`;
}

/** The text with `HEADER` in place of its header, and whether that had the star of hard mode. */
export function unwrapped(typed, length) {
  const lines = typed.replaceAll(HEADER, "\ufffd").replace(LINE_BREAK, "\n");
  let text = plainText(lines, length).replace(/https?:\/\/\S+/g, " ");
  const score = scorePattern();
  const header =
    new RegExp(`#?(?<![${WORDLIKE}])Wordle(?![a-z])[^:=/${SQUARES}]{0,30}?${score}`, "iu").exec(text) ??
    new RegExp(`^[^\\n/${SQUARES}]{0,60}?${score}(?=[^${SQUARES}]{0,400}[${SQUARES}])`, "imu").exec(text);
  if (header) text = text.slice(0, header.index) + HEADER + text.slice(header.index + header[0].length);
  text = text.replace(DECORATION, " ");
  if (length > 2) text = text.replace(LINE_NUMBER, ""); // With two letters, "1." is a row's colours.
  return { text, starred: header?.[1].length % 2 === 1 }; // Markdown's bold adds two stars.
}

/** A line with a score, such as 3/6, is a header or a footer, unless it has rows too. */
export function withoutScoredLines(text, length) {
  const score = new RegExp(scorePattern(), "iu");
  const isScored = (line) =>
    (line.includes(HEADER) || score.test(line)) && (line.match(SQUARE) ?? []).length < length;
  return text
    .split("\n")
    .map((line) => (isScored(line) ? HEADER : line))
    .join("\n");
}
