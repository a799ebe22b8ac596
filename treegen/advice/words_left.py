"""The words that can still be the answer: each one's chance, and which of them a plan plays for."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.advice.question import Question
from treegen.advice.slips import dead_end
from treegen.game.alphabet import alphabet_of
from treegen.game.chances import Basis, Odds
from treegen.game.feedback import History, Row
from treegen.game.frequencies import DEFAULT_LANGUAGE
from treegen.game.likeness import word_facts
from treegen.game.weights import MAX_TOTAL, whole_weights
from treegen.trees.data import TreeData

_LEAST_LIKELY_PLANNED = 0.01
"""A `likely` tree's live plan also plays for any word with this share of the likeliest word's chance."""
_FINEST_SHARE = 10_000
"""Weights are whole numbers, so they are scaled by this before a past answer takes its share."""
_MASKS_KEPT = 512


class WordsLeft(NamedTuple):
    chances: dict[str, float]
    """Every legal word that fits, likeliest first. They sum to 1."""
    basis: Basis
    weights: dict[str, int]
    """Those that a plan must win, heaviest first."""
    counted: list[str]
    """The first of `weights`: those that a reply's figures count."""
    candidates: list[str]
    """The listed answers that fit or, if none does, all the words that fit."""
    widened: bool
    """Whether no listed answer is left."""


class Vocabulary:
    """One tree's legal words, arranged to find those that fit. Safe to share between threads."""

    def __init__(self, tree: TreeData) -> None:
        self.tree = tree
        self._tiling, self._alphabet = tree.game.tiling, alphabet_of(tree.game)
        self._letters = self._alphabet.numbers(tree.game.guesses).T.copy()
        self._placed = lru_cache(_MASKS_KEPT)(self._find_placed)
        self._copies = lru_cache(_MASKS_KEPT)(self._count_copies)

    def words_left(self, question: Question, *, on_tree: bool = False) -> WordsLeft:
        """With `on_tree`, the weights are the tree's own. Raises HistoryError if no word fits."""
        tree, history, banned, used = question
        game = tree.game
        places = self._fitting(history)
        if banned:
            places = np.setdiff1d(places, [game.index[word] for word in banned if word in game.index])
        if not len(places):
            raise dead_end(game, history)
        listed = [game.guesses[place] for place in places[places < len(game.answers)].tolist()]
        # With no listed answer left, a lookup is over, and there is time to load frequencies.
        odds = self.odds if listed or on_tree else self._widened_odds
        chance = (odds.chances(used) if used or odds is not self.odds else self._plain_chances)[places]
        order = np.lexsort((-self._zipf[places], -chance))
        words = map(game.guesses.__getitem__, places[order].tolist())
        chances = dict(zip(words, (chance[order] / chance.sum()).tolist(), strict=True))
        if on_tree or (listed and tree.recipe.cover != "likely"):
            weights = _tree_weights(tree, [game.guesses[place] for place in places.tolist()], listed, used)
        else:
            weights = _chance_weights(tree, chances)
        likely, listed_set = tree.recipe.cover == "likely", set(listed)
        candidates = [word for word in weights if word in listed_set] or list(chances if likely else weights)
        counted = list(weights) if likely else candidates
        return WordsLeft(chances, odds.basis, weights, counted, candidates, not listed)

    @cached_property
    def odds(self) -> Odds:
        return self.tree.odds(self.tree.language)

    @cached_property
    def _widened_odds(self) -> Odds:
        return self.tree.odds(DEFAULT_LANGUAGE) if self.odds.basis == "equal" else self.odds

    @cached_property
    def _plain_chances(self) -> NDArray[np.float64]:
        return self.odds.chances()

    @cached_property
    def _zipf(self) -> NDArray[np.int64]:
        facts = word_facts(self.tree.game)
        return facts.zipf if facts else np.zeros(len(self.tree.game.guesses), np.int64)

    def _fitting(self, history: History) -> NDArray[np.intp]:
        """As `feedback.fitting`, as places in the game's words, and a hundred times quicker."""
        fits = np.ones(self._letters.shape[1], bool)
        for row in history:
            self._narrow(fits, row)
        places = np.flatnonzero(fits)
        # The words left all get the same colours, but not these if a yellow follows a grey of its letter.
        first = self.tree.game.guesses[places[0]] if len(places) else None
        return (
            places
            if first and all(self._tiling.score(row.guess, first) == row.feedback for row in history)
            else places[:0]
        )

    def _narrow(self, fits: NDArray[np.bool_], row: Row) -> None:
        played = list(zip(self._tiling.tiles(row.guess), row.feedback, strict=True))
        coloured = [letter for letter, tile in played if tile != "b"]
        for place, (letter, tile) in enumerate(played):
            if tile != "b" or letter in coloured:
                fits &= self._placed(letter, place) if tile == "g" else ~self._placed(letter, place)
            # A grey tile shows that the answer has no more copies than were coloured.
            copies, shown = self._copies(letter), coloured.count(letter)
            fits &= copies == shown if tile == "b" else copies >= shown

    def _find_placed(self, letter: str, place: int) -> NDArray[np.bool_]:
        return np.asarray(self._letters[place] == self._alphabet.number(letter))

    def _count_copies(self, letter: str) -> NDArray[np.uint8]:
        return np.asarray((self._letters == self._alphabet.number(letter)).sum(axis=0, dtype=np.uint8))


def _tree_weights(
    tree: TreeData, fits: Sequence[str], listed: Sequence[str], used: Mapping[str, float]
) -> dict[str, int]:
    weight_of = tree.weight_of
    weights = {
        word: weight_of[word]
        for word in (listed if tree.recipe.cover == "answers" else fits)
        if word in weight_of
    }
    if not used.keys().isdisjoint(weights):
        scale = max(1, min(_FINEST_SHARE, MAX_TOTAL // sum(weights.values())))
        weights = {
            word: max(1, round(weight * scale * used.get(word, 1))) for word, weight in weights.items()
        }
    if tree.recipe.cover == "all":
        # Even a demoted listed answer outweighs every unlisted word.
        floor = 1 + max((weights[word] for word in fits[len(listed) :]), default=0)
        weights.update({word: max(floor, weights[word]) for word in listed})
    return dict(sorted(weights.items(), key=lambda entry: -entry[1]))


def _chance_weights(tree: TreeData, chances: dict[str, float]) -> dict[str, int]:
    if tree.recipe.cover == "likely" and not tree.weight_of.keys().isdisjoint(chances):
        least = _LEAST_LIKELY_PLANNED * next(iter(chances.values()))
        chances = {
            word: chance for word, chance in chances.items() if chance >= least or word in tree.weight_of
        }
    return dict(zip(chances, whole_weights(list(chances.values())), strict=True))
