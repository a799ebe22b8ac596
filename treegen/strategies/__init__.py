"""The registry of strategies. To add one, write its file and name it here."""

import pkgutil

from treegen.errors import InputError
from treegen.strategies.protocol import Setting, Strategy

__all__ = ["DEFAULT_STRATEGIES", "STRATEGIES", "Setting", "Strategy", "strategy_named"]

_DEFINITIONS = {
    "entropy": "greedy:ENTROPY",
    "qlearning": "qlearning:QLEARNING",
    "mcts": "mcts:MCTS",
    "optimal": "optimal:OPTIMAL",
    "most-parts": "greedy:MOST_PARTS",
    "expected-size": "greedy:EXPECTED_SIZE",
    "minimax": "greedy:MINIMAX",
    "letters": "letters:LETTERS",
    "naive": "paper.naive:NAIVE",
    "mcts-tiles": "paper.mcts_tiles:MCTS_TILES",
    "qlearning-tiles": "paper.qlearning_tiles:QLEARNING_TILES",
}
STRATEGIES = tuple(_DEFINITIONS)
DEFAULT_STRATEGIES = ("entropy", "qlearning", "mcts", "optimal")


def strategy_named(name: str) -> Strategy:
    """A strategy is imported, and numba with it, only when it is asked for."""
    if name not in STRATEGIES:
        raise InputError(
            f"There is no strategy {name!r}. Choose from {', '.join(STRATEGIES)}, or MODULE:FUNCTION."
        )
    strategy: Strategy = pkgutil.resolve_name(f"{__name__}.{_DEFINITIONS[name]}")
    return strategy
