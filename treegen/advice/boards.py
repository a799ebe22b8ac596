"""Advice for several boards at once. Each has the words and chances that it would have alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, Literal

from treegen.advice.notes import unknown_guesses
from treegen.advice.question import Question
from treegen.advice.reply import MAX_WORDS_SHOWN, WordChance, json_of
from treegen.advice.slips import require_fit
from treegen.advice.words_left import Vocabulary, WordsLeft
from treegen.errors import InputError
from treegen.game.feedback import History
from treegen.game.lists import refused_on_boards
from treegen.game.sisters import with_true_answer
from treegen.reading.history.boards import SPARE_GUESSES, BoardsRow, rows_of_board
from treegen.reading.history.spelling import in_row
from treegen.search.goal import BoardsPlan
from treegen.trees.data import TreeData


@dataclass(frozen=True, slots=True)
class BoardState:
    """One board, with the words and chances that it would have alone."""

    solved: Annotated[bool, "Whether a row is all green on this board."]
    remaining: Annotated[int, "How many candidates are left."]
    fitting: Annotated[int, "How many legal words fit."]
    widened: Annotated[bool, "Whether no listed answer fits."]
    words: Annotated[tuple[WordChance, ...], "The likeliest 50 that fit, or all if that was asked."]


@dataclass(frozen=True, slots=True)
class BoardsAdvice:
    """The next guess for several boards."""

    guess: Annotated[str | None, "The word to play; none only once every board is solved."]
    solved: Annotated[bool, "Whether every board is solved."]
    boards: Annotated[tuple[BoardState, ...], "Each board, with the chances that it would have alone."]
    tree: Annotated[str, "The tree that gave the opener and the chances."]
    source: Annotated[Literal["tree", "live"], "`tree` for the opener."]
    max_guesses: Annotated[int, "The cap: by default, five more than the boards."]
    expected_guesses: Annotated[
        float | None,
        "From this guess on, over the words that the tree plays for; none where no game was played out.",
    ]
    exact: Annotated[bool, "Whether that counts every joint case; if not, it is the mean of sampled games."]
    notes: Annotated[tuple[str, ...], "Sentences for the player."]

    def as_json(self) -> dict[str, Any]:
        """The advice as `treegen next --boards N --json` reports it."""
        return json_of(self)


class OpenBoards:
    """A question about several boards; `question` has its tree, bans and past answers.

    Raises HistoryError, naming the board, if no word fits one.
    """

    def __init__(
        self, question: Question, rows: Sequence[BoardsRow], count: int, vocabulary: Vocabulary
    ) -> None:
        tree = question.tree
        self.question, self._rows, self._cap = question, rows, question.max_guesses or count + SPARE_GUESSES
        self.turns, self.refused = self._cap - len(rows), refused_on_boards(tree.game.name)
        own_rows = (rows_of_board(rows, board) for board in range(count))
        self._histories = [with_true_answer(tree.game.guesses, history) for history in own_rows]
        self._left: dict[History, WordsLeft] = {}
        for number, history in enumerate(self._histories, start=1):
            with in_row(number, "Board"):
                if history and history[-1].won:
                    require_fit(tree.game, history[-1].guess, history, "Correct one of the two rows.")
                elif history not in self._left:
                    self._left[history] = vocabulary.words_left(question._replace(history=history))
        playable = {history: self._playable(history, vocabulary) for history in self._left}
        self.open = [playable[history] for history in self._histories if history in playable]

    def without_a_plan(self) -> BoardsPlan | None:
        """The end, the tree's opener, or a board's last word, which must be played anyway."""
        if not self.open:
            return BoardsPlan(None, 0.0, True)
        if self._opener:
            return BoardsPlan(self._opener)
        known = [
            (left.chances[left.counted[0]], left.counted[0]) for left in self.open if len(left.counted) == 1
        ]
        return BoardsPlan(max(known, key=lambda entry: entry[0])[1]) if known else None

    def reply(self, choice: BoardsPlan, *, all_words: bool = False) -> BoardsAdvice:
        return BoardsAdvice(
            guess=choice.guess,
            solved=not self.open,
            boards=tuple(self._state(history, all_words=all_words) for history in self._histories),
            tree=self.question.tree.name,
            source="tree" if self._opener else "live",
            max_guesses=self._cap,
            expected_guesses=choice.expected_guesses,
            exact=choice.exact,
            notes=tuple(self._notes()),
        )

    @property
    def _opener(self) -> str | None:
        """The tree's own or, if these games refuse that, the best of its alternatives."""
        tree, others = self.question.tree, self.question.tree.alternatives
        words = [tree.words[0], *(tree.game.guesses[index] for index in others.guess[others.node == 0])]
        word = next((word for word in words if word not in self.refused), None)
        return None if self._rows or word in self.question.banned else word

    def _playable(self, history: History, vocabulary: Vocabulary) -> WordsLeft:
        """A board's words, less any that these games refuse, unless no other fits."""
        left, banned = self._left[history], self.question.banned | self.refused
        if self.refused.isdisjoint(left.counted) or banned.issuperset(left.chances):
            return left
        return vocabulary.words_left(self.question._replace(history=history, banned=banned))

    def _state(self, history: History, *, all_words: bool) -> BoardState:
        listed = self.question.tree.listed
        if (left := self._left.get(history)) is None:
            answer = history[-1].guess
            return BoardState(True, 1, 1, answer not in listed, (WordChance(answer, 1.0, answer in listed),))
        likeliest = islice(left.chances.items(), None if all_words else MAX_WORDS_SHOWN)
        words = tuple(WordChance(word, chance, word in listed) for word, chance in likeliest)
        return BoardState(False, len(left.candidates), len(left.chances), left.widened, words)

    def _notes(self) -> Iterator[str]:
        yield from unknown_guesses(self.question._replace(history=max(self._histories, key=len)))
        for number, history in enumerate(self._histories, start=1):
            if history in self._left and self._left[history].widened:
                yield f"Board {number}: no listed answer fits, so it has an unlisted one or a wrong colour."
        if self.open and len(self._left) > self.turns:
            yield f"The boards cannot all be won within {self._cap} guesses; this is how to go on."


def require_normal_mode(tree: TreeData) -> None:
    if tree.recipe.mode != "normal":
        raise InputError(
            f"Several boards are played in normal mode, and the tree {tree.name} is for "
            f"{tree.recipe.mode} mode. Use a normal-mode tree."
        )
