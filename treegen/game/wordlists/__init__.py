"""Read word lists as people save them."""

from treegen.game.wordlists.reader import WordList, load_game, read_words

__all__ = ["WordList", "load_game", "read_words"]
