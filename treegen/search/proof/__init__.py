"""The opener proof: solve the promising openers, and refute the rest. `tournament.py` is the way in."""
