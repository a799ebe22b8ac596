"""What share text comes wrapped in: its header, its answer, links and tags."""

import re
from typing import NamedTuple

from treegen.game.feedback import History
from treegen.game.lists import Game
from treegen.reading.history.colours import SQUARES, plain_text

HEADER = "\0"
"""Stands in the text where a header was."""

_LINK_OR_ESCAPE = re.compile(r"https?://\S+|\\(?=[^\w\s])")  # Markdown writes a star as \*.
_LABEL = r"(?:^[a-z'’]+ |\b)(?:answer|solution)|\b(?:the|today['’]s) word"
_ANSWER = re.compile(rf"(?im)(?:{_LABEL})(?: was| is| ?[:=-])\W*(\w(?:[^\s|!,.]*\w)?)")
_DECORATION = re.compile(r"(?<!\S)[#@]\w+|->")
_LINE_NUMBER = re.compile(r"^ *\d{1,2}[.)] +(?![012.\-_\s]{2})", re.MULTILINE)
_LONGEST_GAME = 20
"""A score out of more, such as 85/99, counts something else."""


class Unwrapped(NamedTuple):
    text: str
    """With `HEADER` in place of each header."""
    hard: bool
    score: str
    """Such as 3/6 or X/6, if the header has one."""
    answer: str | None

    def doubts(self, rows: History) -> tuple[str, ...]:
        """A note, if the rows are not those of the score. A game may be cut short, to ask about it."""
        turns, _, cap = self.score.upper().partition("/")
        if not rows or not cap or int(cap) > _LONGEST_GAME:
            return ()
        count, won = int(cap if turns == "X" else turns), rows[-1].won
        if len(rows) < count and (won or turns == "X"):
            fault = "a row is missing" if len(rows) + 1 == count else f"{count - len(rows)} rows are missing"
        elif len(rows) > count or (len(rows) == count and won == (turns == "X")):
            fault = "they are not of that game"
        else:
            return ()
        return (f"The header says {self.score}, but the rows number {len(rows)}: {fault}.",)


def unwrapped(text: str, game: Game) -> Unwrapped:
    text = plain_text("\n".join(text.replace(HEADER, "\ufffd").splitlines()), game.length)
    text = _LINK_OR_ESCAPE.sub("", text)
    score = _score_pattern(game)
    of_wordle = rf"(?i)\**#?\bWordle(?![a-z])[^:=/{SQUARES}]{{0,30}}?{score}"
    of_any_game = rf"(?im)^[^\n/{SQUARES}]{{0,60}}?{score}(?=[^{SQUARES}]{{0,400}}[{SQUARES}])"
    header = re.search(of_wordle, text) or re.search(of_any_game, text)
    text = re.sub(of_wordle, HEADER, text.replace(header[0], HEADER, 1)) if header else text
    said = [] if "🟩" * game.length in text else _ANSWER.finditer(text)  # A win has its own word.
    label, answer = next(((it[0], it[1]) for it in said if game.spelled(it[1]) in game.index), ("", ""))
    text = text.replace(label, "\n\n") if label else text
    text = _DECORATION.sub(" ", text)
    if game.length > 2:  # With two letters, "1." is a row's colours.
        text = _LINE_NUMBER.sub("", text)
    # Markdown's stars come in pairs, but for a bullet.
    hard = bool(header and header[2] and header[0].removeprefix("* ").count("*") % 2)
    return Unwrapped(text, hard, header[1] if header else "", game.spelled(answer) or None)


def without_scored_lines(text: str, game: Game) -> str:
    """A line with a score, such as 3/6, is a header or a footer, unless it has rows too."""
    scored = rf"(?im)^(?=.*(?:{HEADER}|{_score_pattern(game)}))(?!(?:[^{SQUARES}\n]*+.){{{game.length}}}).*"
    return re.sub(scored, HEADER, text)


def _score_pattern(game: Game) -> str:
    """Such as 3/6, but not within a word of the game. Its groups hold that, and any stars after it."""
    signs = re.escape(game.tiling.symbols)
    return rf"(?<![\w/{signs}])((?:X|\d{{1,3}})/\d{{1,3}})(\**)(?![\w*/{signs}])"
