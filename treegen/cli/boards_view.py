"""Show the advice for several boards."""

from treegen import BoardsAdvice, BoardState
from treegen.cli.advice_view import chances_of, show_guess
from treegen.cli.terminal import chance, game_length, show, warn

_WORDS_SHOWN = 4


def show_boards_advice(advice: BoardsAdvice, played: int, *, all_words: bool = False) -> None:
    if advice.guess is None:
        show(f"Solved: all {len(advice.boards)} boards in {game_length(played, advice.max_guesses)}.")
        warn(*advice.notes)
        return
    shown = None if all_words else (_WORDS_SHOWN if played else 0)
    facts = [(f"Board {number}", _words(board, shown)) for number, board in enumerate(advice.boards, start=1)]
    if any(not word.listed for board in advice.boards for word in board.words[:shown] if not board.solved):
        facts.append(("", "* is not on the answer list"))
    if advice.expected_guesses is not None:
        mean = f"{'' if advice.exact else 'about '}{advice.expected_guesses:.2f}"
        facts.append(
            ("Guesses", f"{mean} more on average, counting this one; {played} of {advice.max_guesses} used")
        )
    show_guess(advice.guess, _standing(advice), facts)
    warn(*advice.notes)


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
