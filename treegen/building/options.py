"""The options of a build, checked before any long work starts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, cast, get_args

import numpy as np

from treegen.building.depth import require_depth
from treegen.building.memory import MemoryShares, size_of, wordfreq_bytes
from treegen.building.recipes import name_in_mode
from treegen.errors import InputError
from treegen.game.branch import Branch
from treegen.game.chances import Basis
from treegen.game.days import Used
from treegen.game.frequencies import DEFAULT_LANGUAGE, is_english
from treegen.game.likeness import word_facts
from treegen.game.lists import Game, as_game
from treegen.game.objectives import Objective
from treegen.game.rules import as_cap, as_mode
from treegen.game.weights import answer_weights, covering_weights, is_likely, language_of, likely_weights
from treegen.machine import held_memory
from treegen.reading.history import parse_opening, parse_used
from treegen.strategies import Strategy, strategy_named
from treegen.strategies.custom import Turn, custom_strategy
from treegen.strategies.importing import is_reference
from treegen.trees.data import Cover, Nodes, Probes, Recipe, SettingValue, TreeData, probes_of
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
    probes: str | None
    used: Used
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
        if self.mismatch:
            raise InputError(self.mismatch)
        if recipe.goal.within and (recipe.cover == "all" or recipe.settings.get("width")):
            raise InputError(
                f"--cover all and width play for the mean, not for {recipe.objective}. Drop one."
            )
        if recipe.probes == "common" and recipe.cover != "likely" and probes_of(game, recipe) is None:
            raise InputError(
                "Only the bundled English words are known as common or not. Choose other --probes."
            )
        if self.prove and (recipe.cover == "all" or recipe.settings["width"]):
            raise InputError(
                "--cover all and width bound the search, so it cannot prove anything. Drop --prove."
            )
        proves_opener = self.prove and not recipe.opening and recipe.objective != "worst"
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

    @property
    def mismatch(self) -> str | None:
        """Why the strategy cannot do what is asked of it, whatever its settings; None if it can."""
        goal, chosen = Objective.named(self.objective, self.max_guesses), self.chosen
        wanted = {
            "--prove": self.prove,
            "--objective worst": goal.aim == "worst",
            "--cover all": self.cover == "all",
        }
        for flag, given in wanted.items():
            if given and not chosen.exact:
                return f"{flag} needs an exact search, which {chosen.name} is not. Use -s optimal."
        if goal.within and not chosen.weighs_late_games:
            return (
                f"{chosen.name} does not weigh whole games, so it cannot play for {goal}. "
                "Use -s optimal, qlearning or mcts."
            )
        return None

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
        if self.probes not in (None, *get_args(Probes)):
            raise InputError(f"There are no probes {self.probes!r}. Choose all, common or answers.")
        if self.cover not in ("answers", "all"):
            raise InputError(f"There is no cover {self.cover!r}. Choose answers or all.")
        if not 0 <= self.seed <= _MAX_SEED:
            raise InputError(f"The seed cannot be {self.seed}. Use a whole number from 0 to {_MAX_SEED:,}.")
        cover = "likely" if self.cover == "answers" and is_likely(self.weights) else cast(Cover, self.cover)
        return Recipe(
            self.chosen.name,
            as_mode(self.mode),
            self.chosen.resolve(dict(self.settings or {})),
            self.seed,
            parse_opening(self.opener or (), self.game),
            as_cap(self.max_guesses),
            str(Objective.named(self.objective, as_cap(self.max_guesses))),
            self.weights,
            cover,
            probes=cast(Probes, self.probes or ("common" if cover == "likely" else "all")),
            used={
                word: str(day) if day else None
                for word, day in sorted(parse_used(self.used, self.game).items())
            },
        )

    @property
    def tree_name(self) -> str:
        stem = "safe" if self.cover == "all" else self.chosen.name.rpartition(":")[2]
        return name_in_mode(stem, self.mode) if self.name is None else self.name

    @cached_property
    def blank(self) -> TreeData:
        """The tree before it has a guess: its recipe, and the words that it must cover, weighted."""
        game, weights, likely = self.game, list[int](), list[int]()
        if self.likely:
            # A word that has been the answer is as good as listed.
            past = (game.index[word] for word in self.recipe.used if game.index[word] >= len(game.answers))
            weights, likely = self.likely[0], sorted({*self.likely[1], *past})
        elif self.weights is not None or self.cover == "all":
            weights = [
                *(covering_weights if self.cover == "all" else answer_weights)(game, self.weights).values()
            ]
        nodes = Nodes.flatten(Branch(game.answers[0]), game)
        return TreeData(
            self.tree_name,
            game,
            self.recipe,
            nodes,
            np.array(weights, np.int64),
            likely=np.array(likely, np.int32),
        )

    @property
    def weight_of(self) -> Mapping[str, int]:
        return self.blank.weight_of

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
        return {
            "answers": answers,
            "likely": min(guesses, answers * 5 // 3 + len(self.recipe.used)),
            "all": guesses,
        }[self.recipe.cover]
