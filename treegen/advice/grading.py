"""Grade each guess of a game against the advice, and each feedback against the odds."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from treegen.advice.choice import Caveat
from treegen.advice.live_plan import DEFAULT_BUDGET, choose, position_of
from treegen.advice.on_tree import tree_holds
from treegen.advice.question import Question
from treegen.advice.review import GaveUp, TurnReview
from treegen.advice.words_left import Vocabulary, WordsLeft
from treegen.game.rules import MAX_TURNS
from treegen.game.weights import whole_weights
from treegen.search.best_chance import best_chance, most_winnable
from treegen.search.kernels.board import NO_TREE
from treegen.search.loading import once_loaded
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.search.workers import Workers

REVIEW_BUDGET = 3.0
LOSS_PAST_THE_CAP = 2
"""A lost game costs the cap and this much: with less, risking one could cost no more than a sure win."""
_SHARE_FOR_ONE_SEARCH = 1 / 3
"""Of the budget that is left."""
_TABLE_BYTES = 1 << 24
_NARROW_WIDTH = 3
_MOST_WORDS_FOR_A_CHANCE = 4000
"""Only the likeliest that many count as won: over 99% of the chance, in the bundled game."""
_CHANCE_THAT_MATTERS = 0.005
"""A guess is not marked for giving up less than this: there is nearly always some obscure word to lose to."""


class _Cost(NamedTuple):
    mean: float
    """Guesses from this turn on."""
    keeps: bool
    """Whether every counted word can still be won within the cap."""
    exact: bool


class _Grade(NamedTuple):
    left: WordsLeft
    best_guess: str
    best_cost: float
    own_cost: float
    exact: bool
    win_chance: float
    best_win_chance: float
    safest_guess: str
    gave_up: GaveUp | None


def grade_turns(question: Question, vocabulary: Vocabulary, budget: float | None) -> tuple[TurnReview, ...]:
    """With no `budget`, the work is counted instead of timed, so the grades repeat."""

    def run() -> tuple[TurnReview, ...]:
        workers = Workers(1, metered=budget is None)
        grader = _Grader(question, vocabulary, workers, REVIEW_BUDGET if budget is None else budget)
        return workers.interruptibly(grader.turns)

    return run() if budget is None else once_loaded(run, budget)


class _Grader:
    def __init__(self, question: Question, vocabulary: Vocabulary, workers: Workers, budget: float) -> None:
        self._game, self._vocabulary, self._workers, self._budget = question, vocabulary, workers, budget

    def turns(self) -> tuple[TurnReview, ...]:
        history = self._game.history
        following = None if history[-1].won else self._grade(len(history), None)
        reviews: list[TurnReview] = []
        # Late turns are quick to solve exactly, so they get the budget first.
        for turn in reversed(range(len(history))):
            grade = self._grade(turn, history[turn].guess)
            cost_after = 0 if following is None else following.best_cost
            if following and turn + 1 == self._game.tree.recipe.max_guesses:
                cost_after = LOSS_PAST_THE_CAP
            reviews.append(
                TurnReview(
                    *history[turn],
                    remaining_before=len(grade.left.candidates),
                    remaining_after=len(following.left.candidates) if following else 1,
                    best_guess=grade.best_guess,
                    guesses_lost=max(0.0, grade.own_cost - grade.best_cost),
                    luck=grade.own_cost - 1 - cost_after,
                    exact=grade.exact and (following is None or following.exact),
                    fitting_before=len(grade.left.chances),
                    fitting_after=len(following.left.chances) if following else 1,
                    win_chance=grade.win_chance,
                    best_win_chance=grade.best_win_chance,
                    safest_guess=grade.safest_guess,
                    gave_up=grade.gave_up,
                )
            )
            following = grade
        return tuple(reversed(reviews))

    def _grade(self, turn: int, own: str | None) -> _Grade:
        question = self._game._replace(history=self._game.history[:turn])
        left = self._vocabulary.words_left(question)
        position = position_of(question, left.weights, self._workers)
        advised, settled = self._advised(question, left, position)
        own = own or advised
        chances, safest = self._win_chances(question, left, [advised, own])
        solver, counted = Solver(_TABLE_BYTES), position.likeliest(len(left.counted))
        costs = {word: self._cost(counted, word, solver) for word in dict.fromkeys([advised, safest, own])}
        # With no listed answer left, every obscure word is counted, so only the chance of a win tells.
        must_keep = costs[advised].keeps and not left.widened

        def standing(word: str) -> tuple[bool, float, bool]:
            risky = (must_keep and not costs[word].keeps) or chances[word] < chances[
                advised
            ] - _CHANCE_THAT_MATTERS
            return risky, round(costs[word].mean, 9), chances[word] < chances[safest] - _CHANCE_THAT_MATTERS

        best = min(costs, key=standing)
        gave_up: GaveUp | None = None
        if chances[own] < chances[safest] - _CHANCE_THAT_MATTERS:
            gave_up = "sure_win" if chances[safest] == 1 else "chance"
        if must_keep and not costs[own].keeps and costs[own].exact and gave_up != "sure_win":
            gave_up = "planned_win"
        exact = settled and costs[best].exact and costs[own].exact
        return _Grade(
            left,
            best,
            costs[best].mean,
            costs[own].mean,
            exact,
            chances[own],
            chances[safest],
            safest,
            gave_up,
        )

    def _advised(self, question: Question, left: WordsLeft, position: Position) -> tuple[str, bool]:
        """The guess of the exact search, or the tree's own opener; and whether no search was cut short."""
        tree = question.tree
        node, searches = tree.node_after(question.history), tree.recipe.strategy == "optimal"
        if node is not None and (searches or not question.history) and tree_holds(question, node, left):
            return tree.words[node], True
        if not searches:
            question = question._replace(
                tree=replace(tree, recipe=replace(tree.recipe, strategy="optimal", settings={}))
            )
        choice = choose(question, left, position, min(self._seconds(), DEFAULT_BUDGET * 4))
        safest = Caveat.NO_SURE_WIN in choice.caveats and Caveat.CHANCE_UNPROVEN not in choice.caveats
        assert choice.guess is not None
        return choice.guess, choice.proven or safest or len(position) <= 2 or position.turns <= 0

    def _cost(self, position: Position, guess: str, solver: Solver) -> _Cost:
        def cost_by(solver: Solver) -> _Cost:
            total, keeps, exact = position.weight, position.turns > 0, solver.exact
            for part in position.after_word(guess):
                if position.turns <= 0:  # The game is lost already, so only its length is left to play for.
                    total += solver.total(part.with_turns(MAX_TURNS))
                elif part.turns == 0:
                    total, keeps = total + LOSS_PAST_THE_CAP * part.weight, False
                elif (least := solver.total(part)) < NO_TREE:
                    total += least
                else:
                    branch, complete = best_chance(part, min(self._seconds(), DEFAULT_BUDGET))
                    turns, lost = part.turns_to_win(branch), part.turns + LOSS_PAST_THE_CAP
                    total += sum(
                        weight * (turns[word] if turns[word] <= part.turns else lost)
                        for word, weight in part.weights.items()
                    )
                    keeps, exact = keeps and max(turns.values()) <= part.turns, exact and complete
            return _Cost(total / position.weight, keeps, exact)

        cost = self._workers.within(self._seconds(), lambda: cost_by(solver))
        if not isinstance(cost, _Cost):
            cost = self._workers.within(self._seconds(), lambda: cost_by(Solver(_TABLE_BYTES, _NARROW_WIDTH)))
        return cost if isinstance(cost, _Cost) else cost_by(Solver(_TABLE_BYTES, 1))

    def _win_chances(
        self, question: Question, left: WordsLeft, guesses: list[str]
    ) -> tuple[dict[str, float], str]:
        """Over all words that fit: the chance of a win after each guess and the safest; and that word."""
        if len(question.history) >= question.tree.recipe.max_guesses:
            return dict.fromkeys(guesses, 0.0), guesses[0]
        weights = dict(zip(left.chances, whole_weights(list(left.chances.values())), strict=True))
        position = position_of(
            question, dict(islice(weights.items(), _MOST_WORDS_FOR_A_CHANCE)), self._workers
        )

        def won_after(guess: str) -> int:
            parts = position.after_word(guess)
            seconds = min(self._seconds(), DEFAULT_BUDGET) / position.weight
            return position.puzzle.weights.get(guess, 0) + sum(
                most_winnable(part, seconds * part.weight)[0] for part in parts
            )

        won = {guess: won_after(guess) for guess in dict.fromkeys(guesses)}
        if question.history and max(won.values()) < position.weight:
            weight, safest = most_winnable(position, min(self._seconds(), DEFAULT_BUDGET))
            won[safest] = max(weight, won.get(safest, 0))
        total = sum(weights.values())
        return {guess: weight / total for guess, weight in won.items()}, max(won, key=won.__getitem__)

    def _seconds(self) -> float:
        return max(0.0, self._budget - self._workers.elapsed) * _SHARE_FOR_ONE_SEARCH
