"""Replay the games that a file claims, and join them into a tree if they keep every rule."""

import reprlib
from collections.abc import Iterable

from treegen.errors import InputError
from treegen.game.branch import Branch
from treegen.game.feedback import History, Row
from treegen.game.lists import Game
from treegen.game.rules import MAX_TURNS, Mode, breach
from treegen.trees.data import Cover
from treegen.trees.formats.plays import Guess, Play, refusal, spelled, too_deep

_OTHER_GAME = "If the tree is for other word lists, name them with --game, or with --answers and --guesses."


def assemble(plays: Iterable[Play], game: Game, mode: Mode) -> tuple[Branch, Cover]:
    """The tree that plays all of `plays`, and which list it wins. Raises InputError at the first fault."""
    chosen: dict[History, Guess] = {}
    won: dict[str, int] = {}
    for play in plays:
        play = play._replace(guesses=tuple(Guess(spelled(word, game), line) for word, line in play.guesses))
        _check_words(play, game)
        answer = play.guesses[-1]
        history: History = ()
        for turn, guess in enumerate(play.guesses):
            _choose(guess, history, chosen, mode, game)
            history = (*history, _checked_row(play, turn, history, game))
        won.setdefault(answer.word, answer.line)
    if not won:
        raise InputError("There is no tree in it. Give a paths, selby, olson or csv file.", "bad_tree")
    cover = _cover(won, chosen, game)
    branches = {history: Branch(guess.word) for history, guess in chosen.items()}
    for history, branch in branches.items():
        if history:
            branches[history[:-1]].children[history[-1].feedback] = branch
    return branches[()], cover


def _check_words(play: Play, game: Game) -> None:
    if len(play.guesses) > MAX_TURNS:
        raise too_deep(play.guesses[-1].line)
    for turn, (word, line) in enumerate(play.guesses):
        claimed = _claimed(play, turn)
        if word not in game.index:
            raise refusal(line, f"{reprlib.repr(word)} is not a word of {game}. {_OTHER_GAME}", claimed)
        if play.colours and len(play.colours[turn]) != game.length:
            problem = f"the feedback on {word} does not have {game.length} tiles. Correct it."
            raise refusal(play.guesses[-1].line, problem, claimed)
        if claimed and claimed[-1].won:
            raise _after_win(play.guesses[turn], claimed)


def _claimed(play: Play, turns: int) -> History:
    """The first rows as the file states them; none if it gives no colours."""
    return tuple(
        Row(guess.word, tiles) for guess, tiles in zip(play.guesses, play.colours[:turns], strict=False)
    )


def _choose(guess: Guess, history: History, chosen: dict[History, Guess], mode: Mode, game: Game) -> None:
    if history and history[-1].won:
        raise _after_win(guess, history)
    if earlier := chosen.get(history):
        if earlier.word != guess.word:
            both = f"{guess.word} here, and {earlier.word} on line {earlier.line}"
            raise refusal(guess.line, f"two guesses for one history: {both}. Keep one.", history)
    elif reason := breach(guess.word, history, mode, game.tiling):
        problem = f"{guess.word} is illegal in {mode} mode: {reason}. Correct it, or give another --mode."
        raise refusal(guess.line, problem, history)
    else:
        chosen[history] = guess


def _after_win(guess: Guess, history: History) -> InputError:
    return refusal(
        guess.line, f"{guess.word} is played after the game is won. End the game at its win.", history
    )


def _checked_row(play: Play, turn: int, history: History, game: Game) -> Row:
    word, answer = play.guesses[turn].word, play.guesses[-1]
    tiles = game.tiling.score(word, answer.word)
    if play.colours and play.colours[turn] != tiles:
        problem = f"wrong colours: {word} scores {tiles} against {answer.word}, not {play.colours[turn]}."
        raise refusal(answer.line, f"{problem} Correct the colours or the word.", history)
    return Row(word, tiles)


def _cover(won: dict[str, int], chosen: dict[History, Guess], game: Game) -> Cover:
    """Which list the tree wins: it has to be exactly the answers, or exactly the legal words."""
    others = [word for word in won if game.index[word] >= len(game.answers)]
    if others and len(won) == len(game.guesses):
        return "all"
    if others:
        unwon = next(word for word in game.guesses if word not in won)
        raise refusal(
            won[others[0]],
            f"{_and_more(others)} not among the answers of {game}, "
            f"nor does the tree win every legal word: it misses {unwon}. {_OTHER_GAME}",
        )
    if missing := [word for word in game.answers if word not in won]:
        guess, history = _last_guess(missing[0], chosen, game)
        why = (
            "no game ends with this guess of it"
            if guess.word == missing[0]
            else f"it has no branch after {guess.word}"
        )
        raise refusal(guess.line, f"the answer {_and_more(missing)} missing: {why}. {_OTHER_GAME}", history)
    return "answers"


def _last_guess(answer: str, chosen: dict[History, Guess], game: Game) -> tuple[Guess, History]:
    """Where the tree stops when it is played against `answer`."""
    history: History = ()
    while True:
        guess = chosen[history]
        following = (*history, Row(guess.word, game.tiling.score(guess.word, answer)))
        if following not in chosen:
            return guess, history
        history = following


def _and_more(words: list[str]) -> str:
    return f"{words[0]} (with {len(words) - 1:,} more) is" if len(words) > 1 else f"{words[0]} is"
