"""A tree, as callers use it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypedDict, TypeVar, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from treegen.advice.advisor import Advisor, choose_for_boards
from treegen.advice.boards import BoardsAdvice, OpenBoards, require_normal_mode
from treegen.advice.following import turns_following
from treegen.advice.question import Question
from treegen.advice.reply import Advice
from treegen.advice.review import Review, build_review, game_played
from treegen.errors import InputError, StoreError
from treegen.game.arguments import checked
from treegen.game.days import Used
from treegen.game.feedback import History, Row
from treegen.game.lists import Game
from treegen.game.rules import as_cap
from treegen.game.words import split_words
from treegen.reading.history import (
    BoardsHistoryLike,
    BoardsRow,
    HistoryLike,
    ParsedHistory,
    as_boards,
    parse_answer,
    parse_boards,
    parse_history,
    parse_legal_words,
    parse_opening,
    parse_word,
)
from treegen.search.workers import Progress, Workers
from treegen.trees import formats
from treegen.trees.audit import Audit, Followed, audit
from treegen.trees.data import Recipe, TreeData

Reply = TypeVar("Reply", Advice, Review)


class _Ask(TypedDict, total=False):
    """The keywords of `lookup` that do not decide the type of its reply."""

    ban: Iterable[str]
    used: Used
    all: bool
    max_guesses: int | None


class _Plan(_Ask, total=False):
    budget: float | None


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

    @overload
    def next(self, history: HistoryLike = (), *, boards: None = None, **ask: Unpack[_Plan]) -> Advice: ...

    @overload
    def next(self, history: BoardsHistoryLike = (), *, boards: int, **ask: Unpack[_Plan]) -> BoardsAdvice: ...

    def next(
        self,
        history: HistoryLike | BoardsHistoryLike = (),
        *,
        ban: Iterable[str] = (),
        used: Used = (),
        budget: float | None = None,
        all: bool = False,
        boards: int | None = None,
        max_guesses: int | None = None,
    ) -> Advice | BoardsAdvice:
        """The next guess: from the tree if `history` is on it, else planned live.

        `ban` lists words that the game refuses; `used` has past answers, or maps each to its day. With
        `all`, the advice lists every word that fits. A live plan does a fixed amount of work, so it repeats;
        `budget` limits it to about that many seconds instead. With `boards`, a row has a feedback for each.
        `max_guesses` is the game's cap, where that is not the tree's, or five more than the boards.
        Raises HistoryError if the history is malformed, breaks the mode's rule, or fits no legal word.
        """
        if boards is not None:
            state = self._open_boards(history, boards, ban, used, max_guesses)
            return state.reply(choose_for_boards(state, budget), all_words=all)
        parsed = parse_history(history, self.game)  # type: ignore[arg-type]  # The overloads rule out the other.
        plain = not (ban or used or all) and max_guesses is None
        if not (plain and (advice := self._advisor.kept.get(parsed.rows))):
            question = Question.read(self.data, parsed.rows, ban, used).capped(max_guesses)
            advice = self._advisor.next(question, budget, all_words=all)
        return _with_notes(advice, parsed) if parsed.notes else advice

    @overload
    def lookup(
        self, history: HistoryLike = (), *, boards: None = None, **ask: Unpack[_Ask]
    ) -> Advice | None: ...

    @overload
    def lookup(
        self, history: BoardsHistoryLike = (), *, boards: int, **ask: Unpack[_Ask]
    ) -> BoardsAdvice | None: ...

    def lookup(
        self,
        history: HistoryLike | BoardsHistoryLike = (),
        *,
        ban: Iterable[str] = (),
        used: Used = (),
        all: bool = False,
        boards: int | None = None,
        max_guesses: int | None = None,
    ) -> Advice | BoardsAdvice | None:
        """As `next`, but None where that would have to plan."""
        if boards is not None:
            state = self._open_boards(history, boards, ban, used, max_guesses)
            return (choice := state.without_a_plan()) and state.reply(choice, all_words=all)
        parsed = parse_history(history, self.game)  # type: ignore[arg-type]
        question = Question.read(self.data, parsed.rows, ban, used).capped(max_guesses)
        advice = self._advisor.lookup(question, all_words=all)
        return _with_notes(advice, parsed) if advice and parsed.notes else advice

    def play(self, answer: str, *, used: Used = ()) -> History:
        """The game that following `next` plays against any legal word, to its end."""
        word, past = parse_answer(answer, self.game), Question.read(self.data, (), (), used).used
        rows: History = ()
        while guess := self._advisor.next(Question(self.data, rows, used=past), None, all_words=False).guess:
            rows += (Row(guess, self.game.tiling.score(guess, word)),)
        return rows

    def play_boards(self, answers: str | Iterable[str], *, used: Used = ()) -> tuple[BoardsRow, ...]:
        """As `play`, with a board for each of `answers`."""
        words = [parse_answer(answer, self.game) for answer in split_words(answers)]
        question, count = Question.read(self.data, (), (), used), as_boards(len(words))
        require_normal_mode(self.data)
        rows: tuple[BoardsRow, ...] = ()
        vocabulary = self._advisor.vocabulary
        while guess := choose_for_boards(OpenBoards(question, rows, count, vocabulary), None).guess:
            played = {row.guess for row in rows}
            feedbacks = ("" if word in played else self.game.tiling.score(guess, word) for word in words)
            rows += (BoardsRow(guess, tuple(feedbacks)),)
        return rows

    def review(
        self,
        answer: str | None = None,
        guesses: Iterable[str] = (),
        *,
        history: HistoryLike | None = None,
        used: Used = (),
        budget: float | None = None,
    ) -> Review:
        """Grade a game, given as `answer` and `guesses`, or as a `history` with or without its answer.

        `used` and `budget` are as for `next`. Raises InputError for a game that cannot have been played.
        """
        parsed = None if history is None else parse_history(history, self.game)
        answer, rows = game_played(self.data, answer, guesses, parsed)
        question = Question.read(self.data, rows, (), used, answer)
        vocabulary = self._advisor.vocabulary
        vocabulary.words_left(question)  # Impossible colours are refused before numba is loaded.
        from treegen.advice.grading import grade_turns

        review = build_review(question, answer, grade_turns(question, vocabulary, budget))
        return _with_notes(review, parsed) if parsed else review

    def warm_up(self) -> None:
        """Compile or load all that `next` and `review` need off the tree, ahead of their first call."""
        from treegen.advice.warming import warm_up

        warm_up(self._advisor.vocabulary)

    def audit(
        self,
        max_guesses: int | None = None,
        *,
        words: str | Iterable[str] | None = None,
        opener: str | Sequence[str] = (),
        used: Used = (),
        progress: Progress | None = None,
    ) -> Audit:
        """Replay every answer. Games longer than `max_guesses`, by default the tree's cap, count as lost.

        With `words`, which are "all" or some legal words, `followed` has the games of a player who starts
        with any `opener`, and then follows `next` with those `used`.
        """
        audited = audit(self.data, None if max_guesses is None else as_cap(max_guesses))
        if words is None:
            if opener or used:
                raise InputError("--opener and --used are for following the advice. Add --words all.")
            return audited
        targets = self.game.guesses if words == "all" else parse_legal_words(words, self.game)
        if not targets:
            raise InputError("There is no legal word to follow the advice against. Check the list.")
        question, opening = Question.read(self.data, (), (), used), parse_opening(opener, self.game)
        turns = turns_following(self._advisor, question, targets, opening, Workers(None, progress))
        chances = self._advisor.vocabulary.odds.chances(question.used).tolist()
        chance_of = dict(zip(self.game.guesses, chances, strict=True))
        return replace(audited, followed=Followed.of(turns, chance_of, audited.max_guesses, opening))

    def path(self, answer: str) -> History:
        """The game that the tree plays against `answer`; an InputError if it does not cover that word."""
        word = parse_word(answer, self.game)
        if word not in self._sound.replay.turns:
            raise InputError(f"{word} is not one of the answers of the tree {self.name}. Choose one that is.")
        rows, node = [], 0
        while True:
            rows.append(Row(self.data.words[node], self.game.tiling.score(self.data.words[node], word)))
            if rows[-1].won:
                return tuple(rows)
            node = self.data.children[node][rows[-1].feedback]

    def export(self, format: str, *, depth: int | None = None) -> str:
        """The tree as text, in one of the formats of docs/tree-formats.md. `depth` is for two of them."""
        return formats.export_tree(self._sound, format, depth)

    def _open_boards(
        self, typed: Any, boards: int, ban: Iterable[str], used: Used, cap: int | None
    ) -> OpenBoards:
        require_normal_mode(self.data)
        rows = parse_boards(typed, self.game, as_boards(boards))
        question = Question.read(self.data, (), ban, used).capped(cap)
        return OpenBoards(question, rows, boards, self._advisor.vocabulary)

    @property
    def _sound(self) -> TreeData:
        if faults := self.data.replay.faults:
            raise StoreError(f"The tree {self.name} is unsound: {faults[0]}. Build it again.")
        return self.data

    @cached_property
    def _advisor(self) -> Advisor:
        return Advisor(self._sound)


def _with_notes(reply: Reply, history: ParsedHistory) -> Reply:
    return replace(reply, notes=(*history.notes, *reply.notes))
