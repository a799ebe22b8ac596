"""From a history to advice or a review. `advisor.py` reads from top to bottom."""
