"""Graphviz's format, for drawing the top of a tree."""

import json

from treegen.trees.data import TreeData


def write(tree: TreeData, depth: int) -> str:
    """The first `depth` turns. A box is green if its guess can win, and dashed if the drawing cuts it off."""
    lines = [
        f"digraph {json.dumps(tree.name, ensure_ascii=False)} {{",
        "  rankdir=LR;",
        "  node [shape=box];",
    ]
    for node, history in tree.walk():
        turn = len(history) + 1
        if turn > depth:
            continue
        word, left = tree.words[node], tree.replay.reaching[node]
        looks = ", color=darkgreen, penwidth=2" if word in left else ""
        if turn == depth and tree.children[node]:
            looks += ", style=dashed"
        word = word.replace("\\", "\\\\")
        lines.append(f'  n{node} [label="{word}\\n{len(left):,} left"{looks}];')
        if history:
            lines.append(f'  n{tree.nodes.parent[node]} -> n{node} [label="{history[-1].feedback}"];')
    return "\n".join([*lines, "}\n"])
