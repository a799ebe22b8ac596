"""Get advice from a tree, and show that for one board."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from treegen import Advice, Alternative, BoardsAdvice, Tree, WordChance
from treegen.cli.progress import progress
from treegen.cli.terminal import chance, game_length, show, some_of, table, warn
from treegen.game.feedback import History

_WORDS_SHOWN = 12
_BASES = {
    "model": "",
    "frequencies": "; their chances go by word frequency",
    "equal": "; they have equal chances",
}


def advice_for(tree: Tree, rows: Any, budget: float | None = None, **terms: Any) -> Advice | BoardsAdvice:
    """`Tree.next`, with a sign of life if the advice has to be planned."""
    advice: Advice | BoardsAdvice | None = tree.lookup(rows, **terms)
    if advice is None:
        with progress("Planning"):
            advice = tree.next(rows, budget=budget, **terms)
    return advice


def show_guess(guess: str, standing: str, facts: Sequence[tuple[str, str]]) -> None:
    """What to play, and then each fact beside its label."""
    from rich.text import Text

    show(Text.assemble("Play ", (guess, "bold green"), f", {standing}."))
    if facts:
        show(table(("", ""), ((Text(label, "dim"), fact) for label, fact in facts)))


def show_advice(
    advice: Advice,
    tree: Tree,
    rows: History,
    max_guesses: int | None = None,
    *,
    brief: bool = False,
    all_words: bool = False,
    skipped: Sequence[str] = (),
) -> None:
    """The guess and the words left. Unless `brief`, the alternatives come with their figures.

    `skipped` words fit, but the advice was planned without them, so nothing is sure.
    """
    from rich.text import Text

    cap = max_guesses or tree.recipe.max_guesses
    if advice.guess is None:
        show(f"Solved: {rows[-1].guess} in {game_length(len(rows), cap)}.")
        warn(*advice.notes)
        return
    guess, fits = advice.guess, bool(tree.game.tiling.fitting([advice.guess], rows))
    standing = _standing(advice, fits=fits)
    if skipped:
        standing = "which could be the answer" if fits else standing
        caveat = (
            f"You skipped {', '.join(skipped)}, which could still be the answer. No figure here counts that."
        )
        advice = replace(advice, sure=False, notes=(*advice.notes, caveat))
    facts = []
    shown = advice.words if all_words else advice.words[: _WORDS_SHOWN if rows else 0]
    if advice.fitting > 1 or not advice.candidate:
        facts.append(("Guesses", _outlook(advice, tree, decimals=2 if brief else 4)))
        facts.append(("Win chance", _win_chance(advice, cap - len(rows))))
        facts.append(("Words left", chances_of(shown, advice.fitting)))
    if not all(word.listed for word in shown):
        facts.append(("", f"* is not on the answer list{_BASES[advice.basis]}"))
    if advice.used:
        facts.append(("Used before", some_of(advice.used, _WORDS_SHOWN)))
    if brief and advice.alternatives:
        facts.append(("Also good", " ".join(other.guess for other in advice.alternatives)))
    if not brief:
        facts.append(("Tree", _origin(advice, tree)))
    show_guess(guess, standing, facts)
    if advice.alternatives and not brief:
        columns = ("Alternative", ">Mean", ">Worst", ">Groups", "Kind")
        show("", table(columns, map(_alternative_line, advice.alternatives)))
        if advice.remaining > 2:
            show(Text("Their figures assume greedy play afterwards; the best play may beat them.", "dim"))
    warn(*advice.notes)


def _standing(advice: Advice, *, fits: bool) -> str:
    """What the guess is. It is sure only if no other legal word fits: the answer list is incomplete."""
    own = next((word for word in advice.words if word.word == advice.guess), None)
    if own and advice.fitting == 1:
        return "sure to be the answer: no other legal word fits"
    if own:
        return f"which could be the answer ({chance(own.chance)})"
    if fits:
        return (
            "which could be the answer"
            if advice.candidate
            else "a probe: it is unlikely to win, but it splits the words left"
        )
    if advice.groups == 1:
        return "a probe: it cannot win, but the tree needs it for unlisted words or its fixed opening"
    return "a probe: it cannot win, but it splits the words left"


def _outlook(advice: Advice, tree: Tree, decimals: int) -> str:
    outlook = (
        f"{advice.expected_guesses:.{decimals}f} on average, {advice.worst_case} at worst, counting this one"
    )
    if advice.coverage < 1:
        likely = " or likely" if tree.recipe.cover == "likely" else ""
        outlook += f", if the answer is on the list{likely} ({chance(advice.coverage)})"
    return outlook


def _win_chance(advice: Advice, turns_left: int) -> str:
    if advice.sure:
        return "a sure win"
    if turns_left <= 1:
        return chance(advice.win_chance)
    return f"at least {min(math.floor(advice.win_chance * 1000), 999) / 10:g}%"


def chances_of(shown: Sequence[WordChance], fitting: int) -> str:
    # No space inside an entry, so that a line never breaks between a word and its chance.
    words = [f"{word}{'' if listed else '*'}({chance(share)})" for word, share, listed in shown]
    return f"{fitting:,}" + (f": {some_of(words, len(words), fitting)}" if words else "")


def _origin(advice: Advice, tree: Tree) -> str:
    origin = f"{advice.tree}, {'planned live' if advice.source == 'live' else 'on the tree'}"
    if advice.proven:
        origin += ", proven best for those words" if advice.coverage < 1 else ", proven best"
        if tree.data.probes_are_common:
            origin += ", with common probes"
        elif tree.recipe.probes == "answers":
            origin += ", with listed probes"
    return origin


def _alternative_line(other: Alternative) -> tuple[str, ...]:
    kind = "candidate" if other.candidate else "probe"
    return other.guess, f"{other.expected_guesses:.4f}", str(other.worst_case), str(other.groups), kind
