"""Several boards: the games of `simulate --boards`, a greedy baseline on them, and the time of a reply."""

import argparse
import math
import time
from collections import defaultdict
from statistics import median, quantiles

import numpy as np

import treegen
from benchmarks.processes import mean_and_error, print_header, print_row
from treegen.game.feedback import score
from treegen.lab.simulation import drawn_answers
from treegen.reading.history.boards import SPARE_GUESSES
from treegen.search.kernels import greedy
from treegen.search.position import Position
from treegen.search.workers import Workers

BASELINE_OPENER = "salet"
BASELINE_WEIGHT_OF_A_WIN = 3


def baseline_guess(game: treegen.Game, sets: list[list[str]]) -> str:
    """A word that is known; else the best sum of entropies, plus three times the chance of a win."""
    if known := [words[0] for words in sets if len(words) == 1]:
        return known[0]
    position = Position.start(
        game, {word: 1 for words in sets for word in words}, Workers(1), mode="normal", turns=1
    )
    column_of = {word: column for column, word in enumerate(position.weights)}
    board, scratch = position.board, position.scratch
    columns = np.arange(len(board.words), dtype=np.uint32)
    worth, tallies = np.zeros(len(columns)), np.zeros(len(scratch.slots), np.int64)
    for words in sets:
        own, scores = np.array([column_of[word] for word in words], np.uint32), np.full(len(columns), np.inf)
        greedy.score_guesses(board, scratch, own, columns, greedy.ENTROPY, False, tallies, scores)
        worth += np.maximum(0, math.log2(len(own)) - scores / (greedy._GRAIN * len(own)))
        worth[own] += BASELINE_WEIGHT_OF_A_WIN / len(own)
    return position.word(int(worth.round(6).argmax()))


def baseline_lengths(game: treegen.Game, games: list[list[str]]) -> list[int]:
    after_opener = defaultdict(list)
    for word in game.answers:
        after_opener[score(BASELINE_OPENER, word)].append(word)

    def length(answers: list[str]) -> int:
        sets = {
            each: after_opener[score(BASELINE_OPENER, each)] for each in answers if each != BASELINE_OPENER
        }
        turns = 1
        while sets:
            guess, turns = baseline_guess(game, list(sets.values())), turns + 1
            sets = {
                answer: [word for word in words if score(guess, word) == score(guess, answer)]
                for answer, words in sets.items()
                if answer != guess
            }
        return turns

    return Workers().map(length, games)


def reply_seconds(tree: treegen.Tree, played: list[tuple[treegen.BoardsRow, ...]]) -> list[float]:
    """Each position of those games that needs a plan, one at a time."""
    seconds = []
    for rows in played:
        boards = len(rows[0].feedbacks)
        for turn in range(1, len(rows)):
            if tree.lookup(rows[:turn], boards=boards) is None:
                started = time.perf_counter()
                tree.next(rows[:turn], boards=boards)
                seconds.append(time.perf_counter() - started)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", type=int, nargs="*", default=[2, 4, 8])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--timed", type=int, default=100, help="games whose replies are timed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--tree", default="optimal")
    options = parser.parse_args()
    tree = treegen.open_store()[options.tree]
    print_header(
        "Boards", "Baseline", "treegen", "Gain", "Longest", "Lost", "Median reply", "95th percentile"
    )
    for boards in options.boards:
        games = drawn_answers(tree, options.games, boards, options.seed)
        played = Workers().map(tree.play_boards, games)
        ours, theirs = list(map(len, played)), baseline_lengths(tree.game, games)
        seconds = reply_seconds(tree, played[: options.timed])
        print_row(
            boards,
            mean_and_error(theirs),
            mean_and_error(ours),
            mean_and_error([other - own for other, own in zip(theirs, ours, strict=True)]),
            max(ours),
            sum(length > boards + SPARE_GUESSES for length in ours),
            f"{1000 * median(seconds):.0f} ms",
            f"{1000 * quantiles(seconds, n=20)[-1]:.0f} ms",
        )


if __name__ == "__main__":
    main()
