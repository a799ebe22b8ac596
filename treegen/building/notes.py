"""A tree's note: what its plan says of itself, as sentences."""

from collections.abc import Iterator

from treegen.building.options import BuildOptions
from treegen.game.weights import note_on_weights
from treegen.search.goal import Caveat, Plan
from treegen.search.plan import OPENERS_FOR_A_SMALLER_WORST

_LIKELY_NOTES = {
    "model": "It plays for the listed answers and the {:,} likeliest other words, by the bundled model, "
    "and plays a rare word only when it is the likeliest. Any proof assumes that.",
    "frequencies": "The bundled model lacks these words, so it plays for the listed answers and the {:,} "
    "likeliest others by word frequencies. Any proof assumes that.",
    "equal": "Neither the bundled model nor word frequencies tell the unlisted words apart, so they have "
    "equal chances, and it plays for the listed answers.",
}
_PROBES = {"common": "common words", "answers": "listed answers"}


def note_on(options: BuildOptions, plan: Plan, lower_bound: int | None) -> str:
    return " ".join(filter(None, _sentences(options, plan, lower_bound)))


def _sentences(options: BuildOptions, plan: Plan, lower_bound: int | None) -> Iterator[str]:
    if options.likely:
        yield _LIKELY_NOTES[options.likely[2]].format(len(options.blank.likely))
    if options.recipe.probes != "all" and (options.recipe.probes == "answers" or not options.likely):
        yield f"It probes only with {_PROBES[options.recipe.probes]}. Any proof assumes that."
    if past := len(options.recipe.used):
        yield f"Its weights allow for past answers: {past:,}."
    yield plan.note
    if plan.width:
        yield f"Unproven: the search had a width of {plan.width}."
    if Caveat.CUT_SHORT in plan.caveats:
        yield f"Unproven: the search was cut short after {options.recipe.settings['seconds']:g} s."
    if Caveat.WORST_UNDECIDED in plan.caveats:
        yield "Unproven: a smaller worst case was neither found nor refuted in time."
    if Caveat.WORST_OF_A_SHORTLIST in plan.caveats:
        yield f"None of the {OPENERS_FOR_A_SMALLER_WORST} most promising openers has a smaller worst case."
    if lower_bound is not None:
        weight = sum(options.weight_of.values())
        mean = f"mean under {lower_bound * 10**4 // weight / 10**4:.4f}"  # Rounded down, to stay a bound.
        bound = (
            f"total under {lower_bound:,}, or a {mean}"
            if weight == len(options.weight_of)
            else f"weighted {mean}"
        )
        yield f"No tree that starts like this one, within the same cap, has a {bound}."
    yield note_on_weights(options.game, options.recipe.weights)
