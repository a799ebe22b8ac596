"""Advice for the positions that are on a tree."""

from functools import cached_property

import numpy as np

from treegen.advice.forecast import forecast
from treegen.advice.replies import MAX_CANDIDATES_SHOWN, Advice
from treegen.advice.situation import WIDENED_NOTE
from treegen.game.branch import Alternative
from treegen.game.feedback import score
from treegen.trees.audit import Replay
from treegen.trees.data import TreeData


class Lookup:
    """Reads advice off a sound tree. Safe to share between threads."""

    def __init__(self, tree: TreeData, played: Replay) -> None:
        self._tree = tree
        self._played = played
        self._listed = frozenset(tree.game.answers)
        self._advice: dict[int, Advice] = {}

    def advice(self, node: int, turns_played: int) -> Advice:
        """The advice at `node`, which comes after `turns_played` rows."""
        if node not in self._advice:
            self._advice[node] = self._compose(node, turns_played)
        return self._advice[node]

    def candidates(self, node: int) -> list[str]:
        """The listed answers that reach `node` or, if none does, the other covered words that do."""
        reaching = self._played.reaching[node]
        if self._tree.recipe.cover == "answers":
            return reaching
        return [word for word in reaching if word in self._listed] or reaching

    def words_below(self, node: int) -> list[str]:
        """Every word that the tree may play from `node` on."""
        nodes = [node]
        for parent in nodes:
            nodes.extend(self._tree.children[parent].values())
        return [self._tree.words[each] for each in nodes]

    @cached_property
    def _alternatives(self) -> tuple[list[int], list[tuple[int, float, int, int]]]:
        """Where each node's alternatives start, and their figures."""
        others = self._tree.alternatives
        figures = (others.guess, others.mean, others.worst, others.groups)
        starts = np.searchsorted(others.node, np.arange(len(self._tree.words) + 1)).tolist()
        return starts, list(zip(*(column.tolist() for column in figures), strict=True))

    def _compose(self, node: int, turns_played: int) -> Advice:
        tree, recipe = self._tree, self._tree.recipe
        guess, candidates = tree.words[node], self.candidates(node)
        outlook = forecast(candidates, tree.weight_of, self._played.turns, recipe.max_guesses)
        widened = candidates[0] not in self._listed
        notes = [WIDENED_NOTE] if widened else []
        if outlook.win_chance < 1:
            notes.append(outlook.warning(recipe.max_guesses))
        if recipe.cover == "answers":
            groups = len(tree.children[node]) + (guess in candidates)
        else:
            groups = len({score(guess, word) for word in candidates})
        starts, figures = self._alternatives
        words = tree.game.guesses
        return Advice(
            guess=guess,
            tree=tree.name,
            source="tree",
            solved=False,
            widened=widened,
            remaining=len(candidates),
            candidates=tuple(candidates[:MAX_CANDIDATES_SHOWN]),
            expected_guesses=outlook.mean - turns_played,
            worst_case=outlook.worst - turns_played,
            win_chance=outlook.win_chance,
            candidate=guess in candidates,
            groups=groups,
            proven=recipe.objective == "mean"
            and (
                recipe.proof == "global"
                or (recipe.proof == "opener" and turns_played >= max(1, len(recipe.opening)))
            ),
            alternatives=tuple(
                Alternative(words[other], words[other] in candidates, mean, worst, parts)
                for other, mean, worst, parts in figures[starts[node] : starts[node + 1]]
            ),
            notes=tuple(notes),
        )
