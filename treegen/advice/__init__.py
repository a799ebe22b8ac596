"""From a history to advice. Read in this order; `advisor.py` calls each in turn.

question     the history, bans and past answers, parsed
words_left   the words that fit; `slips` explains a history that none fits
on_tree      the stored guess, if it holds
live_plan    else a search from the position; the first to import numba
reply        the `Choice` that either made, as an `Advice`; `notes` has its sentences
review       a whole game, graded
"""
