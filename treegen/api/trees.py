"""A tree, as callers use it."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from treegen.advice.advisor import Advisor
from treegen.advice.question import Question
from treegen.advice.reply import Advice
from treegen.advice.review import Review, build_review, game_played
from treegen.errors import InputError, StoreError
from treegen.game.arguments import checked
from treegen.game.feedback import History, Row, score
from treegen.game.history import HistoryLike, parse_word
from treegen.game.lists import Game
from treegen.game.rules import as_cap
from treegen.trees import formats
from treegen.trees.audit import Audit, Replay, audit, replay
from treegen.trees.data import Recipe, TreeData


@checked
class Tree:
    """A strategy's guess for every history. Get one from `open_store`, `build` or `import_tree`.

    It never changes, and threads may share it.
    """

    def __init__(self, data: TreeData) -> None:
        self.data = data
        """The arrays. Their layout is not part of the public API."""
        self.name: str = data.name
        self.game: Game = data.game
        self.recipe: Recipe = data.recipe

    def __repr__(self) -> str:
        return f"<Tree {self.name} of {self.game}>"

    @property
    def curve(self) -> NDArray[np.float64]:
        """Rows of (episodes played, mean guesses of the greedy policy); none unless the strategy learns."""
        return self.data.curve

    def next(
        self,
        history: HistoryLike = (),
        *,
        ban: Iterable[str] = (),
        used: Iterable[str] = (),
        budget: float | None = None,
        all: bool = False,
    ) -> Advice:
        """The next guess: from the tree if `history` is on it, else planned live.

        `ban` lists words that the game refuses; `used` lists past answers, which become less likely. With
        `all`, the advice lists every word that fits. A live plan does a fixed amount of work, so it repeats;
        `budget` limits it to about that many seconds instead.
        Raises HistoryError if the history is malformed, breaks the mode's rule, or fits no legal word.
        """
        return self._advisor.next(Question.read(self.data, history, ban, used), budget, all_words=all)

    def lookup(
        self,
        history: HistoryLike = (),
        *,
        ban: Iterable[str] = (),
        used: Iterable[str] = (),
        all: bool = False,
    ) -> Advice | None:
        """As `next`, but None where that would have to plan."""
        return self._advisor.lookup(Question.read(self.data, history, ban, used), all_words=all)

    def play(self, answer: str, *, used: Iterable[str] = ()) -> History:
        """The game that following `next` plays against any legal word, to its end."""
        word, past = parse_word(answer, self.game.length), Question.read(self.data, (), (), used).used
        if word not in self.game.index:
            raise InputError(
                f"{word} is not in the word lists, so it cannot be the answer. Check its spelling."
            )
        rows: History = ()
        while guess := self._advisor.next(Question(self.data, rows, used=past), None, all_words=False).guess:
            rows += (Row(guess, score(guess, word)),)
        return rows

    def review(
        self,
        answer: str | None = None,
        guesses: Iterable[str] = (),
        *,
        history: HistoryLike | None = None,
        used: Iterable[str] = (),
        budget: float | None = None,
    ) -> Review:
        """Grade a game, given as `answer` and `guesses`, or as a `history` with or without its answer.

        `used` and `budget` are as for `next`. Raises InputError for a game that cannot have been played.
        """
        answer, rows = game_played(self.data, answer, guesses, history)
        question = Question.read(self.data, rows, (), used)
        self._advisor.vocabulary.words_left(
            question
        )  # Impossible colours are refused before numba is loaded.
        from treegen.advice.grading import grade_turns

        return build_review(question, answer, grade_turns(question, self._advisor.vocabulary, budget))

    def warm_up(self) -> None:
        """Compile or load all that `next` and `review` need off the tree, ahead of their first call."""
        from treegen.advice.warming import warm_up

        warm_up(self._advisor.vocabulary)

    def audit(self, max_guesses: int | None = None) -> Audit:
        """Replay every answer. Games longer than `max_guesses`, by default the tree's cap, count as lost."""
        return audit(self.data, self._replay, None if max_guesses is None else as_cap(max_guesses))

    def path(self, answer: str) -> History:
        """The game that the tree plays against `answer`; an InputError if it does not cover that word."""
        word = parse_word(answer, self.game.length)
        if word not in self._sound_replay.turns:
            raise InputError(f"{word} is not one of the answers of the tree {self.name}. Choose one that is.")
        rows, node = [], 0
        while True:
            rows.append(Row(self.data.words[node], score(self.data.words[node], word)))
            if rows[-1].won:
                return tuple(rows)
            node = self.data.children[node][rows[-1].feedback]

    def export(self, format: str, *, depth: int | None = None) -> str:
        """The tree as text, in one of the formats of docs/tree-formats.md. `depth` is for `dot`."""
        self._sound_replay  # noqa: B018 - an unsound tree is refused
        return formats.export_tree(self.data, format, depth=depth)

    @cached_property
    def _replay(self) -> Replay:
        return replay(self.data)

    @property
    def _sound_replay(self) -> Replay:
        if self._replay.faults:
            raise StoreError(f"The tree {self.name} is unsound: {self._replay.faults[0]}. Build it again.")
        return self._replay

    @cached_property
    def _advisor(self) -> Advisor:
        return Advisor(self.data, self._sound_replay)
