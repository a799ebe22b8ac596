"""Plan for several boards, now. This imports numba."""

from treegen.advice.boards import BoardsChoice, OpenBoards
from treegen.advice.live_plan import position_of
from treegen.search.boards import DEFAULT_BUDGET, BoardsSearch
from treegen.search.loading import once_loaded
from treegen.search.workers import Workers


def plan_boards(boards: OpenBoards, budget: float | None) -> BoardsChoice:
    """With no `budget`, the work is counted instead of timed, so it repeats."""
    workers = Workers(1, metered=budget is None)
    weights = {word: left.weights[word] for left in boards.open for word in left.counted}

    def plan() -> BoardsChoice:
        position = position_of(boards.question, weights, workers).with_turns(boards.turns)
        search = BoardsSearch(position, [left.counted for left in boards.open])
        return BoardsChoice(*search.plan(DEFAULT_BUDGET if budget is None else budget))

    return workers.interruptibly(plan if budget is None else lambda: once_loaded(plan, budget))
