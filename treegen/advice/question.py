"""A player's position: which words can still be the answer, and how likely each is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treegen.advice.replies import Advice
from treegen.errors import HistoryError
from treegen.game.feedback import TILES, History, Row, fitting, score
from treegen.game.weights import MAX_TOTAL, unlisted_weights
from treegen.trees.data import TreeData

WIDENED_NOTE = "No listed answer fits, so the search is widened to all legal words, common ones first."
_ALL_BANNED_NOTE = "Every listed answer that fits is banned, so the search is widened to all legal words."

_UNUSED_ODDS = 20
"""How many times likelier a word is than if it had been an answer before."""
_CORRECTIONS_SHOWN = 4
_COLOURS = {"b": "grey", "y": "yellow", "g": "green"}


class Field(NamedTuple):
    """The words still in the running."""

    weights: dict[str, int]
    """Every word that a plan must win, likeliest first."""
    candidates: list[str]
    """Those of them that are listed answers or, if none is, all of them."""
    widened: bool
    notes: list[str]


class Situation(NamedTuple):
    tree: TreeData
    history: History
    banned: frozenset[str] = frozenset()
    used: frozenset[str] = frozenset()

    def field(self) -> Field:
        """The words that fit. Raises a HistoryError that names the row, and any corrections, if none does."""
        tree, game = self.tree, self.tree.game
        weights = {word: tree.weight_of[word] for word in self._fitting(tree.covered)}
        listed = {word for word in weights if game.index[word] < len(game.answers)}
        if not weights:
            weights = unlisted_weights(self._fitting(game.guesses), tree.recipe.weights)
        if not weights:
            raise self._dead_end()
        if not self.used.isdisjoint(weights):
            weights = self._demoted(weights)
        # Even a demoted listed answer outweighs every unlisted word.
        floor = 1 + max((weight for word, weight in weights.items() if word not in listed), default=0)
        weights.update({word: max(floor, weights[word]) for word in listed})
        weights = dict(sorted(weights.items(), key=lambda entry: -entry[1]))
        notes = self.warnings()
        if not listed and fitting(game.answers, self.history):
            notes.append(_ALL_BANNED_NOTE)
        elif not listed:
            notes.append(WIDENED_NOTE)
            if corrections := self._corrections(game.answers):
                notes.append(f"If a colour was mistyped, a listed answer would fit with {corrections}.")
        return Field(weights, [word for word in weights if word in listed or not listed], not listed, notes)

    def solved(self) -> Advice:
        """The reply to a history that ends all green, which the rows before must agree with."""
        answer = self.history[-1].guess
        for number, row in enumerate(self.history, start=1):
            if score(row.guess, answer) != row.feedback:
                raise HistoryError(
                    f"Row {number}: if the answer is {answer}, {row.guess} scores "
                    f"{score(row.guess, answer)}, not {row.feedback}. Correct one of the two rows.",
                    "impossible_history",
                )
        return Advice(
            guess=None,
            tree=self.tree.name,
            source="tree" if self._played_by_the_tree() else "live",
            solved=True,
            widened=answer not in self.tree.game.answers,
            remaining=1,
            candidates=(answer,),
            expected_guesses=0.0,
            worst_case=0,
            win_chance=float(len(self.history) <= self.tree.recipe.max_guesses),
            candidate=False,
            groups=0,
            proven=False,
            notes=tuple(self.warnings()),
        )

    def _played_by_the_tree(self) -> bool:
        node = self.tree.node_after(self.history[:-1])
        return node is not None and self.tree.words[node] == self.history[-1].guess

    def _fitting(self, words: Sequence[str]) -> list[str]:
        return [word for word in fitting(words, self.history) if word not in self.banned]

    def _demoted(self, weights: dict[str, int]) -> dict[str, int]:
        if sum(weights.values()) * _UNUSED_ODDS <= MAX_TOTAL:
            weights = {word: weight * _UNUSED_ODDS for word, weight in weights.items()}
        return {
            word: max(1, weight // _UNUSED_ODDS) if word in self.used else weight
            for word, weight in weights.items()
        }

    def warnings(self) -> list[str]:
        """A note for each guess that the lists lack."""
        unknown = dict.fromkeys(row.guess for row in self.history if row.guess not in self.tree.game.index)
        return [f"{word} is not in the word lists; its colours are used all the same." for word in unknown]

    def _dead_end(self) -> HistoryError:
        game = self.tree.game
        if fits := fitting(game.guesses, self.history):
            return HistoryError(
                f"Every word that fits is banned: {', '.join(fits[:_CORRECTIONS_SHOWN])}. Lift a ban.",
                "impossible_history",
            )
        number = next(
            turn for turn in range(len(self.history) + 1) if not fitting(game.guesses, self.history[:turn])
        )
        row = self.history[number - 1]
        cause = (
            f"no word fits {row} after the rows before it"
            if fitting(game.guesses, [row])
            else f"no word can score {row}"
        )
        corrections = self._corrections(game.answers) or self._corrections(game.guesses)
        remedy = (
            f"One tile would fix it: {corrections}." if corrections else "Check the colours and the words."
        )
        return HistoryError(f"Row {number}: {cause}. {remedy}", "impossible_history")

    def _corrections(self, words: Sequence[str]) -> str:
        """The one-tile changes that some of `words` fit, the best supported first; or an empty string."""
        found = sorted(self._one_tile_changes(words), key=lambda change: -change[0])
        shown = [text for _, text in found[:_CORRECTIONS_SHOWN]]
        others = f" (the likeliest of {len(found)} fixes)" if len(found) > len(shown) else ""
        return ", or ".join(shown) + others

    def _one_tile_changes(self, words: Sequence[str]) -> Iterator[tuple[int, str]]:
        history = self.history
        for turn, row in enumerate(history):
            others = fitting(words, history[:turn] + history[turn + 1 :])
            for place, tile in ((place, tile) for place in range(len(row.guess)) for tile in TILES):
                changed = Row(row.guess, row.feedback[:place] + tile + row.feedback[place + 1 :])
                if changed != row and not changed.won and (fits := len(fitting(others, [changed]))):
                    yield fits, f"row {turn + 1} as {changed} (tile {place + 1} {_COLOURS[tile]})"
