"""From a history to advice. `advisor.py` runs these steps, and they read in this order.

question     the history, bans and past answers, parsed
words_left   the words that are `fitting`, and their chances; `slips` explains a history that none fits
on_tree      the stored guess, if it holds
live         else a plan, from `search.plan`; this imports numba
reply        the `choice` that either made, as an `Advice`; `notes` has its sentences

`boards` does the same for several boards at once.
`review` and `grading` put the same questions to each turn of a finished game.
"""
