"""The registry of strategies. To add one, write its file and name it here."""

import pkgutil
from collections.abc import Iterator, Mapping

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
DEFAULT_STRATEGIES = ("entropy", "qlearning", "mcts", "optimal")


class _Registry(Mapping[str, Strategy]):
    """Imports a strategy, and numba with it, only when it is asked for."""

    def __getitem__(self, name: str) -> Strategy:
        strategy: Strategy = pkgutil.resolve_name(f"{__name__}.{_DEFINITIONS[name]}")
        return strategy

    def __contains__(self, name: object) -> bool:
        return name in _DEFINITIONS

    def __iter__(self) -> Iterator[str]:
        return iter(_DEFINITIONS)

    def __len__(self) -> int:
        return len(_DEFINITIONS)


STRATEGIES: Mapping[str, Strategy] = _Registry()


def strategy_named(name: str) -> Strategy:
    if name not in STRATEGIES:
        raise InputError(
            f"There is no strategy {name!r}. Choose from {', '.join(STRATEGIES)}, or MODULE:FUNCTION."
        )
    return STRATEGIES[name]
