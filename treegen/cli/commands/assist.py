"""`assist`: play along at a prompt."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

import typer

from treegen import Advice, BoardsAdvice, PastAnswers, Tree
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
_Hints = Annotated[bool, typer.Option("--hints", help="Show only how many words are left, until you ask.")]


class _Step(NamedTuple):
    rows: tuple[Any, ...]
    """Each a `Row` or, on several boards, a `BoardsRow`."""
    skipped: tuple[str, ...]
    """Suggestions that the player turned down on this turn."""
    advice: Advice | BoardsAdvice
    hidden: int
    """How many are still held back, of the letters worth testing, the guess and the words."""
    own: str = ""
    """A word that the player typed. The next colours are for it, and not for the suggestion."""


def assist(
    flags: AdviceFlags,
    boards: options.BoardCount = None,
    max_guesses: options.GameCap = None,
    ban: options.Ban = None,
    hints: _Hints = False,
) -> None:
    """Play along with a real game: type the colours, get the next guess."""
    tree = options.chosen_store(flags.store).pick(flags.tree, mode=flags.mode)
    banned = options.listed_words("--ban", ban, tree.game)
    assistant = _Assistant(
        tree, boards, max_guesses, banned, flags.past_answers(tree.game), flags.budget, hints
    )
    steps = [assistant.step(())]
    colours = " ".join([example_feedback(tree.game.length)] * (2 if boards else 1))
    how = _HELP.format(where=" on each unsolved board" if boards else "", colours=colours)
    playing = f"Playing on {boards} boards" if boards else "Playing"
    show(f"{playing} with the tree {tree.name}, in {tree.recipe.mode} mode.", how)
    assistant.show(steps[-1])
    while suggestion := steps[-1].advice.guess:
        guess = steps[-1].own or ("" if steps[-1].hidden > 1 else suggestion)
        line = ask(f"{guess}> ")
        if line is None or line.lower() in QUIT:
            return
        if line.lower() in ("help", "?"):
            show(how)
            continue
        try:
            steps = assistant.obey(steps, line, guess)
            assistant.show(steps[-1])
        except InputError as error:
            warn(str(error))
    answers = [state.words[0].word for state in getattr(steps[-1].advice, "boards", [steps[-1].advice])]
    offer = f"Save {', '.join(answers)} to your past answers? (y/n) "
    # A script that pipes a game in expects no question after it.
    if flags.past and sys.stdin.isatty() and (ask(offer) or "").lower() in ("y", "yes"):
        PastAnswers().add(answers, game=tree.game)


@dataclass(frozen=True)
class _Assistant:
    tree: Tree
    boards: int | None
    cap: int | None
    ban: Sequence[str]
    used: Used
    budget: float | None
    hints: bool

    def step(self, rows: tuple[Any, ...], skipped: tuple[str, ...] = ()) -> _Step:
        terms = {"boards": self.boards, "max_guesses": self.cap, "used": self.used}
        advice = advice_for(self.tree, rows, self.budget, ban=(*self.ban, *skipped), **terms)
        return _Step(rows, skipped, advice, 3 if self.hints else 0)

    def obey(self, steps: list[_Step], line: str, guess: str) -> list[_Step]:
        """The steps after a line: a command, a word, colours for `guess`, or words with their colours."""
        here, game = steps[-1], self.tree.game
        if line.lower() == "undo":
            if len(steps) == 1:
                raise InputError("There is nothing to undo.")
            return steps[:-1]
        if line.lower() in ("skip", "-1"):
            return [*steps, self.step(here.rows, (*here.skipped, here.advice.guess or guess))]
        if line.lower() == "hint" and self.hints:
            return [*steps[:-1], here._replace(hidden=max(0, here.hidden - 1), own="")]
        if game.spelled(line) in game.index and not is_feedback(line, game):
            return [*steps, here._replace(own=game.spelled(line))]
        only_colours = is_feedback(re.split(r"[\s/]+", line.lstrip("/"))[0], game)
        if only_colours and not guess:
            raise InputError("Type the word that you played, then its colours.")
        if self.boards is None:
            return [*steps, self.step(here.rows + _typed_rows(line, guess, game))]
        typed = f"{guess}:{line}" if only_colours else line
        return [*steps, self.step(parse_boards([*here.rows, typed], game, self.boards, skips_solved=True))]

    def show(self, step: _Step) -> None:
        rows, advice, tiling = step.rows, step.advice, self.tree.game.tiling
        if step.own:
            show(f"Type the colours that {step.own} got.")
            return
        show("")
        if rows:
            show(*([boards_side_by_side(rows, tiling), ""] if self.boards else [board(rows, tiling)]))
        if step.hidden and advice.guess:
            show(*_hints(step, advice.guess, self.tree.game)[: 4 - step.hidden], "Type hint to see more.")
            warn(*(note for note in advice.notes if advice.guess not in note))
        elif isinstance(advice, BoardsAdvice):
            show_boards_advice(advice, len(rows))
        else:
            show_advice(
                advice, self.tree, rows, self.cap, brief=True, skipped=tiling.fitting(step.skipped, rows)
            )


def _hints(step: _Step, guess: str, game: Game) -> list[str]:
    """The letters are the guess's new ones: sorted, and too few to give it away. The page's are the same."""
    boards = getattr(step.advice, "boards", [step.advice])
    left = ", ".join("solved" if each.solved else f"{each.fitting:,}" for each in boards)
    fresh = set(game.tiling.tiles(guess)).difference(*(game.tiling.tiles(row.guess) for row in step.rows))
    letters = " ".join(map(game.tiling.capital, sorted(fresh)[: (game.length + 1) // 2]))
    return [f"Words left: {left}", f"Letters worth testing: {letters or 'no new one'}", f"Play {guess}."]


def _typed_rows(line: str, guess: str, game: Game) -> History:
    """On one board: colours alone, which are for `guess`, or words with their colours."""
    try:
        return (Row(guess, parse_feedback(line, game)),)
    except HistoryError as not_colours:
        try:
            typed = parse_history(line, game)
        except HistoryError as not_rows:
            if re.search(r"\S\S[\s:=]", line):
                # The parser numbers rows from the start of the line, not of the game.
                raise HistoryError(str(not_rows).removeprefix("Row 1: ")) from None
            raise HistoryError(f"{not_colours}\nFor a word of your own, type it and its colours.") from None
    warn(*typed.notes)
    return typed.rows
