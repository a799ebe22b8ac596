"""The words that can still be the answer: each one's chance, and which of them a plan plays for."""

import math
import zlib
from collections.abc import Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.advice.fitting import WordFilter
from treegen.advice.question import Question
from treegen.advice.slips import corrections, dead_end
from treegen.game.chances import Basis, Odds
from treegen.game.frequencies import DEFAULT_LANGUAGE
from treegen.game.likeness import word_facts
from treegen.game.weights import whole_weights
from treegen.trees.data import TreeData

_LEAST_LIKELY_PLANNED = 0.01
"""A `likely` tree's live plan also plays for any word with this share of the likeliest word's chance."""
_MOST_OTHERS_PLANNED = 300
"""Of those. Thousands of past answers can make thousands of obscure words that likely."""
_MOST_LABELS = 1 << 29
"""A live plan has a label for each of its words and each guess. Of more words, it takes the likeliest."""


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
    corrections: str = ""
    """If so, and the tree has no guess: the one-tile changes that a listed answer would fit."""

    def at_most(self, count: int) -> "WordsLeft":
        """The same, with a plan for no more than that many words."""
        if len(self.weights) <= count:
            return self
        weights = heaviest(self.weights, count)
        return self._replace(weights=weights, counted=[word for word in self.counted if word in weights])


def heaviest(weights: Mapping[str, int], count: int) -> dict[str, int]:
    """In their order. Ties go by a hash, so that words of equal weight come from the whole alphabet."""
    kept = set(sorted(weights, key=lambda word: (-weights[word], zlib.crc32(word.encode())))[:count])
    return {word: weight for word, weight in weights.items() if word in kept}


class Vocabulary:
    """One tree's legal words, arranged to find those that fit. Safe to share between threads."""

    def __init__(self, tree: TreeData) -> None:
        self.tree = tree
        self._filter = WordFilter(tree.game)

    def words_left(self, question: Question, *, on_tree: bool = False) -> WordsLeft:
        """With `on_tree`, the weights are the tree's own. Raises HistoryError if no word fits."""
        tree, history, banned, used, _ = question
        game = tree.game
        places = np.flatnonzero(self._filter.fits(history))
        if banned:
            places = np.setdiff1d(places, [game.index[word] for word in banned if word in game.index])
        if not len(places):
            raise dead_end(self._filter, history)
        listed = [game.guesses[place] for place in places[places < len(game.answers)].tolist()]
        # With no listed answer left, a lookup is over, and there is time to load frequencies.
        odds = self.odds if listed or on_tree else self._widened_odds
        chance = (odds.chances(used) if used or odds is not self.odds else self._plain_chances)[places]
        order = np.lexsort((-self._zipf[places], -chance))
        words = map(game.guesses.__getitem__, places[order].tolist())
        chances = dict(zip(words, (chance[order] / chance.sum()).tolist(), strict=True))
        if on_tree or (listed and tree.recipe.cover != "likely"):
            covered = [word for place in places.tolist() if (word := game.guesses[place]) in tree.weight_of]
            own = tree.weight_of if on_tree else tree.weights_after(covered, used)
            weights = {word: own[word] for word in sorted(covered, key=own.__getitem__, reverse=True)}
        else:
            weights = _chance_weights(question, chances)
        likely, listed_set = tree.recipe.cover == "likely", set(listed)
        candidates = [word for word in weights if word in listed_set] or list(chances if likely else weights)
        counted = list(weights) if likely else candidates
        fixes = "" if listed or on_tree else corrections(self._filter, history, len(game.answers))
        left = WordsLeft(chances, odds.basis, weights, counted, candidates, not listed, fixes)
        return left if on_tree else left.at_most(_MOST_LABELS // len(game.guesses))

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


def _chance_weights(question: Question, chances: dict[str, float]) -> dict[str, int]:
    tree = question.tree
    if tree.recipe.cover == "likely" and not tree.weight_of.keys().isdisjoint(chances):
        # Before any feedback no obscure word stands out, so the tree's own words are enough.
        least = _LEAST_LIKELY_PLANNED * next(iter(chances.values())) if question.history else math.inf
        others = (word for word, chance in chances.items() if chance >= least and word not in tree.weight_of)
        planned = set(islice(others, _MOST_OTHERS_PLANNED))
        chances = {
            word: chance for word, chance in chances.items() if word in planned or word in tree.weight_of
        }
    return dict(zip(chances, whole_weights(list(chances.values())), strict=True))
