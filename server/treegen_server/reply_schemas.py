"""The shapes of replies, for the OpenAPI document, where names lose their `Schema`. Tests check replies."""

from typing import Any, get_args

from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from treegen.advice.reply import MAX_WORDS_SHOWN
from treegen.advice.review import GaveUp
from treegen.game.branch import Proof
from treegen.game.chances import Basis
from treegen.game.rules import MODES
from treegen.game.tiling import TileKind


def _always(description: str, **options: Any) -> dict[str, Any]:
    """The options of a field that every reply has."""
    return {"required": True, "metadata": {"description": description}, **options}


def _texts(description: str) -> fields.List[str]:
    return fields.List(fields.String(), **_always(description))


def _many(schema: type[Schema], description: str) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), **_always(description))


class ErrorDetailSchema(Schema):
    code = fields.String(**_always("A stable name for programs to test."))
    message = fields.String(**_always("The cause, then the remedy."))


class ErrorSchema(Schema):
    error = fields.Nested(ErrorDetailSchema, required=True)


class HealthSchema(Schema):
    status = fields.String(**_always("Always `ok`."))
    checksum = fields.String(**_always("The checksum of the store being served."))
    warm = fields.Boolean(**_always("Whether every tree is ready to plan live."))


class TilingSchema(Schema):
    same = _texts("The rules of `--same`.")
    distinct = fields.String(**_always("The letters of `--distinct`."))
    language = fields.String(**_always("The code of `--language`.", allow_none=True))
    tiles = fields.String(**_always("What a tile holds.", validate=OneOf(get_args(TileKind))))
    symbols = fields.String(**_always("The characters of `--symbols`."))
    dotless_i = fields.Boolean(**_always("Whether I is the capital of ı, and İ that of i."))
    retyped = fields.Dict(fields.String(), fields.String(), **_always("Signs that may be typed for symbols."))
    clusters = _texts("With graphemes, all that the legal words have.")
    jamo = fields.Dict(
        fields.String(), fields.String(), **_always("With jamo, the tile for each conjoining one.")
    )


class GameSchema(Schema):
    name = fields.String(**_always("A bundled game's name, or the name of a list of one's own."))
    length = fields.Integer(**_always("Tiles in a word."))
    alphabet = _texts("Every tile of a legal word, as it scores, by code point.")
    tiling = fields.Nested(TilingSchema, **_always("The rules of spelling."))
    answers = fields.Integer(**_always("How many answers are listed."))
    guesses = fields.Integer(**_always("How many words are legal."))
    default_tree = fields.String(**_always("The tree that answers when none is named, in that mode."))


class RowSchema(Schema):
    guess = fields.String(**_always("The word played."))
    feedback = fields.String(**_always("`g`, `y` or `b` for each tile."))


class OutlookSchema(Schema):
    expected_guesses = fields.Float(**_always("The mean number of guesses, from this one on."))
    worst_case = fields.Integer(**_always("The most guesses, from this one on."))


class AlternativeSchema(OutlookSchema):
    guess = fields.String(**_always("The word to play."))
    candidate = fields.Boolean(**_always("Whether it could be the answer; if not, it is a pure probe."))
    groups = fields.Integer(**_always("How many different feedbacks it can get."))


class NodeSchema(OutlookSchema):
    guess = fields.String(**_always("The word to play; null only after an all-green row.", allow_none=True))
    remaining = fields.Integer(**_always("How many candidates are left."))
    widened = fields.Boolean(**_always("Whether no listed answer fits, so that any legal word may."))


class WordChanceSchema(Schema):
    word = fields.String(**_always("A legal word that fits."))
    chance = fields.Float(**_always("The probability that it is the answer."))
    listed = fields.Boolean(**_always("Whether it is on the answer list."))


class AdviceSchema(NodeSchema, AlternativeSchema):
    tree = fields.String(**_always("The tree that answered."))
    source = fields.String(**_always("Read off the tree, or planned now.", validate=OneOf(["tree", "live"])))
    solved = fields.Boolean(**_always("Whether the last row is all green."))
    candidates = _texts(f"The likeliest {MAX_WORDS_SHOWN}, or all if `all` is true.")
    win_chance = fields.Float(
        **_always("Following the advice wins at least this often, over every legal word that fits.")
    )
    proven = fields.Boolean(**_always("Whether the search proved that no guess has a lower mean."))
    alternatives = _many(AlternativeSchema, "Other good guesses, with their figures under greedy play.")
    used = _texts("Those of `candidates` that were given as past answers.")
    notes = _texts("Sentences for the player.")
    fitting = fields.Integer(**_always("How many legal words fit."))
    words = _many(WordChanceSchema, f"The likeliest {MAX_WORDS_SHOWN} of them, or all if `all` is true.")
    basis = fields.String(
        **_always("What gives the unlisted words' chances.", validate=OneOf(get_args(Basis)))
    )
    coverage = fields.Float(**_always("The chance that the figures count the answer."))
    sure = fields.Boolean(**_always("Whether the plan wins every legal word that fits, within the cap."))
    rows = _many(RowSchema, "The history, as it was understood.")
    starred = fields.Boolean(metadata={"description": "Only for a share text with the star of hard mode."})


class BoardsRowSchema(Schema):
    guess = fields.String(**_always("The word played."))
    feedbacks = _texts("One for each board; empty on one that was solved before.")


class BoardStateSchema(Schema):
    solved = fields.Boolean(**_always("Whether a row is all green on this board."))
    remaining = fields.Integer(**_always("How many candidates are left."))
    fitting = fields.Integer(**_always("How many legal words fit."))
    widened = fields.Boolean(**_always("Whether no listed answer fits."))
    words = _many(WordChanceSchema, f"The likeliest {MAX_WORDS_SHOWN} that fit, or all if `all` is true.")


class BoardsAdviceSchema(Schema):
    guess = fields.String(**_always("The word to play; null once every board is solved.", allow_none=True))
    solved = fields.Boolean(**_always("Whether every board is solved."))
    boards = _many(BoardStateSchema, "Each board, with the words and chances that it would have alone.")
    tree = fields.String(**_always("The tree that gave the opener and the chances."))
    source = fields.String(**_always("`tree` for the opener.", validate=OneOf(["tree", "live"])))
    max_guesses = fields.Integer(**_always("The cap: five more than the boards."))
    expected_guesses = fields.Float(
        **_always(
            "From this guess on; null where no game was played out, as for the opener.", allow_none=True
        )
    )
    exact = fields.Boolean(**_always("Whether that counts every joint case, and is no estimate."))
    notes = _texts("Sentences for the player.")
    rows = _many(BoardsRowSchema, "The history, as it was understood.")


ANY_ADVICE = {"oneOf": [AdviceSchema, BoardsAdviceSchema], "description": "The second is for `boards`."}


class ListSchema(Schema):
    words = _texts("Those of the game's length, as it spells them.")
    days = fields.Dict(fields.String(), fields.String(), **_always("The latest day of each that has one."))
    notes = _texts("What was taken, and what was skipped.")


class PathSchema(Schema):
    tree = fields.String(**_always("The tree that answered."))
    rows = _many(RowSchema, "Its game against the answer, to the win.")


class BranchSchema(NodeSchema):
    feedback = fields.String(**_always("The feedback that leads here."))
    leaf = fields.Boolean(**_always("Whether the tree has no branches beyond this one."))


class BranchesSchema(NodeSchema):
    tree = fields.String(**_always("The tree that answered."))
    branches = _many(BranchSchema, "One for each feedback that `guess` can get, the largest first.")


class FiguresSchema(Schema):
    answers = fields.Integer(**_always("How many words were played."))
    total = fields.Integer(**_always("The sum of their guesses."))
    mean = fields.Float(**_always("Guesses a word."))
    worst = fields.Integer(**_always("The most guesses that a word takes."))
    win_rate = fields.Float(**_always("The share won within the cap."))
    histogram = fields.Dict(fields.String(), fields.Integer(), **_always("Words, by guesses taken."))
    worst_words = _texts("The words that take `worst` guesses.")
    lost = _texts("The words that take more than the cap.")


class AuditSchema(FiguresSchema):
    name = fields.String(**_always("The tree's name."))
    strategy = fields.String(**_always("The strategy that built it."))
    mode = fields.String(**_always("The rule that its guesses obey.", validate=OneOf(MODES)))
    opener = fields.String(**_always("Its first guess."))
    opening = _texts("The words that were fixed; none if the strategy chose its opener.")
    proof = fields.String(**_always("What its search proved.", validate=OneOf(get_args(Proof))))
    verified = fields.Boolean(**_always("Whether a replay won every word by legal guesses."))
    faults = _texts("Every way in which the tree is unsound.")
    max_guesses = fields.Integer(**_always("The cap."))
    weights = fields.String(**_always("The source of the answers' weights.", allow_none=True))
    weighted_mean = fields.Float(**_always("The mean under those weights.", allow_none=True))
    gap = fields.Float(**_always("The mean's distance from the best tree of this mode.", allow_none=True))
    cover = fields.Nested(FiguresSchema, **_always("The figures over every legal word.", allow_none=True))
    likely = fields.Nested(FiguresSchema, **_always("Those over listed and likely words.", allow_none=True))
    settings = fields.Dict(fields.String(), **_always("The strategy's settings."))
    seed = fields.Integer(**_always("The seed of the build."))
    note = fields.String(**_always("What a reader should know of the search."))


class AuditsSchema(Schema):
    trees = _many(AuditSchema, "An audit for each tree.")


class TurnSchema(RowSchema):
    remaining_before = fields.Integer(**_always("Candidates before the guess."))
    remaining_after = fields.Integer(**_always("Candidates after its feedback."))
    best_guess = fields.String(**_always("The best word to have played."))
    guesses_lost = fields.Float(**_always("The guess's expected cost above the best guess's."))
    luck = fields.Float(**_always("The expected cost before the feedback, less the cost after it."))
    exact = fields.Boolean(**_always("False if the costs are those of the best play found in the time."))
    fitting_before = fields.Integer(**_always("Legal words that fit before the guess."))
    fitting_after = fields.Integer(**_always("Legal words that fit after its feedback."))
    win_chance = fields.Float(
        **_always("The chance of a win within the cap after the guess, over all that fit.")
    )
    best_win_chance = fields.Float(**_always("The same after `safest_guess`."))
    safest_guess = fields.String(**_always("The guess with the best chance of a win that was found."))
    gave_up = fields.String(
        **_always("What the guess gave up.", validate=OneOf(get_args(GaveUp)), allow_none=True)
    )


class ReviewSchema(Schema):
    answer = fields.String(**_always("The answer; null if neither given nor played.", allow_none=True))
    tree = fields.String(**_always("The tree whose mode and weights the game was graded by."))
    solved = fields.Boolean(**_always("Whether the answer was played within the cap."))
    lost = fields.Boolean(**_always("Whether the cap was reached without it."))
    turns = _many(TurnSchema, "Each turn, graded.")
    notes = _texts("Sentences for the player.")
