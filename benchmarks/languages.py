"""Other languages and the sister games: a build of each, and a live reply after a word of one's own."""

import argparse
import time
from collections.abc import Iterator

import wordfreq

import treegen
from benchmarks.processes import print_header, print_row
from treegen.game.tiling import TileRules, Tiling

WORDS_TAKEN = 60_000
LISTS = [
    (5, TileRules(language="fr", same="accents")),
    (5, TileRules(language="el", same="accents")),
    (5, TileRules(language="tr")),
    (6, TileRules(language="ko", tiles="jamo")),
    (4, TileRules(language="hi", tiles="graphemes")),
    (3, TileRules(language="hi", tiles="graphemes")),
]


def languages() -> Iterator[tuple[str, treegen.Game, str]]:
    for length, rules in LISTS:
        tiling = Tiling(**rules)
        common = map(tiling.spelling, wordfreq.top_n_list(rules["language"], WORDS_TAKEN))
        words = [word for word in common if tiling.is_word(word) and len(tiling.tiles(word)) == length]
        yield f"`--length {length} {tiling}`", treegen.Game(words, **rules), "entropy"


def sisters() -> Iterator[tuple[str, treegen.Game, str]]:
    for name in ("nerdle-mini", "primel", "nerdle"):
        for strategy in ("entropy", "optimal"):
            yield f"`--game {name} -s {strategy}`", treegen.Game.named(name), strategy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", choices=["languages", "sisters"])
    games = languages() if parser.parse_args().games == "languages" else sisters()
    print_header("Game", "Words", "Opener", "Total", "Mean", "Worst", "Build", "Live reply")
    for label, game, strategy in games:
        few = treegen.Game(game.answers[:30], **game.tiling.rules)
        treegen.build(strategy, game=few, max_guesses=100).warm_up()  # So that no time counts a compile.
        started = time.perf_counter()
        tree = treegen.build(strategy, game=game)
        built = time.perf_counter()
        own = game.answers[len(game.answers) // 2]
        tree.next([(own, treegen.score(own, game.answers[len(game.answers) // 3], game=game))])
        replied, audit = time.perf_counter(), tree.audit()
        figures = f"{len(game.answers):,}", tree.next().guess, f"{audit.total:,}", f"{audit.mean:.3f}"
        print_row(label, *figures, audit.worst, f"{built - started:.1f} s", f"{replied - built:.2f} s")


if __name__ == "__main__":
    main()
