"""`assist`: play along at a prompt."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from treegen import Tree
from treegen.advice.reply import Advice
from treegen.cli import options
from treegen.cli.advice_view import advice_for, show_advice
from treegen.cli.terminal import QUIT, ask, show, warn
from treegen.errors import HistoryError, InputError
from treegen.game.feedback import History, Row, fitting
from treegen.game.history import example_feedback, is_feedback, parse_feedback, parse_history
from treegen.game.textfiles import DEFAULT_ENCODING
from treegen.game.words import normalise

_HELP = """\
Type the colours that you got: g green, y yellow, b grey, as in {colours}.
If you played another word, type it first, then its colours.
Also: skip or -1 (the next best word), undo, help, quit."""


class _Step(NamedTuple):
    rows: History
    skipped: tuple[str, ...]
    """Suggestions that the player turned down on this turn."""
    advice: Advice
    guess: str | None
    """The word that the next colours are for: the suggestion, or one that the player typed."""


def assist(
    tree: options.TreeName = None,
    mode: options.TreeMode = None,
    ban: options.Ban = None,
    used: options.Used = None,
    past: options.Past = False,
    encoding: options.UsedEncoding = DEFAULT_ENCODING,
    budget: options.Budget = None,
    store: options.SourceStore = None,
) -> None:
    """Play along with a real game: type the colours, get the next guess."""
    picked = options.chosen_store(store).pick(tree, mode=mode, daily=True)
    length = picked.game.length
    banned = options.listed_words("--ban", ban, length)
    _Assistant(picked, banned, options.used_words(used, picked.game, encoding, past=past), budget).run()


class _Assistant:
    def __init__(self, tree: Tree, ban: Sequence[str], used: Sequence[str], budget: float | None) -> None:
        self._tree, self._ban, self._used, self._budget = tree, ban, used, budget
        self._help = _HELP.format(colours=example_feedback(tree.game.length))
        self._steps = [self._step((), ())]

    def run(self) -> None:
        show(f"Playing with the tree {self._tree.name}, in {self._tree.recipe.mode} mode.", self._help)
        self._show()
        while guess := self._steps[-1].guess:
            line = ask(f"{guess}> ")
            if line is None or line.lower() in QUIT:
                return
            if line.lower() in ("help", "?"):
                show(self._help)
                continue
            try:
                self._obey(line, guess)
            except InputError as error:
                warn(str(error))

    def _obey(self, line: str, guess: str) -> None:
        """Take the step that `line` asks for, or raise InputError and stay."""
        here = self._steps[-1]
        if line.lower() == "undo":
            if len(self._steps) == 1:
                raise InputError("There is nothing to undo.")
            self._steps.pop()
        elif line.lower() in ("skip", "-1"):
            self._steps.append(self._step(here.rows, (*here.skipped, here.advice.guess or guess)))
        elif normalise(line) in self._tree.game.index and not is_feedback(line):
            self._steps.append(here._replace(guess=normalise(line)))
        else:
            self._steps.append(self._step(here.rows + _typed_rows(line, guess), ()))
        self._show()

    def _step(self, rows: History, skipped: tuple[str, ...]) -> _Step:
        advice = advice_for(self._tree, rows, (*self._ban, *skipped), self._used, self._budget)
        return _Step(rows, skipped, advice, advice.guess)

    def _show(self) -> None:
        from treegen.cli.tiles import board

        rows, skipped, advice, guess = self._steps[-1]
        if guess != advice.guess:
            show(f"Type the colours that {guess} got.")
            return
        show("", *([board(rows)] if rows else []))
        show_advice(advice, self._tree, rows, brief=True, skipped=fitting(skipped, rows))


def _typed_rows(line: str, guess: str) -> History:
    """The rows on a line: colours alone, which are for `guess`, or words with their colours."""
    try:
        return (Row(guess, parse_feedback(line, len(guess))),)
    except HistoryError as not_colours:
        try:
            return parse_history(line, len(guess)).rows
        except HistoryError as not_rows:
            if re.search(r"\w\w[\s:=]", line):
                # The parser numbers rows from the start of the line, not of the game.
                raise HistoryError(str(not_rows).removeprefix("Row 1: ")) from None
            raise HistoryError(
                f"{not_colours}\nFor a word of your own, type the word and its colours."
            ) from None
