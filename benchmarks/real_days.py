"""Follow the advice on each day of the real game. Run `python -m benchmarks.real_days FILE [--past]`.

FILE lists the days and their answers. With --past, each day is played with all the answers before it.
"""

import argparse
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import treegen
from benchmarks.processes import mean_and_error, print_header, print_row
from treegen.game.likeness import common_probes

_store = cache(treegen.open_store)


def guesses_on(name: str, answers: list[list[str]], past: bool, day: int) -> list[str]:
    used = {word: date for date, word in answers[: day * past]}
    return [row.guess for row in _store()[name].play(answers[day][1], used=used)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE", help="a table of date,word under a header")
    parser.add_argument("--past", action="store_true")
    parser.add_argument("--tree", action="append", help="by default optimal, daily and their hard forms")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="play only every Nth day")
    given = parser.parse_args()
    answers = [line.split(",") for line in given.file.read_text(encoding="utf-8").split()[1:]]
    game = _store().game
    known = {word for word, common in zip(game.guesses, common_probes(game), strict=True) if common}
    print_header(
        "Tree", "Past answers", "Days", "Mean", "On unlisted answers", "Lost", "With an obscure guess"
    )
    for name in given.tree or ("optimal", "daily", "optimal-hard", "daily-hard"):
        days = range(0, len(answers), given.every)
        with ProcessPoolExecutor() as pool:
            games = list(pool.map(partial(guesses_on, name, answers, given.past), days, chunksize=16))
        print_row(
            f"`{name}`",
            "yes" if given.past else "no",
            f"{len(games):,}",
            mean_and_error([len(words) for words in games]),
            mean_and_error([len(words) for words in games if words[-1] not in game.answers]),
            sum(len(words) > 6 for words in games),
            f"{statistics.fmean(not known.issuperset(words[:-1]) for words in games):.1%}",
        )


if __name__ == "__main__":
    main()
