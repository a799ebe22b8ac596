"""From checked options to a verified tree, or to a ranking of openers."""
