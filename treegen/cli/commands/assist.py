"""`assist`: play along at a prompt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from treegen import Advice, BoardsAdvice, Tree
from treegen.cli import options
from treegen.cli.advice_flags import AdviceFlags
from treegen.cli.advice_view import advice_for, show_advice
from treegen.cli.boards_view import show_boards_advice
from treegen.cli.terminal import QUIT, ask, show, warn
from treegen.cli.tiles import board, boards_side_by_side
from treegen.errors import HistoryError, InputError
from treegen.game.days import Used
from treegen.game.feedback import History, Row
from treegen.game.lists import Game
from treegen.reading.history import example_feedback, is_feedback, parse_boards, parse_feedback, parse_history

_HELP = """\
Type the colours that you got{where}: g green, y yellow, b grey, as in {colours}.
If you played another word, type it first, then its colours.
Also: skip or -1 (the next best word), undo, help, quit."""


class _Step(NamedTuple):
    rows: tuple[Any, ...]
    """Each a `Row` or, on several boards, a `BoardsRow`."""
    skipped: tuple[str, ...]
    """Suggestions that the player turned down on this turn."""
    advice: Advice | BoardsAdvice
    guess: str | None
    """The word that the next colours are for: the suggestion, or one that the player typed."""


def assist(flags: AdviceFlags, boards: options.BoardCount = None, ban: options.Ban = None) -> None:
    """Play along with a real game: type the colours, get the next guess."""
    tree = options.chosen_store(flags.store).pick(flags.tree, mode=flags.mode)
    banned = options.listed_words("--ban", ban, tree.game)
    assistant = _Assistant(tree, boards, banned, flags.past_answers(tree.game), flags.budget)
    steps = [assistant.step(())]
    colours = example_feedback(tree.game.length)
    if boards is None:
        playing, how = "Playing", _HELP.format(where="", colours=colours)
    else:
        playing = f"Playing on {boards} boards"
        how = _HELP.format(where=" on each unsolved board", colours=f"{colours} {colours}")
    show(f"{playing} with the tree {tree.name}, in {tree.recipe.mode} mode.", how)
    assistant.show(steps[-1])
    while guess := steps[-1].guess:
        line = ask(f"{guess}> ")
        if line is None or line.lower() in QUIT:
            return
        if line.lower() in ("help", "?"):
            show(how)
            continue
        try:
            steps = assistant.obey(steps, line, guess)
        except InputError as error:
            warn(str(error))
        else:
            assistant.show(steps[-1])


@dataclass(frozen=True)
class _Assistant:
    tree: Tree
    boards: int | None
    ban: Sequence[str]
    used: Used
    budget: float | None

    def step(self, rows: tuple[Any, ...], skipped: tuple[str, ...] = ()) -> _Step:
        ban = (*self.ban, *skipped)
        advice = advice_for(self.tree, rows, self.budget, boards=self.boards, ban=ban, used=self.used)
        return _Step(rows, skipped, advice, advice.guess)

    def obey(self, steps: list[_Step], line: str, guess: str) -> list[_Step]:
        """The steps after a line: a command, a word, colours for `guess`, or words with their colours."""
        here, game = steps[-1], self.tree.game
        if line.lower() == "undo":
            if len(steps) == 1:
                raise InputError("There is nothing to undo.")
            return steps[:-1]
        if line.lower() in ("skip", "-1"):
            return [*steps, self.step(here.rows, (*here.skipped, here.advice.guess or guess))]
        if game.spelled(line) in game.index and not is_feedback(line, game.tiling.symbols):
            return [*steps, here._replace(guess=game.spelled(line))]
        if self.boards is None:
            return [*steps, self.step(here.rows + _typed_rows(line, guess, game))]
        first = re.split(r"[\s/]+", line.lstrip("/"))[0]
        typed = f"{guess}:{line}" if is_feedback(first, game.tiling.symbols) else line
        return [*steps, self.step(parse_boards([*here.rows, typed], game, self.boards, skips_solved=True))]

    def show(self, step: _Step) -> None:
        rows, tiling = step.rows, self.tree.game.tiling
        if step.guess != step.advice.guess:
            show(f"Type the colours that {step.guess} got.")
        elif isinstance(step.advice, BoardsAdvice):
            show("", *([boards_side_by_side(rows, tiling), ""] if rows else []))
            show_boards_advice(step.advice, len(rows))
        else:
            show("", *([board(rows, tiling)] if rows else []))
            show_advice(step.advice, self.tree, rows, brief=True, skipped=tiling.fitting(step.skipped, rows))


def _typed_rows(line: str, guess: str, game: Game) -> History:
    """On one board: colours alone, which are for `guess`, or words with their colours."""
    try:
        return (Row(guess, parse_feedback(line, game.length, game.tiling)),)
    except HistoryError as not_colours:
        try:
            typed = parse_history(line, game)
        except HistoryError as not_rows:
            if re.search(r"\S\S[\s:=]", line):
                # The parser numbers rows from the start of the line, not of the game.
                raise HistoryError(str(not_rows).removeprefix("Row 1: ")) from None
            raise HistoryError(
                f"{not_colours}\nFor a word of your own, type the word and its colours."
            ) from None
    warn(*typed.notes)
    return typed.rows
