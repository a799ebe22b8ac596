"""A tree as data: frozen parallel arrays, and how it was made."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.game.branch import Branch, Proof
from treegen.game.chances import Basis, Odds
from treegen.game.days import as_day, shares_kept
from treegen.game.feedback import History, Row, decode, encode
from treegen.game.frequencies import is_english
from treegen.game.likeness import common_probes, word_facts
from treegen.game.lists import Game
from treegen.game.objectives import Objective
from treegen.game.rules import DEFAULT_MAX_GUESSES, Mode, breach
from treegen.game.weights import after_past_answers, language_of, whole_weights

Probes = Literal["all", "common", "answers"]
Cover = Literal["answers", "likely", "all"]
SettingValue = bool | int | float | str
IMPORTED, CUSTOM = "imported", "custom"
"""The strategy of a tree from a file, and of one from a function that was passed in Python."""


@dataclass(frozen=True)
class Recipe:
    """How a tree was made, and what its search proved."""

    strategy: str
    mode: Mode = "normal"
    settings: Mapping[str, SettingValue] = field(default_factory=dict)
    seed: int = 0
    opening: tuple[str, ...] = ()
    """The words that the caller fixed; empty if the strategy chose its own opener."""
    max_guesses: int = DEFAULT_MAX_GUESSES
    objective: str = "mean"
    weights: str | None = None
    """The source of the answers' weights, or None if they are equally likely."""
    cover: Cover = "answers"
    proof: Proof = "none"
    note: str = ""
    """What a reader should know of the search, such as that its time ran out."""
    lower_bound: int | None = None
    """If it did: a total, by the tree's weights, that no tree with this opening, mode and cap beats."""
    probes: Probes = "all"
    """The words that may be played when they cannot win."""
    used: Mapping[str, str | None] = field(default_factory=dict)
    """The past answers that it was built for, with any days."""

    @property
    def goal(self) -> Objective:
        return Objective.named(self.objective, self.max_guesses)

    @property
    def is_weighted(self) -> bool:
        return bool(self.weights or self.used)

    @property
    def proves_its_total(self) -> bool:
        """Another objective comes before the total, so its proof is not of that alone."""
        return self.proof != "none" and self.objective == "mean"


def probes_of(game: Game, recipe: Recipe) -> NDArray[np.bool_] | None:
    """Which words a tree and its live plans may probe with; None for all."""
    if recipe.probes == "answers":
        return np.arange(len(game.guesses)) < len(game.answers)
    return common_probes(game) if recipe.probes == "common" and _modelled(game, recipe) else None


def _modelled(game: Game, recipe: Recipe) -> bool:
    return is_english(language_of(game, recipe.weights)) and word_facts(game) is not None


class Nodes(NamedTuple):
    """Parallel arrays, an entry a node. Node 0 is the root; the rest are sorted by parent, then feedback."""

    guess: NDArray[np.int32]
    """The index in `Game.guesses` of the word to play."""
    parent: NDArray[np.int32]
    """An earlier node, or -1 for the root."""
    feedback: NDArray[np.uint16]
    """The pattern on the parent's guess that leads here; 0 for the root."""

    @classmethod
    def flatten(cls, root: Branch, game: Game) -> "Nodes":
        """The arrays for `root`, whose guesses must all be in `game`."""
        entries: list[tuple[int, int, int]] = []
        queue = deque([(root, -1, 0)])
        while queue:
            branch, parent, pattern = queue.popleft()
            for child_pattern, child in sorted((encode(tiles), c) for tiles, c in branch.children.items()):
                queue.append((child, len(entries), child_pattern))
            entries.append((game.index[branch.guess], parent, pattern))
        guesses, parents, patterns = zip(*entries, strict=True)
        return cls(np.array(guesses, np.int32), np.array(parents, np.int32), np.array(patterns, np.uint16))


class Alternatives(NamedTuple):
    """Other good guesses: parallel arrays, sorted by node and then best first."""

    node: NDArray[np.int32]
    guess: NDArray[np.int32]
    mean: NDArray[np.float64]
    """Expected guesses from this one on, with greedy play after it."""
    worst: NDArray[np.int32]
    groups: NDArray[np.int32]
    """How many different feedbacks the guess can get."""

    @classmethod
    def none(cls) -> "Alternatives":
        empty = np.empty(0, np.int32)
        return cls(empty, empty, np.empty(0, np.float64), empty, empty)


class Replay(NamedTuple):
    """What happened when every covered word was played."""

    turns: dict[str, int]
    """The guesses that each word took. A word that the tree never wins is absent."""
    reaching: list[list[str]]
    """For each node, the words that get there, likeliest first."""
    faults: list[str]
    """Every way in which the tree is unsound."""


@dataclass(frozen=True, eq=False)
class TreeData:
    """Everything that a store keeps of one tree. Nothing here is checked: see `replay`."""

    name: str
    game: Game
    recipe: Recipe
    nodes: Nodes
    weights: NDArray[np.int64] = field(default_factory=lambda: np.empty(0, np.int64))
    """A positive weight for each word of `weighed`, before any past answers; or empty if all are equal."""
    alternatives: Alternatives = field(default_factory=Alternatives.none)
    curve: NDArray[np.float64] = field(default_factory=lambda: np.empty((0, 2), np.float64))
    """The learning curve, if any: rows of (episodes played, mean guesses of the greedy policy)."""
    likely: NDArray[np.int32] = field(default_factory=lambda: np.empty(0, np.int32))
    """If the cover is `likely`, the unlisted words that the tree wins: rising indices in `Game.guesses`."""

    def __post_init__(self) -> None:
        for array in (*self.nodes, *self.alternatives, self.weights, self.curve, self.likely):
            array.flags.writeable = False

    @property
    def weighed(self) -> tuple[str, ...]:
        return self.game.answers if self.recipe.cover == "answers" else self.game.guesses

    @cached_property
    def listed(self) -> frozenset[str]:
        return frozenset(self.game.answers)

    @cached_property
    def covered(self) -> tuple[str, ...]:
        """The words that the tree must win."""
        if self.recipe.cover != "likely":
            return self.weighed
        return self.game.answers + tuple(self.game.guesses[place] for place in self.likely.tolist())

    @cached_property
    def plain_weight_of(self) -> dict[str, int]:
        """The weight of each covered word, before any past answers."""
        return self._of_covered(self.weights.tolist() or [1] * len(self.weighed))

    @cached_property
    def weight_of(self) -> dict[str, int]:
        """The weights that the tree plays for."""
        if not self.shares:
            return self.plain_weight_of
        if self.recipe.cover == "likely":
            return self._of_covered(whole_weights(self.odds(self.language).chances(self.shares)))
        return self.weights_after(self.covered, self.shares)

    @cached_property
    def shares(self) -> dict[str, float]:
        """What each of the recipe's past answers keeps of its chance."""
        return shares_kept({word: as_day(day) for word, day in self.recipe.used.items()})

    def weights_after(self, words: Iterable[str], shares: Mapping[str, float]) -> dict[str, int]:
        """For covered words, given past answers. With the cover `all`, a listed word outweighs any other."""
        weights = after_past_answers({word: self.plain_weight_of[word] for word in words}, shares)
        floor = 1 + max((weight for word, weight in weights.items() if word not in self.listed), default=0)
        return {
            word: max(floor, weight) if word in self.listed else weight for word, weight in weights.items()
        }

    def _of_covered(self, weights: list[int]) -> dict[str, int]:
        if self.recipe.cover == "likely":
            weights = weights[: len(self.game.answers)] + [weights[place] for place in self.likely.tolist()]
        return dict(zip(self.covered, weights, strict=True))

    @property
    def language(self) -> str | None:
        return language_of(self.game, self.recipe.weights)

    @property
    def probes_are_common(self) -> bool:
        return self.recipe.probes == "common" and _modelled(self.game, self.recipe)

    def odds(self, language: str | None) -> Odds:
        """The odds of every legal word: the tree's own where it has them, else as `Odds.of` finds them."""
        game, listed = self.game, [self.plain_weight_of[word] for word in self.game.answers]
        if self.recipe.cover != "likely":
            return Odds.of(game, listed, language)
        unlisted = self.weights[len(listed) :].astype(float)
        modelled = _modelled(game, self.recipe)
        basis: Basis = "model" if modelled else "frequencies" if len(set(unlisted)) > 1 else "equal"
        return Odds(game, np.array(listed, float), unlisted, basis)

    @cached_property
    def words(self) -> list[str]:
        """The word to play at each node."""
        return [self.game.guesses[guess] for guess in self.nodes.guess.tolist()]

    @cached_property
    def children(self) -> list[dict[str, int]]:
        """For each node, the node that each feedback leads to."""
        patterns = self.nodes.feedback.tolist()
        tiles = {pattern: decode(pattern, self.game.length) for pattern in set(patterns)}
        children: list[dict[str, int]] = [{} for _ in patterns]
        for node, parent in enumerate(self.nodes.parent.tolist()[1:], start=1):
            children[parent][tiles[patterns[node]]] = node
        return children

    @cached_property
    def replay(self) -> Replay:
        """Play every covered word with the plain scorer, trusting nothing but the rules."""
        reaching: list[list[str]] = [[] for _ in self.words]
        reaching[0] = sorted(self.covered, key=self.weight_of.__getitem__, reverse=True)
        turns: dict[str, int] = {}
        faults: list[str] = []
        mode, tiling = self.recipe.mode, self.game.tiling
        for node, history in self.walk():
            guess, children = self.words[node], self.children[node]
            if not reaching[node]:
                faults.append(f"no answer reaches {' '.join(map(str, history))}")
            if reason := breach(guess, history, mode, tiling):
                faults.append(f"{guess} is illegal in {mode} mode: {reason}")
            for word in reaching[node]:
                if word == guess:
                    turns[word] = len(history) + 1
                elif (child := children.get(tiling.score(guess, word))) is not None:
                    reaching[child].append(word)
                else:
                    faults.append(f"{word} is never won: its feedback on {guess} has no branch")
        return Replay(turns, reaching, faults)

    def node_after(self, history: History) -> int | None:
        """The node that `history` leads to, or None if it leaves the tree."""
        words, children = self.words, self.children
        node = 0
        for guess, feedback in history:
            if guess != words[node] or feedback not in children[node]:
                return None
            node = children[node][feedback]
        return node

    def walk(self) -> Iterator[tuple[int, History]]:
        """Every node with the history that leads to it, depth first."""
        stack: list[tuple[int, History]] = [(0, ())]
        while stack:
            node, history = stack.pop()
            yield node, history
            for tiles, child in reversed(self.children[node].items()):
                stack.append((child, (*history, Row(self.words[node], tiles))))
