"""The sentences for a player. They are made last, from values; nothing decides anything by them."""

from collections.abc import Iterator

from treegen.advice.choice import Choice
from treegen.advice.question import Question
from treegen.advice.words_left import WordsLeft
from treegen.search.goal import Caveat


def unknown_guesses(question: Question) -> Iterator[str]:
    for word in dict.fromkeys(row.guess for row in question.history):
        if word not in question.tree.game.index:
            yield f"{word} is not in the word lists; its colours are used all the same."


def advice_notes(question: Question, left: WordsLeft, choice: Choice) -> Iterator[str]:
    yield from unknown_guesses(question)
    if choice.guess is None:
        return
    if left.widened:
        yield from _widening(question, left)
    if choice.caveats:
        yield from _caveats(question, left, choice)
    if choice.guess in question.used and choice.guess in left.counted:
        yield f"{choice.guess} has been the answer before, but answers can repeat."


def _widening(question: Question, left: WordsLeft) -> Iterator[str]:
    game, history = question.tree.game, question.history
    if question.banned and game.tiling.fitting(game.answers, history):
        yield "Every listed answer that fits is banned, so the search is widened to all legal words."
        return
    if question.tree.recipe.cover == "likely":
        yield "No listed answer fits, so the answer is one of the unlisted words."
    else:
        yield "No listed answer fits, so the search is widened to all legal words, common ones first."
    if left.corrections:
        yield f"If a colour was mistyped, a listed answer would fit with {left.corrections}."


def _caveats(question: Question, left: WordsLeft, choice: Choice) -> Iterator[str]:
    recipe, caveats, cap = question.tree.recipe, choice.caveats, question.cap
    in_time = sum(choice.turns[word] <= cap for word in left.counted)
    tally = f"wins {in_time:,} of the {len(left.counted):,} words that it plays for"
    best = "the best chance found" if Caveat.CHANCE_UNPROVEN in caveats else "the best chance"
    # A claim about winning holds for the words that the plan counts, and says so if others fit too.
    likely = " or likely" if recipe.cover == "likely" else ""
    scope = "" if len(left.counted) == len(left.chances) else f", if the answer is on the list{likely}"
    gamble = f"so a win is not certain. This guess gives {best}: it {tally}."
    # Where even the listed answers may be lost, that caveat says it all.
    if Caveat.UNLISTED_LEFT_OUT in caveats and not caveats & (Caveat.NO_SURE_WIN | Caveat.PAST_THE_CAP):
        yield (
            "No sure win for every legal word was found in time, "
            "so this guess plays for the listed answers alone."
        )
    if Caveat.UNLISTED_MAY_LOSE in caveats:
        won = sum(choice.turns[word] <= cap for word in left.weights)
        yield (
            f"No guess can guarantee a win on all {len(left.weights):,} legal words that fit. "
            f"This one wins {won:,} of them, every listed answer included."
        )
    if Caveat.STRATEGY_COULD_LOSE in caveats:
        yield f"{recipe.strategy} could lose from here, so this guess is from a search that cannot{scope}."
    if Caveat.PAST_THE_CAP in caveats:
        yield f"All {cap} guesses are spent; this is how to go on."
    if Caveat.TREE_MAY_LOSE in caveats:
        yield f"A win within {cap} guesses is not certain on this tree, which {tally}."
    if Caveat.NO_SURE_WIN in caveats:
        yield f"No guess can guarantee a win within {cap} guesses, {gamble}"
    if Caveat.NO_SURE_WIN_FOUND in caveats:
        yield f"No sure win within {cap} guesses was found in time, {gamble}"
