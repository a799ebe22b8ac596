"""`assist`: play along at a prompt."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from treegen import Advice, BoardsAdvice, BoardsRow, Tree
from treegen.cli import options
from treegen.cli.advice_view import advice_for, show_advice
from treegen.cli.boards_view import boards_advice_for, show_boards_advice, show_grids
from treegen.cli.terminal import QUIT, ask, show, warn
from treegen.errors import HistoryError, InputError
from treegen.game.days import Used
from treegen.game.feedback import History, Row
from treegen.reading.history import example_feedback, is_feedback, parse_boards, parse_feedback, parse_history
from treegen.reading.textfiles import DEFAULT_ENCODING

_HELP = """\
Type the colours that you got{where}: g green, y yellow, b grey, as in {colours}.
If you played another word, type it first, then its colours.
Also: skip or -1 (the next best word), undo, help, quit."""

Played = TypeVar("Played", Row, BoardsRow)
Reply = TypeVar("Reply", Advice, BoardsAdvice)


class _Step(NamedTuple, Generic[Played, Reply]):
    rows: tuple[Played, ...]
    skipped: tuple[str, ...]
    """Suggestions that the player turned down on this turn."""
    advice: Reply
    guess: str | None
    """The word that the next colours are for: the suggestion, or one that the player typed."""


def assist(
    tree: options.TreeName = None,
    mode: options.TreeMode = None,
    boards: options.BoardCount = None,
    ban: options.Ban = None,
    used: options.Used = None,
    past: options.Past = True,
    encoding: options.UsedEncoding = DEFAULT_ENCODING,
    budget: options.Budget = None,
    store: options.SourceStore = None,
) -> None:
    """Play along with a real game: type the colours, get the next guess."""
    picked = options.chosen_store(store).pick(tree, mode=mode)
    banned = options.listed_words("--ban", ban, picked.game)
    past_answers = options.used_words(used, picked.game, encoding, past=past)
    kind = _OneBoard if boards is None else _SeveralBoards
    kind(picked, boards or 1, banned, past_answers, budget).run()


class _Assistant(ABC, Generic[Played, Reply]):
    def __init__(self, tree: Tree, boards: int, ban: Sequence[str], used: Used, budget: float | None) -> None:
        self._tree, self._boards, self._ban, self._used, self._budget = tree, boards, ban, used, budget
        self._game = tree.game
        colours = " ".join([example_feedback(tree.game.length)] * min(boards, 2))
        self._help = _HELP.format(where=" on each unsolved board" * (boards > 1), colours=colours)
        self._steps: list[_Step[Played, Reply]] = [self._step((), ())]

    def run(self) -> None:
        boards = f" on {self._boards} boards" * (self._boards > 1)
        show(
            f"Playing{boards} with the tree {self._tree.name}, in {self._tree.recipe.mode} mode.", self._help
        )
        self._show(self._steps[-1])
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
        here: _Step[Played, Reply] = self._steps[-1]
        if line.lower() == "undo":
            if len(self._steps) == 1:
                raise InputError("There is nothing to undo.")
            self._steps.pop()
        elif line.lower() in ("skip", "-1"):
            self._steps.append(self._step(here.rows, (*here.skipped, here.advice.guess or guess)))
        elif self._game.spelled(line) in self._game.index and not is_feedback(
            line, self._game.tiling.symbols
        ):
            self._steps.append(here._replace(guess=self._game.spelled(line)))
        else:
            self._steps.append(self._step(self._with_line(here.rows, line, guess), ()))
        step = self._steps[-1]
        if step.guess != step.advice.guess:
            show(f"Type the colours that {step.guess} got.")
        else:
            self._show(step)

    def _step(self, rows: tuple[Played, ...], skipped: tuple[str, ...]) -> _Step[Played, Reply]:
        advice = self._advice(rows, (*self._ban, *skipped))
        return _Step(rows, skipped, advice, advice.guess)

    @abstractmethod
    def _advice(self, rows: tuple[Played, ...], ban: Sequence[str]) -> Reply: ...

    @abstractmethod
    def _with_line(self, rows: tuple[Played, ...], line: str, guess: str) -> tuple[Played, ...]:
        """The rows and those of a line: colours alone, which are for `guess`, or words with their colours."""

    @abstractmethod
    def _show(self, step: _Step[Played, Reply]) -> None: ...


class _OneBoard(_Assistant[Row, Advice]):
    def _advice(self, rows: History, ban: Sequence[str]) -> Advice:
        return advice_for(self._tree, rows, ban, self._used, self._budget)

    def _with_line(self, rows: History, line: str, guess: str) -> History:
        try:
            return (*rows, Row(guess, parse_feedback(line, self._game.length, self._game.tiling)))
        except HistoryError as not_colours:
            try:
                typed = parse_history(line, self._game)
            except HistoryError as not_rows:
                if re.search(r"\S\S[\s:=]", line):
                    # The parser numbers rows from the start of the line, not of the game.
                    raise HistoryError(str(not_rows).removeprefix("Row 1: ")) from None
                raise HistoryError(
                    f"{not_colours}\nFor a word of your own, type the word and its colours."
                ) from None
        warn(*typed.notes)
        return rows + typed.rows

    def _show(self, step: _Step[Row, Advice]) -> None:
        from treegen.cli.tiles import board

        rows, tiling = step.rows, self._game.tiling
        show("", *([board(rows, tiling)] if rows else []))
        show_advice(step.advice, self._tree, rows, brief=True, skipped=tiling.fitting(step.skipped, rows))


class _SeveralBoards(_Assistant[BoardsRow, BoardsAdvice]):
    def _advice(self, rows: tuple[BoardsRow, ...], ban: Sequence[str]) -> BoardsAdvice:
        return boards_advice_for(self._tree, rows, self._boards, ban, self._used, self._budget)

    def _with_line(self, rows: tuple[BoardsRow, ...], line: str, guess: str) -> tuple[BoardsRow, ...]:
        first = re.split(r"[\s/]+", line.lstrip("/"))[0]
        typed = f"{guess}:{line}" if is_feedback(first, self._game.tiling.symbols) else line
        return parse_boards([*rows, typed], self._game, self._boards, skips_solved=True)

    def _show(self, step: _Step[BoardsRow, BoardsAdvice]) -> None:
        show("")
        if step.rows:
            show_grids(step.rows, self._game.tiling)
            show("")
        show_boards_advice(step.advice, len(step.rows))
