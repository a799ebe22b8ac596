"""Grade each guess of a game against the advice, and each feedback against the odds."""

from typing import NamedTuple

from treegen.advice.live import DEFAULT_BUDGET, plan_turn, position_of, within_budget
from treegen.advice.on_tree import tree_holds
from treegen.advice.question import Question
from treegen.advice.review import GaveUp, TurnReview
from treegen.advice.words_left import Vocabulary, WordsLeft, heaviest
from treegen.game.branch import Branch
from treegen.game.weights import whole_weights
from treegen.search.best_chance import lost_by_quick_play
from treegen.search.goal import Goal
from treegen.search.growth import join
from treegen.search.limits import Limits
from treegen.search.plan import plan
from treegen.search.position import Position

REVIEW_BUDGET = 3.0
LOSS_PAST_THE_CAP = 2
"""A lost game costs the cap and this much: with less, risking one could cost no more than a sure win."""
_SHARE_OF_ADVICE, _SHARE_OF_A_CHANCE, _SHARE_OF_A_COST = 1 / 3, 1 / 3, 1 / 2
"""Of what is left of a turn's time."""
_WORDS_A_SECOND, _FEWEST_WORDS = 5000, 40
"""Even hasty plans take time for each word, so a turn with little time is costed on its likeliest words."""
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
    """The `budget` is for all the turns together."""
    return within_budget(lambda limits: _reviews(question, vocabulary, limits), budget, REVIEW_BUDGET)


def _reviews(game: Question, vocabulary: Vocabulary, limits: Limits) -> tuple[TurnReview, ...]:
    history = game.history

    def graded(turn: int, own: str | None) -> _Grade:
        question = game._replace(history=history[:turn])
        return _grade(question, vocabulary.words_left(question), own, limits.share(1 / (turn + 1)))

    following = None if history[-1].won else graded(len(history), None)
    reviews: list[TurnReview] = []
    # Late turns are quick to solve exactly, and what they leave of their time goes to the early ones.
    for turn in reversed(range(len(history))):
        grade = graded(turn, history[turn].guess)
        cost_after = 0 if following is None else following.best_cost
        if following and turn + 1 == game.tree.recipe.max_guesses:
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


def _grade(question: Question, whole: WordsLeft, own: str | None, limits: Limits) -> _Grade:
    most_words = max(_FEWEST_WORDS, int(_WORDS_A_SECOND * limits.seconds_to_cutoff))
    left = whole.at_most(most_words)
    position = position_of(question, left.weights, limits.workers)
    advised, settled = _advised(question, left, position, limits.share(_SHARE_OF_ADVICE, 4 * DEFAULT_BUDGET))
    own = own or advised
    chances, safest = _win_chances(question, left, [advised, own], most_words, limits)
    counted, guesses = position.likeliest(len(left.counted)), dict.fromkeys([advised, safest, own])
    costs = {word: _cost(counted, word, limits.share(_SHARE_OF_A_COST)) for word in guesses}
    # With no listed answer left, every obscure word is counted, so only the chance of a win tells.
    must_keep = costs[advised].keeps and not left.widened

    def is_riskier(word: str, other: str) -> bool:
        return chances[word] < chances[other] - _CHANCE_THAT_MATTERS

    def standing(word: str) -> tuple[bool, float, bool]:
        risky = (must_keep and not costs[word].keeps) or is_riskier(word, advised)
        return risky, round(costs[word].mean, 9), is_riskier(word, safest)

    best = min(costs, key=standing)
    gave_up: GaveUp | None = None
    if is_riskier(own, safest):
        gave_up = "sure_win" if chances[safest] == 1 else "chance"
    if must_keep and not costs[own].keeps and costs[own].exact and gave_up != "sure_win":
        gave_up = "planned_win"
    exact = settled and costs[best].exact and costs[own].exact and left.counted == whole.counted
    return _Grade(
        left, best, costs[best].mean, costs[own].mean, exact, chances[own], chances[safest], safest, gave_up
    )


def _advised(question: Question, left: WordsLeft, position: Position, limits: Limits) -> tuple[str, bool]:
    """The guess of the exact search, or the tree's own opener; and whether no search was cut short."""
    tree = question.tree
    node, searches = tree.node_after(question.history), tree.recipe.strategy == "optimal"
    if node is not None and (searches or not question.history) and tree_holds(question, node, left):
        return tree.words[node], True
    found = plan_turn(question, left, position, Goal(tree.recipe.goal.aim), limits)
    return found.branches[0].guess, found.is_settled


def _cost(position: Position, guess: str, limits: Limits) -> _Cost:
    # After the last turn a lost game has a fixed cost, so its length is not worth a search.
    branch, settled = _played_after(
        position, guess, Goal("chance" if position.turns == 1 else "mean"), limits
    )
    turns, weights = position.turns_to_win(branch), position.weights
    keeps = max(turns.values()) <= position.turns
    if position.turns > 0:  # Else the game is lost already, and only its length is left to play for.
        lost = position.turns + LOSS_PAST_THE_CAP
        turns = {word: turn if turn <= position.turns else lost for word, turn in turns.items()}
    return _Cost(sum(weights[word] * turns[word] for word in weights) / position.weight, keeps, settled)


def _win_chances(
    question: Question, left: WordsLeft, guesses: list[str], most_words: int, limits: Limits
) -> tuple[dict[str, float], str]:
    """Over all words that fit: the chance of a win after each guess and the safest; and that word."""
    if len(question.history) >= question.tree.recipe.max_guesses:
        return dict.fromkeys(guesses, 0.0), guesses[0]
    weights = dict(zip(left.chances, whole_weights(list(left.chances.values())), strict=True))
    position = position_of(question, heaviest(weights, _MOST_WORDS_FOR_A_CHANCE), limits.workers)
    lost: dict[str, int] = {}
    goal, has_time = Goal("chance"), len(position) <= most_words
    for guess in dict.fromkeys(guesses):
        share = limits.share(_SHARE_OF_A_CHANCE, DEFAULT_BUDGET)
        if has_time:
            lost[guess] = position.cost_of(_played_after(position, guess, goal, share)[0]).lost
        else:
            lost[guess] = lost_by_quick_play(position.after_word(guess), share)
    if has_time and question.history and 0 not in lost.values():
        (safest,) = plan([position], goal, limits.share(_SHARE_OF_A_CHANCE, DEFAULT_BUDGET)).branches
        lost[safest.guess] = min(position.cost_of(safest).lost, lost.get(safest.guess, position.weight))
    chances = {guess: (position.weight - weight) / sum(weights.values()) for guess, weight in lost.items()}
    return chances, min(lost, key=lost.__getitem__)


def _played_after(position: Position, guess: str, goal: Goal, limits: Limits) -> tuple[Branch, bool]:
    """The best play found that starts with `guess`, and whether no search was cut short."""
    parts = position.after_word(guess)
    found = plan(parts, goal, limits)
    return join(guess, parts, found.branches), found.is_settled
