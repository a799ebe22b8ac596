"""Get advice for several boards from a tree, and show it."""

from collections.abc import Sequence

from treegen import BoardsAdvice, BoardsRow, BoardState, Tree
from treegen.cli.advice_view import chances_of
from treegen.cli.progress import progress
from treegen.cli.terminal import chance, counted, show, table, warn
from treegen.game.days import Used
from treegen.game.feedback import Row
from treegen.game.tiling import Tiling
from treegen.reading.history import BoardsHistoryLike

_WORDS_SHOWN = 4


def boards_advice_for(
    tree: Tree,
    rows: BoardsHistoryLike,
    boards: int,
    ban: Sequence[str] = (),
    used: Used = (),
    budget: float | None = None,
    *,
    all_words: bool = False,
) -> BoardsAdvice:
    if advice := tree.lookup(rows, boards=boards, ban=ban, used=used, all=all_words):
        return advice
    with progress("Planning"):
        return tree.next(rows, boards=boards, ban=ban, used=used, budget=budget, all=all_words)


def show_boards_advice(advice: BoardsAdvice, played: int, *, all_words: bool = False) -> None:
    from rich.text import Text

    if advice.guess is None:
        late = f", which is a loss: the game allows {advice.max_guesses}" * (played > advice.max_guesses)
        show(f"Solved: all {len(advice.boards)} boards in {counted(played, 'guess')}{late}.")
        warn(*advice.notes)
        return
    show(Text.assemble("Play ", (advice.guess, "bold green"), f", {_standing(advice)}."))
    shown = None if all_words else _WORDS_SHOWN * bool(played)
    facts = [(f"Board {number}", _words(board, shown)) for number, board in enumerate(advice.boards, start=1)]
    if any(not word.listed for board in advice.boards for word in board.words[:shown] if not board.solved):
        facts.append(("", "* is not on the answer list"))
    if advice.expected_guesses is not None:
        mean = f"{'' if advice.exact else 'about '}{advice.expected_guesses:.2f}"
        facts.append(
            ("Guesses", f"{mean} more on average, counting this one; {played} of {advice.max_guesses} used")
        )
    show(table(("", ""), ((Text(label, "dim"), fact) for label, fact in facts)))
    warn(*advice.notes)


def show_grids(rows: Sequence[BoardsRow], tiling: Tiling) -> None:
    """The boards side by side, as many as fit the width."""
    from rich.columns import Columns
    from rich.text import Text

    from treegen.cli.tiles import tiles

    grids = (
        Text("\n").join(
            [Text(f"Board {board + 1}", "dim")]
            + [tiles(Row(row.guess, row.feedbacks[board]), tiling) for row in rows if row.feedbacks[board]]
        )
        for board in range(len(rows[0].feedbacks))
    )
    show(Columns(grids, padding=(1, 3)))


def _standing(advice: BoardsAdvice) -> str:
    if advice.source == "tree":
        return f"the opener of the tree {advice.tree}"
    wins = [
        f"board {number} ({chance(word.chance)})"
        for number, board in enumerate(advice.boards, start=1)
        for word in board.words
        if word.word == advice.guess and not board.solved
    ]
    return f"which could win {' or '.join(wins)}" if wins else "to split the words left"


def _words(board: BoardState, shown: int | None) -> str:
    return (
        f"solved: {board.words[0].word}" if board.solved else chances_of(board.words[:shown], board.fitting)
    )
