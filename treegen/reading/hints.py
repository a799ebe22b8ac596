"""What to tell the owner of a list about its tiles."""

import unicodedata
from collections.abc import Collection, Iterator

from treegen.game.alphabet import alphabet_of
from treegen.game.lists import Game
from treegen.game.tiling import Tiling, jamo_of

_COMMON_SHARE = 0.05
_EXAMPLES = 3


def flags_to_consider(words: Collection[str], tiling: Tiling) -> Iterator[str]:
    """For a list whose owner has not said what a tile is."""
    if not tiling.is_literal or "".join(words).isascii():
        return
    syllabic = [word for word in words if any(jamo_of(letter) != letter for letter in word)]
    marked = [
        word
        for word in words
        if any(unicodedata.category(part)[0] == "M" for part in unicodedata.normalize("NFD", word))
    ]
    if len(syllabic) >= _COMMON_SHARE * len(words):
        yield (
            f"each Hangul syllable is one tile, as in {syllabic[0]}, even if it was saved as jamo. "
            "For a tile of each letter, give --tiles jamo."
        )
    if len(marked) >= _COMMON_SHARE * len(words):
        yield (
            f"{len(marked):,} of {len(words):,} words have accents or combining marks, as in {marked[0]}, "
            "and each such character scores as a letter of its own. If your game differs, see "
            "--same accents, --distinct, --tiles graphemes, --language and --symbols."
        )


def notes_on_tiles(game: Game) -> Iterator[str]:
    """Words that the rules made one, and letters that a player may expect to be one."""
    if count := len(game.merged):
        shown = [f"{spelling} as {word}" for spelling, word in list(game.merged.items())[:_EXAMPLES]]
        yield (
            f"Words that score alike are one word, and either can be typed: merged {count:,} spelling"
            f"{'s' if count > 1 else ''} ({', '.join(shown)}{', ...' if count > _EXAMPLES else ''})."
        )
    tiles = alphabet_of(game).tiles
    for tile in tiles:
        other = game.tiling.spelling(tile.upper())
        if other != tile and other in tiles and game.tiling.capital(tile) == tile:
            remedy = "--language, such as tr" if tile == "ı" else f"--same {tile}={other}"
            yield f"{tile} and {other} score apart, though both are {tile.upper()} in capitals. See {remedy}."
