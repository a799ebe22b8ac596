"""A game as the page needs to know it. `static/js/tiling.js` cuts and spells words from this."""

from itertools import chain
from typing import Any

from treegen.game.alphabet import alphabet_of
from treegen.game.lists import Game
from treegen.game.tiling import jamo_of

_CONJOINING_JAMO = range(0x1100, 0x1200)


def describe_game(game: Game) -> dict[str, Any]:
    tiling = game.tiling
    faces = set(chain.from_iterable(map(tiling.faces, game.guesses))) if tiling.kind == "graphemes" else ()
    jamo = map(chr, _CONJOINING_JAMO) if tiling.kind == "jamo" else ()
    return {
        "name": game.name,
        "length": game.length,
        "alphabet": alphabet_of(game).tiles,
        "answers": len(game.answers),
        "guesses": len(game.guesses),
        "tiling": {
            **tiling.rules,
            "dotless_i": tiling.has_dotless_i,
            "retyped": tiling.retyped,
            "clusters": sorted(faces),
            "jamo": {letter: jamo_of(letter) for letter in jamo if jamo_of(letter) != letter},
        },
    }
