"""Slow, plain solvers and small seeded games to hold the fast ones against. They use no kernel."""

import math
import random
from functools import cache

import treegen
from treegen.game.feedback import Row, score
from treegen.game.rules import breach


def random_game(seed, length=4, answers=14, extra=10):
    """Words over a few letters, so that repeats are common. Odd seeds give traps, such as _ight."""
    draw = random.Random(seed)
    alphabet = "abcdefghijkl"[: max(draw.randint(4, 9), 9 - length)]

    def word():
        return "".join(draw.choices(alphabet, k=length))

    listed = set()
    while len(listed) < answers:
        stem, place = word(), draw.randrange(length)
        for letter in draw.sample(alphabet, draw.randint(3, len(alphabet)) if seed % 2 else 1):
            listed.add(stem[:place] + letter + stem[place + 1 :])
    listed = sorted(listed)[:answers]
    counts = {word: draw.choice([1, 1, 2, 5, 40, 1000]) for word in listed}
    return treegen.Game(listed, [word() for _ in range(extra)], counts=counts)


class BruteForce:
    """Tries every legal guess at every position."""

    def __init__(self, game, mode="normal", weights=None):
        self.game, self.mode = game, mode
        self.weights = weights or dict.fromkeys(game.answers, 1)
        self.total = cache(self._total)
        self.winnable = cache(self._winnable)
        self._score = cache(score)
        self._allowed = cache(lambda row: frozenset(w for w in game.guesses if not breach(w, [row], mode)))

    def start(self, history=()):
        """The candidates and the legal guesses after `history`."""
        words = tuple(w for w in self.weights if all(score(guess, w) == tiles for guess, tiles in history))
        return words, frozenset(w for w in self.game.guesses if not breach(w, history, self.mode))

    def total_after(self, guess, words, legal, turns):
        parts = self._parts(guess, words, legal)
        return sum(self.weights[word] for word in words) + sum(self.total(*part, turns - 1) for part in parts)

    def _total(self, words, legal, turns):
        if turns == 0:
            return math.inf
        if len(words) == 1:
            return self.weights[words[0]]
        return min(self.total_after(guess, words, legal, turns) for guess in self._useful(words, legal))

    def _winnable(self, words, legal, turns):
        """The most weight that can be won in time."""
        if turns == 0:
            return 0
        return max(
            (self.weights[guess] if guess in words else 0)
            + sum(self.winnable(*part, turns - 1) for part in self._parts(guess, words, legal))
            for guess in self._useful(words, legal)
        )

    def _useful(self, words, legal):
        return [g for g in legal if g in words or len({self._score(g, word) for word in words}) > 1]

    def _parts(self, guess, words, legal):
        parts = {}
        for word in words:
            if word != guess:
                parts.setdefault(self._score(guess, word), []).append(word)
        return [(tuple(part), self._still_legal(legal, Row(guess, tiles))) for tiles, part in parts.items()]

    def _still_legal(self, legal, row):
        return legal if self.mode == "normal" else legal & self._allowed(row)


def weighted_total(tree, weights=None):
    return sum(
        weight * len(tree.path(word))
        for word, weight in (weights or dict.fromkeys(tree.game.answers, 1)).items()
    )
