"""Read word lists as people save them."""

from treegen.game.wordlists.columns import Report, Wanted
from treegen.game.wordlists.reader import read_words, words_in

__all__ = ["Report", "Wanted", "read_words", "words_in"]
