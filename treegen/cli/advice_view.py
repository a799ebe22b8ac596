"""Get advice from a tree, and show it."""

from collections.abc import Sequence

from treegen import Tree
from treegen.advice.reply import Advice
from treegen.cli.progress import progress
from treegen.cli.terminal import counted, percent, show, some_of, table, warn
from treegen.game.branch import Alternative
from treegen.game.feedback import History, fitting
from treegen.game.lists import Game

_CANDIDATES_SHOWN = 18
_OTHER_FITS_SHOWN = 5


def advice_for(
    tree: Tree, rows: History, ban: Sequence[str] = (), used: Sequence[str] = (), budget: float | None = None
) -> Advice:
    """The tree's advice, with a sign of life if it has to be planned."""
    if advice := tree.lookup(rows, ban=ban, used=used):
        return advice
    with progress("Planning"):
        return tree.next(rows, ban=ban, used=used, budget=budget)


def show_advice(advice: Advice, game: Game, rows: History, *, brief: bool = False) -> None:
    """The guess and the words left. Unless `brief`, the alternatives come with their figures."""
    from rich.text import Text

    if advice.guess is None:
        show(f"Solved: {rows[-1].guess} in {counted(len(rows), 'guess')}.")
        warn(*advice.notes)
        return
    show(Text.assemble("Play ", (advice.guess, "bold green"), f", {_standing(advice, game, rows)}."))
    facts = []
    if advice.worst_case > 1:
        facts.append(("Guesses", _outlook(advice, decimals=2 if brief else 4)))
    if advice.remaining > 1 or not advice.candidate:
        shown = some_of(advice.candidates, _CANDIDATES_SHOWN, advice.remaining)
        facts.append(("Words left", f"{advice.remaining:,}" + (f": {shown}" if rows else "")))
    if advice.used:
        facts.append(("Used before", some_of(advice.used, _CANDIDATES_SHOWN)))
    if brief and advice.alternatives:
        facts.append(("Also good", " ".join(other.guess for other in advice.alternatives)))
    if not brief:
        origin = "planned live" if advice.source == "live" else "on the tree"
        facts.append(("Tree", f"{advice.tree}, {origin}" + (", proven best" if advice.proven else "")))
    if facts:
        show(table(("", ""), ((Text(label, "dim"), fact) for label, fact in facts)))
    if advice.alternatives and not brief:
        columns = ("Alternative", ">Mean", ">Worst", ">Groups", "Kind")
        show("", table(columns, map(_alternative_row, advice.alternatives)))
        if advice.remaining > 2:
            show(Text("Their figures assume greedy play afterwards; the best play may beat them.", "dim"))
    warn(*advice.notes)


def _standing(advice: Advice, game: Game, rows: History) -> str:
    """What the guess is. It is sure only if no other legal word fits: the answer list may be incomplete."""
    if not advice.candidate and fitting([advice.guess or ""], rows):
        return "not a listed answer, though it fits; it splits the words left"
    if not advice.candidate and advice.remaining == 1:
        return "a probe: it cannot win, but the tree needs it for unlisted words or its fixed opening"
    if not advice.candidate:
        return "a probe: it cannot win, but it splits the words left"
    if advice.remaining > 1:
        return "which could be the answer"
    fits = fitting(game.guesses, rows)
    others = [word for word in fits if word != advice.guess]
    if not others:
        return "sure to be the answer: no other legal word fits"
    only_listed = [word for word in fits if game.index[word] < len(game.answers)] == [advice.guess]
    standing = "the only listed answer left" if only_listed else "the likeliest word left"
    if len(others) > _OTHER_FITS_SHOWN:
        return f"{standing}; {len(others):,} other legal words would fit too"
    return f"{standing}; {', '.join(others)} would fit too"


def _outlook(advice: Advice, decimals: int) -> str:
    outlook = (
        f"{advice.expected_guesses:.{decimals}f} on average, {advice.worst_case} at worst, counting this one"
    )
    return outlook if advice.win_chance >= 1 else f"{outlook}; wins {percent(advice.win_chance)}"


def _alternative_row(other: Alternative) -> tuple[str, ...]:
    kind = "candidate" if other.candidate else "probe"
    return other.guess, f"{other.expected_guesses:.4f}", str(other.worst_case), str(other.groups), kind
