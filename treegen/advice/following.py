"""Follow the advice against many words at once, so that each position is planned only once."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from treegen.advice.advisor import Advisor
from treegen.advice.question import Question
from treegen.game.feedback import History, Row
from treegen.game.rules import fixed_guess
from treegen.search.workers import Workers


def turns_following(
    advisor: Advisor, start: Question, words: Collection[str], opening: Sequence[str], workers: Workers
) -> dict[str, int]:
    """The guesses that each of `words` takes. The `opening` is played first, where the mode allows it."""
    game, mode, wanted = start.tree.game, start.tree.recipe.mode, set(words)
    turns: dict[str, int] = {}
    fitting: dict[History, Sequence[str]] = {(): game.guesses}

    def guess_after(history: History) -> str:
        if own := fixed_guess(opening, history, mode, game.tiling):
            return own
        if len(fitting[history]) == 1:  # As most are. Any advice is that word.
            return fitting[history][0]
        return advisor.next(start._replace(history=history), None, all_words=False).guess or ""

    while fitting:
        histories = sorted(fitting, key=lambda history: -len(fitting[history]))
        guesses = workers.map(guess_after, histories, f"Planning guess {len(histories[0]) + 1}")
        parts: dict[History, list[str]] = defaultdict(list)
        for history, guess in zip(histories, guesses, strict=True):
            for word in fitting[history]:
                if word == guess:
                    turns[word] = len(history) + 1
                else:
                    parts[(*history, Row(guess, game.tiling.score(guess, word)))].append(word)
        fitting = {history: part for history, part in parts.items() if not wanted.isdisjoint(part)}
    return {word: turns[word] for word in words}
