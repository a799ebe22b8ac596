"""The game itself: words, feedback, rules and weights, and how people type and save them."""
