"""The weak filter, written plainly."""

from treegen.game.rules import breach


def passes(word, history, mode="normal"):
    for guess, feedback in history:
        coloured = {letter for letter, tile in zip(guess, feedback, strict=True) if tile != "b"}
        if word == guess or (set(guess) - coloured) & set(word):
            return False
        if any(tile == "g" and word[place] != guess[place] for place, tile in enumerate(feedback)):
            return False
    return breach(word, history, mode) is None


def filtered(words, history, mode="normal"):
    return [word for word in words if passes(word, history, mode)]
