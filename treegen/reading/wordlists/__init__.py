"""Read word lists as people save them."""

from treegen.reading.wordlists.columns import Report, Wanted
from treegen.reading.wordlists.reader import read_words, words_in

__all__ = ["Report", "Wanted", "read_words", "words_in"]
