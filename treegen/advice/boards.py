"""Advice for several boards at once. Each has the words and chances that it would have alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, Literal, NamedTuple

from treegen.advice.notes import unknown_guesses
from treegen.advice.question import Question
from treegen.advice.reply import MAX_WORDS_SHOWN, WordChance, json_of
from treegen.advice.slips import require_fit
from treegen.advice.words_left import Vocabulary, WordsLeft
from treegen.errors import HistoryError, InputError
from treegen.game.feedback import History
from treegen.reading.history.boards import SPARE_GUESSES, BoardsRow, rows_of_board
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
    max_guesses: Annotated[int, "The cap: five more than the boards."]
    expected_guesses: Annotated[
        float | None,
        "From this guess on, over the words that the tree plays for; none where no game was played out.",
    ]
    exact: Annotated[bool, "Whether that counts every joint case; if not, it is the mean of sampled games."]
    notes: Annotated[tuple[str, ...], "Sentences for the player."]

    def as_json(self) -> dict[str, Any]:
        """The advice as `treegen next --boards N --json` reports it."""
        return json_of(self)


class BoardsChoice(NamedTuple):
    guess: str | None
    expected_guesses: float | None = None
    exact: bool = False


class OpenBoards:
    """A question about several boards; `question` has its tree, bans and past answers.

    Raises HistoryError, naming the board, if no word fits one.
    """

    def __init__(
        self, question: Question, rows: Sequence[BoardsRow], count: int, vocabulary: Vocabulary
    ) -> None:
        tree = question.tree
        self.question, self._rows, self._cap = question, rows, count + SPARE_GUESSES
        self.turns = self._cap - len(rows)
        self._histories = [rows_of_board(rows, board) for board in range(count)]
        self._left: dict[History, WordsLeft] = {}
        for number, history in enumerate(self._histories, start=1):
            try:
                if history and history[-1].won:
                    require_fit(tree.game, history[-1].guess, history, "Correct one of the two rows.")
                elif history not in self._left:
                    self._left[history] = vocabulary.words_left(question._replace(history=history))
            except HistoryError as error:
                raise HistoryError(f"Board {number}: {error}", error.code) from None
        self.open = [self._left[history] for history in self._histories if history in self._left]

    def without_a_plan(self) -> BoardsChoice | None:
        """The end, the tree's opener, or a board's last word, which must be played anyway."""
        if not self.open:
            return BoardsChoice(None, 0.0, True)
        if self._opens_as_the_tree:
            return BoardsChoice(self.question.tree.words[0])
        known = [
            (left.chances[left.counted[0]], left.counted[0]) for left in self.open if len(left.counted) == 1
        ]
        return BoardsChoice(max(known, key=lambda entry: entry[0])[1]) if known else None

    def reply(self, choice: BoardsChoice, *, all_words: bool = False) -> BoardsAdvice:
        return BoardsAdvice(
            guess=choice.guess,
            solved=not self.open,
            boards=tuple(self._state(history, all_words=all_words) for history in self._histories),
            tree=self.question.tree.name,
            source="tree" if self._opens_as_the_tree else "live",
            max_guesses=self._cap,
            expected_guesses=choice.expected_guesses,
            exact=choice.exact,
            notes=tuple(self._notes()),
        )

    @property
    def _opens_as_the_tree(self) -> bool:
        return not self._rows and self.question.tree.words[0] not in self.question.banned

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
