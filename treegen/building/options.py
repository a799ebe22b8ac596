"""The options of a build, checked before any long work starts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, cast, get_args

from treegen.building.depth import require_depth
from treegen.building.memory import MemoryShares, size_of, wordfreq_bytes
from treegen.building.recipes import name_in_mode
from treegen.errors import InputError
from treegen.game.chances import Basis
from treegen.game.frequencies import DEFAULT_LANGUAGE, is_english
from treegen.game.likeness import word_facts
from treegen.game.lists import Game, as_game
from treegen.game.rules import as_cap, as_mode
from treegen.game.weights import answer_weights, covering_weights, is_likely, language_of, likely_weights
from treegen.machine import held_memory
from treegen.reading.history import parse_words
from treegen.strategies import Strategy, strategy_named
from treegen.strategies.custom import Turn, custom_strategy
from treegen.strategies.importing import is_reference
from treegen.trees.data import Cover, Objective, Recipe, SettingValue
from treegen.trees.storage import check_name

_MAX_SEED = (1 << 63) - 1

_loaded_frequencies: set[tuple[str | None, str]] = set()
"""By language and kind of tile. wordfreq keeps what it loads, so the process holds these already."""


@dataclass(frozen=True)
class BuildOptions:
    """The arguments of `treegen.build`, as they were given. The properties are their final forms."""

    strategy: str | Callable[[Turn], str]
    game: Game
    mode: str
    opener: str | Sequence[str] | None
    max_guesses: int
    objective: str
    prove: bool
    weights: str | None
    cover: str
    settings: Mapping[str, SettingValue] | None
    seed: int
    name: str | None
    checkpoint: str | Path | None
    scheduler: str | None
    jobs: int | None
    memory: int | None

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> "BuildOptions":
        """The options among a function's arguments, which have the same names."""
        given = {option.name: arguments[option.name] for option in fields(cls)}
        given["game"] = as_game(given["game"])
        return cls(**given)

    @property
    def arguments(self) -> dict[str, Any]:
        """For `treegen.build`."""
        return {option.name: getattr(self, option.name) for option in fields(self)}

    def check(self) -> None:
        """Raise InputError for the first option that cannot be used."""
        recipe, game = self.recipe, self.game
        wanted = {
            "--prove": self.prove,
            "--objective worst": recipe.objective == "worst",
            "--cover all": recipe.cover == "all",
        }
        for flag, given in wanted.items():
            if given and not self.chosen.exact:
                raise InputError(
                    f"{flag} needs an exact search, which {self.chosen.name} is not. Use -s optimal."
                )
        if self.prove and (recipe.cover == "all" or recipe.settings["width"]):
            raise InputError(
                "--cover all and width bound the search, so it cannot prove anything. Drop --prove."
            )
        proves_opener = self.prove and not recipe.opening and recipe.objective == "mean"
        if self.scheduler and not proves_opener:
            raise InputError(
                "--scheduler serves the proof of an opener. "
                "It needs --prove, with neither --opener nor --objective worst."
            )
        if len(recipe.opening) > recipe.max_guesses:
            raise InputError(
                f"{len(recipe.opening)} fixed words do not fit in {recipe.max_guesses} guesses. "
                "Raise --max-guesses."
            )
        check_name(self.tree_name)
        self.memory_shares().require()  # Before the weights, which may load more than there is room for.
        require_depth(list(map(game.tiling.tiles, self.weight_of)), game.length)
        _loaded_frequencies.add((self._frequency_language, game.tiling.kind))

    def memory_shares(self) -> MemoryShares:
        """How the memory is shared out, if the build starts now. It loads no word frequencies."""
        recipe, game, language = self.recipe, self.game, self._frequency_language
        size = size_of(game, self._most_candidates, recipe.mode, recipe.max_guesses, len(recipe.opening))
        needs, frequencies = self.chosen.needs(size, recipe.settings), wordfreq_bytes(game, language)
        held = held_memory() + (0 if (language, game.tiling.kind) in _loaded_frequencies else frequencies)
        return MemoryShares(self.chosen.name, size, needs, self.memory, frequencies, held)

    @cached_property
    def chosen(self) -> Strategy:
        if callable(self.strategy) or is_reference(self.strategy):
            return custom_strategy(self.strategy, as_mode(self.mode))
        return strategy_named(self.strategy)

    @cached_property
    def recipe(self) -> Recipe:
        if self.objective not in get_args(Objective):
            raise InputError(f"There is no objective {self.objective!r}. Choose mean or worst.")
        if self.cover not in ("answers", "all"):
            raise InputError(f"There is no cover {self.cover!r}. Choose answers or all.")
        if not 0 <= self.seed <= _MAX_SEED:
            raise InputError(f"The seed cannot be {self.seed}. Use a whole number from 0 to {_MAX_SEED:,}.")
        return Recipe(
            self.chosen.name,
            as_mode(self.mode),
            self.chosen.resolve(dict(self.settings or {})),
            self.seed,
            self._opening(),
            as_cap(self.max_guesses),
            cast(Objective, self.objective),
            self.weights,
            "likely" if self.cover == "answers" and is_likely(self.weights) else cast(Cover, self.cover),
        )

    @property
    def tree_name(self) -> str:
        stem = "safe" if self.cover == "all" else self.chosen.name.rpartition(":")[2]
        return name_in_mode(stem, self.mode) if self.name is None else self.name

    @cached_property
    def weight_of(self) -> Mapping[str, int]:
        """For each word that the tree must cover, in the game's order."""
        if self.likely:
            weights, places, _ = self.likely
            return {self.game.guesses[at]: weights[at] for at in (*range(len(self.game.answers)), *places)}
        return (covering_weights if self.cover == "all" else answer_weights)(self.game, self.weights)

    @cached_property
    def likely(self) -> tuple[list[int], list[int], Basis] | None:
        return likely_weights(self.game, self.weights or "") if self.recipe.cover == "likely" else None

    @property
    def _frequency_language(self) -> str | None:
        """That of the word frequencies which `weight_of` reads, if it reads any."""
        game, language = self.game, language_of(self.game, self.weights) or DEFAULT_LANGUAGE
        if (self.weights or "").startswith("wordfreq"):
            return language
        if self.recipe.cover == "answers" or len(game.guesses) == len(game.answers):
            return None
        is_modelled = self.recipe.cover == "likely" and is_english(language) and word_facts(game)
        return None if is_modelled else language

    @property
    def _most_candidates(self) -> int:
        if self._frequency_language is None:
            return len(self.weight_of)
        # Without the frequencies: `likely` adds at most two unlisted words for every three answers.
        answers, guesses = len(self.game.answers), len(self.game.guesses)
        return {"answers": answers, "likely": min(guesses, answers * 5 // 3), "all": guesses}[
            self.recipe.cover
        ]

    def _opening(self) -> tuple[str, ...]:
        words = tuple(parse_words(self.opener or (), self.game))
        for word in words:
            if word not in self.game.index:
                raise InputError(
                    f"The opener {word} is not a legal guess in the game {self.game.name}. "
                    "Choose one that is."
                )
            if words.count(word) > 1:
                raise InputError(f"The opener {word} is given twice. Give each word once.")
        return words
