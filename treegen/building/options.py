"""A request to build a tree, checked before any long work starts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from treegen.errors import InputError
from treegen.game.history import parse_word
from treegen.game.lists import Game
from treegen.game.rules import DEFAULT_MAX_GUESSES, as_cap, as_mode
from treegen.game.weights import answer_weights, covering_weights
from treegen.game.words import split_words
from treegen.limits import require_memory
from treegen.strategies import STRATEGIES, Strategy
from treegen.strategies.custom import Turn, custom_strategy
from treegen.trees.data import Cover, Objective, Recipe, SettingValue
from treegen.trees.storage import check_name

_OBJECTIVES: dict[str, Objective] = {"mean": "mean", "worst": "worst"}
_COVERS: dict[str, Cover] = {"answers": "answers", "all": "all"}
_MAX_SEED = (1 << 63) - 1


@dataclass(frozen=True)
class Request:
    name: str
    game: Game
    strategy: Strategy
    recipe: Recipe
    weights: Mapping[str, int]
    """For each word that the tree must cover, in the game's order."""
    prove: bool


def check_request(
    strategy: str | Callable[[Turn], str],
    game: Game,
    *,
    mode: str = "normal",
    opener: str | Sequence[str] | None = None,
    max_guesses: int = DEFAULT_MAX_GUESSES,
    objective: str = "mean",
    prove: bool = False,
    weights: str | None = None,
    cover: str = "answers",
    settings: Mapping[str, SettingValue] | None = None,
    seed: int = 0,
    name: str | None = None,
) -> Request:
    """The arguments of `treegen.build` in their final form, or an InputError."""
    chosen = custom_strategy(strategy, as_mode(mode)) if callable(strategy) else _named(strategy)
    if objective not in _OBJECTIVES:
        raise InputError(f"There is no objective {objective!r}. Choose mean or worst.")
    if cover not in _COVERS:
        raise InputError(f"There is no cover {cover!r}. Choose answers or all.")
    if not 0 <= seed <= _MAX_SEED:
        raise InputError(f"The seed cannot be {seed}. Use a whole number from 0 to {_MAX_SEED:,}.")
    recipe = Recipe(
        chosen.name,
        as_mode(mode),
        chosen.resolve(settings or {}),
        seed,
        _opening(opener, game),
        as_cap(max_guesses),
        _OBJECTIVES[objective],
        weights,
        _COVERS[cover],
    )
    _check_combination(chosen, recipe, prove)
    if name is None:
        name = ("safe" if cover == "all" else chosen.name) + ("" if mode == "normal" else f"-{mode}")
    check_name(name)
    require_memory(len(game.guesses if cover == "all" else game.answers), len(game.guesses), game.length)
    weigh = covering_weights if cover == "all" else answer_weights
    return Request(name, game, chosen, recipe, weigh(game, weights), prove)


def _named(name: str) -> Strategy:
    if name not in STRATEGIES:
        raise InputError(f"There is no strategy {name!r}. Choose from {', '.join(STRATEGIES)}.")
    return STRATEGIES[name]


def _opening(opener: str | Sequence[str] | None, game: Game) -> tuple[str, ...]:
    words = tuple(parse_word(word, game.length) for word in split_words(opener or ()))
    for word in words:
        if word not in game.index:
            raise InputError(
                f"The opener {word} is not a legal guess in the game {game.name}. Choose one that is."
            )
        if words.count(word) > 1:
            raise InputError(f"The opener {word} is given twice. Give each word once.")
    return words


def _check_combination(strategy: Strategy, recipe: Recipe, prove: bool) -> None:
    wanted = {
        "--prove": prove,
        "--objective worst": recipe.objective == "worst",
        "--cover all": recipe.cover == "all",
    }
    for flag, given in wanted.items():
        if given and not strategy.exact:
            raise InputError(f"{flag} needs an exact search, which {strategy.name} is not. Use -s optimal.")
    if prove and (recipe.cover == "all" or recipe.settings["width"]):
        raise InputError("--cover all and width bound the search, so it cannot prove anything. Drop --prove.")
    if len(recipe.opening) > recipe.max_guesses:
        raise InputError(
            f"{len(recipe.opening)} fixed words do not fit in {recipe.max_guesses} guesses. "
            "Raise --max-guesses."
        )
