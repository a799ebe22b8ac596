"""The shapes of replies, for the OpenAPI document. Those that treegen has a class for come from it."""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from treegen import Advice, Audit, BoardsAdvice, BoardsRow, Review, Row
from treegen.game.tiling import TileKind

NODE_KEYS = ("expected_guesses", "worst_case", "guess", "remaining", "widened")
"""Those of the advice that describe a node of a tree."""


@cache
def _schema_of(reply: type, **more: fields.Field[Any]) -> type[Schema]:
    """A key for each field of `reply` that is `Annotated[type, description]`, and `more`."""
    hints = get_type_hints(reply, include_extras=True)
    keys = {name: _key(*get_args(hint)) for name, hint in hints.items() if get_origin(hint) is Annotated}
    return Schema.from_dict(keys | more, name=reply.__name__)


def _key(hint: Any, description: str, *, required: bool = True) -> fields.Field[Any]:
    return _field(hint, required=required, metadata={"description": description})


def _field(hint: Any, **options: Any) -> fields.Field[Any]:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        kind, *others = (part for part in parts if part is not NoneType)
        return fields.Raw(**options) if others else _field(kind, allow_none=True, **options)
    if origin is Literal:
        return fields.String(validate=OneOf(parts), **options)
    if origin in (list, tuple):
        return fields.List(_field(parts[0]), **options)
    if origin is dict:
        return fields.Dict(fields.String(), _field(parts[1]), **options)
    if hint in Schema.TYPE_MAPPING:
        return Schema.TYPE_MAPPING[hint](**options)
    return fields.Nested(hint if issubclass(hint, Schema) else _schema_of(hint), **options)


class ErrorDetailSchema(Schema):
    code = _key(str, "A stable name for programs to test.")
    message = _key(str, "The cause, then the remedy.")


class ErrorSchema(Schema):
    error = _key(ErrorDetailSchema, "What went wrong.")


class HealthSchema(Schema):
    status = _key(str, "Always `ok`.")
    checksum = _key(str, "The checksum of the store being served.")
    warm = _key(bool, "Whether every tree is ready to plan live.")


class TilingSchema(Schema):
    same = _key(list[str], "The rules of `--same`.")
    distinct = _key(str, "The letters of `--distinct`.")
    language = _key(str | None, "The code of `--language`.")
    tiles = _key(TileKind, "What a tile holds.")
    symbols = _key(str, "The characters of `--symbols`.")
    dotless_i = _key(bool, "Whether I is the capital of ı, and İ that of i.")
    retyped = _key(dict[str, str], "Signs that may be typed for symbols.")
    clusters = _key(list[str], "With graphemes, all that the legal words have.")
    jamo = _key(dict[str, str], "With jamo, the tile for each conjoining one.")


class GameSchema(Schema):
    name = _key(str, "A bundled game's name, or the name of a list of one's own.")
    length = _key(int, "Tiles in a word.")
    alphabet = _key(list[str], "Every tile of a legal word, as it scores, by code point.")
    tiling = _key(TilingSchema, "The rules of spelling.")
    answers = _key(int, "How many answers are listed.")
    guesses = _key(int, "How many words are legal.")
    default_tree = _key(str, "The tree that answers when none is named, in that mode.")


AuditSchema = _schema_of(Audit)
ReviewSchema = _schema_of(Review)
AdviceSchema = _schema_of(
    Advice,
    rows=_key(list[Row], "The history, as it was understood."),
    starred=_key(bool, "Only for a share text with the star of hard mode.", required=False),
    answer=_key(str, "Only for a share text that names its answer.", required=False),
)
BoardsAdviceSchema = _schema_of(BoardsAdvice, rows=_key(list[BoardsRow], "The history, as understood."))
ANY_ADVICE = {"oneOf": [AdviceSchema, BoardsAdviceSchema], "description": "The second is for `boards`."}


class ListSchema(Schema):
    words = _key(list[str], "Those of the game's length, as it spells them.")
    days = _key(dict[str, str], "The latest day of each that has one.")
    notes = _key(list[str], "What was taken, and what was skipped.")


class PathSchema(Schema):
    tree = _key(str, "The tree that answered.")
    rows = _key(list[Row], "Its game against the answer, to the win.")


class NodeSchema(Schema):
    class Meta:
        include = AdviceSchema(only=NODE_KEYS).fields


class BranchSchema(NodeSchema):
    feedback = _key(str, "The feedback that leads here.")
    leaf = _key(bool, "Whether the tree has no branches beyond this one.")


class BranchesSchema(NodeSchema):
    tree = _key(str, "The tree that answered.")
    branches = _key(list[BranchSchema], "One for each feedback that `guess` can get, the largest first.")


class AuditsSchema(Schema):
    trees = _key(list[Audit], "An audit for each tree.")
