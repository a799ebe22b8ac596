"""The learners beside `optimal`, with default settings, over seeds. Run `python -m benchmarks.learners`."""

import argparse
from collections.abc import Iterator

import wordfreq

import treegen
from benchmarks.processes import print_header, print_row

_TUNED_ON = (("classic", "normal"), ("nyt", "normal"), ("classic", "hard"))
_UNSEEN = (("es", 5, "normal"), ("de", 5, "hard"), ("en", 6, "normal"), ("pt", 6, "hard"))
_ANSWERS, _GUESSES = 2000, 8000


def games() -> Iterator[tuple[str, treegen.Game, str]]:
    for name, mode in _TUNED_ON:
        yield f"`{name}`", treegen.Game.named(name), mode
    for language, length, mode in _UNSEEN:
        words = [word for word in wordfreq.iter_wordlist(language) if len(word) == length and word.isalpha()]
        yield f"{language}, {length} letters", treegen.Game(words[:_ANSWERS], words[:_GUESSES]), mode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    seeds = parser.parse_args().seeds
    print_header("Game", "Mode", "`optimal`", "`qlearning`", "`mcts`", "Longest game")
    for title, game, mode in games():
        best = treegen.build(game=game, mode=mode).audit().total
        results = treegen.compare(["qlearning", "mcts"], game=game, mode=mode, seeds=seeds)
        totals = (sorted({run.total for run in spread.runs}) for spread in results.summary)
        ranges = (f"{each[0]:,}" + f" to {each[-1]:,}" * (len(each) > 1) for each in totals)
        print_row(title, mode, f"{best:,}", *ranges, max(run.worst for run in results.runs))


if __name__ == "__main__":
    main()
