"""The shapes of requests. They validate what comes in, and describe it in the OpenAPI document."""

import json
from typing import Any, NoReturn

from flask import Request
from marshmallow import Schema, ValidationError, fields, validates_schema
from marshmallow.validate import Length, OneOf, Range
from webargs.flaskparser import FlaskParser

from treegen.errors import InputError
from treegen.game.rules import MAX_TURNS, MODES
from treegen.game.words import split_words
from treegen.reading.history import MAX_BOARDS, MAX_ROWS
from treegen.reading.history.boards import MAX_BOARDS_CHARACTERS
from treegen_server.limits import MAX_LISTED_WORDS

_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_HISTORY_TEXT = {**_TEXT, "maxLength": MAX_BOARDS_CHARACTERS}
_ROWS = {"type": "array", "items": {"anyOf": [_TEXT, {**_TEXTS, "minItems": 2, "maxItems": 2}]}}
_HISTORY = f"The rows so far, at most {MAX_ROWS}, in any form that `treegen next` takes."
_TREE = "A tree's name. By default, one with `likely` weights for the mode, else the best."
_MODE = "Without `tree`, a tree for this mode is taken."
_BOARDS = "Play this many answers at once. A row then has a feedback for each: salet:bbbbb/gybbb."
_CAP = "The game's cap, where it is not the tree's, or five more than the boards."
_BAN = "Words that the game refused, never to be suggested."
_USED = "Past answers, to be demoted but not excluded."
_DAYS = {
    "type": "object",
    "additionalProperties": {"type": ["string", "null"], "format": "date"},
    "maxProperties": MAX_LISTED_WORDS,
}
_ALL = "Whether `words` and `candidates` should hold every word that fits."
_MAX_KEY_CHARACTERS = 80


class RequestParser(FlaskParser):  # type: ignore[misc]
    """Reports a request that fails its schema as bad input."""

    DEFAULT_VALIDATION_STATUS = 400

    def load_json(self, req: Request, schema: Schema) -> object:
        """Read the body whatever its Content-Type: ignoring it would answer another position."""
        try:
            body = json.loads(req.get_data())
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict):
            raise InputError("The body is not a JSON object. Send one, in UTF-8.", "bad_request")
        return body

    def handle_error(self, error: ValidationError, _req: Request, schema: Schema, **_: object) -> NoReturn:
        ((location, faults),) = error.messages_dict.items()
        path = []
        while isinstance(faults, dict):
            field, faults = next(iter(faults.items()))
            path.append(str(field)[:_MAX_KEY_CHARACTERS])
        known = f"This route's {location.replace('json', 'body')} takes {', '.join(schema.fields) or 'none'}."
        remedy = "/api/v1/openapi.json describes the request." if path[0] in schema.fields else known
        raise InputError(f"{': '.join(path)}: {faults[0]} {remedy}", "bad_request")


class HistoryTextField(fields.Field[str]):
    """A history in a query. A repeated parameter continues it."""

    is_multiple = True

    def _deserialize(self, value: list[str], *_source: object, **_options: object) -> str:
        return "\n".join(value)


class HistoryField(fields.Field[str | list[str | list[str]]]):
    """A history in a body: text, or a list of row strings or of [guess, feedback] pairs."""

    def _deserialize(self, value: object, *_source: object, **_options: object) -> str | list[Any]:
        # The history parser checks the rows themselves, and names the one at fault.
        if isinstance(value, str) or (
            isinstance(value, list) and all(isinstance(row, str | list) for row in value)
        ):
            return value
        raise ValidationError('Give text, or a list of rows such as "salet:bbbbb" or ["salet", "bbbbb"].')


class WordsField(fields.Field[list[str] | dict[str, str | None]]):
    """A list of words, in one text or in several; or, if `dated`, an object from each word to its day."""

    is_multiple = True

    def __init__(self, description: str, *, dated: bool = False) -> None:
        description += f" At most {MAX_LISTED_WORDS:,}, separated by commas."
        shapes = [_TEXT, {**_TEXTS, "maxItems": MAX_LISTED_WORDS}]
        if dated:
            description += " Or an object from each word to its day."
            shapes.append(_DAYS)
        super().__init__(metadata={"description": description, "anyOf": shapes})
        self._dated = dated

    def _deserialize(self, value: Any, *_source: object, **_options: object) -> Any:
        days = value if self._dated and isinstance(value, dict) else None
        texts = [value] if isinstance(value, str) else value if days is None else list(days)
        if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
            raise ValidationError("Give a list of words, or text with commas between them.")
        words = split_words(texts)
        if len(words) > MAX_LISTED_WORDS:
            raise ValidationError(f"There are {len(words):,} words; the limit is {MAX_LISTED_WORDS:,}.")
        if days and not all(isinstance(day, str | None) for day in days.values()):
            raise ValidationError('Give each day like "2026-01-31", or as null.')
        return days or words


class JsonBooleanField(fields.Boolean):
    """In a body, where "no" and 0 are not booleans."""

    def _deserialize(self, value: object, *_source: object, **_options: object) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Give true or false.")
        return value


def _count(least: int, most: int, description: str, **rules: Any) -> fields.Integer:
    return fields.Integer(validate=Range(least, most), metadata={"description": description}, **rules)


class GameQuerySchema(Schema):
    mode = fields.String(allow_none=True, validate=OneOf(MODES), metadata={"description": _MODE})


class TreeChoiceSchema(GameQuerySchema):
    tree = fields.String(allow_none=True, metadata={"description": _TREE})


class NodeQuerySchema(TreeChoiceSchema):
    history = HistoryTextField(
        metadata={
            "description": f"{_HISTORY} Repeating it continues the history.",
            "example": "salet:bbbbb,courd:bybbb",
            "anyOf": [_HISTORY_TEXT, _TEXTS],
        }
    )


class PathQuerySchema(TreeChoiceSchema):
    answer = fields.String(
        required=True, metadata={"description": "A word that the tree plays for.", "example": "cigar"}
    )


class NextQuerySchema(NodeQuerySchema):
    ban = WordsField(_BAN)
    used = WordsField(_USED)
    all = fields.Boolean(metadata={"description": _ALL})
    boards = _count(2, MAX_BOARDS, _BOARDS)
    max_guesses = _count(1, MAX_TURNS, _CAP)


class NextRequestSchema(TreeChoiceSchema):
    history = HistoryField(
        metadata={"description": _HISTORY, "example": ["salet:bbbbb"], "anyOf": [_HISTORY_TEXT, _ROWS]}
    )
    ban = WordsField(_BAN)
    used = WordsField(_USED, dated=True)
    all = JsonBooleanField(metadata={"description": _ALL})
    boards = _count(2, MAX_BOARDS, _BOARDS, strict=True, allow_none=True)
    max_guesses = _count(1, MAX_TURNS, _CAP, strict=True, allow_none=True)


class ListRequestSchema(Schema):
    text = fields.String(required=True, metadata={"description": "A file's text.", "example": "cigar, rebut"})
    column = fields.String(allow_none=True, metadata={"description": "The words' column, by name or number."})


class ReviewRequestSchema(TreeChoiceSchema):
    answer = fields.String(
        allow_none=True, metadata={"description": "Needed with `guesses`.", "example": "cigar"}
    )
    guesses = fields.List(
        fields.String(),
        validate=Length(1, MAX_ROWS, error="Give at least {min}; the limit is {max}."),
        metadata={"description": "The guesses, in order.", "example": ["crane", "cigar"]},
    )
    history = HistoryField(
        metadata={"description": f"In place of `guesses`. {_HISTORY}", "anyOf": [_HISTORY_TEXT, _ROWS]}
    )
    used = WordsField("Past answers, as for the next guess.", dated=True)

    @validates_schema
    def _has_a_game(self, request: dict[str, Any], **_options: object) -> None:
        for field in () if "history" in request else ("answer", "guesses"):
            if request.get(field) is None:
                raise ValidationError("Missing data: give `answer` and `guesses`, or `history`.", field)


ONE_GAME = {
    "oneOf": [
        {
            "required": ["answer", "guesses"],
            "not": {"required": ["history"]},
            "properties": {"answer": _TEXT},
        },
        {"required": ["history"], "not": {"required": ["guesses"]}},
    ]
}
"""The rule that spans a review's fields, which the OpenAPI document cannot derive from them."""
