"""A sheet to print: what to play after each feedback."""

import re

from treegen.trees.data import TreeData


def write(tree: TreeData, depth: int) -> str:
    """The first `depth` guesses, in a table that is sorted by the colours: grey, then yellow, then green."""
    lines = [
        f"# {_text(tree.name)}: start with {_text(tree.words[0])}",
        "",
        f"For {tree.recipe.mode} mode. In the colours, b is grey, y is yellow and g is green.",
        "",
        "| After | Words left | Play |",
        "| --- | ---: | --- |",
    ]
    for node, history in tree.walk():
        if 0 < len(history) < depth:
            reaching = tree.replay.reaching[node]
            left = [word for word in reaching if word in tree.listed] or reaching
            after = ", ".join(f"{_text(guess)} `{feedback}`" for guess, feedback in history)
            lines.append(f"| {after} | {len(left):,} | **{_text(tree.words[node])}** |")
    return "\n".join([*lines, ""])


def _text(word: str) -> str:
    """A game's symbols may mean something in Markdown."""
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", word)
