"""The routes of the API. Each validates its request, calls treegen, and encodes what comes back."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import flask_smorest
from flask import Response
from marshmallow import Schema

from treegen.game.history import HistoryLike, parse_word
from treegen_server import reply_schemas, request_schemas
from treegen_server.branches import describe_node
from treegen_server.context import context
from treegen_server.encoding import encode
from treegen_server.positions import NEXT_PATH, Position

View = TypeVar("View", bound=Callable[..., Response])


api = flask_smorest.Blueprint("treegen", __name__, description="Advice, audits and reviews from one store.")
api.ARGUMENTS_PARSER = request_schemas.RequestParser()


def _route(
    method: str, path: str, takes: type[Schema] | None, gives: type[Schema], statuses: Sequence[int] = ()
) -> Callable[[View], View]:
    """Register and describe a view. It gets the fields of `takes`, from the query or the body, by name."""

    def register(view: View) -> View:
        described = api.doc(operationId=view.__name__)(api.response(200, gives)(view))
        for status in statuses:
            schema = None if status == 304 else reply_schemas.Error
            described = api.alt_response(status, schema=schema)(described)
        if takes is not None:
            location = "query" if method == "GET" else "json"
            described = api.arguments(takes(), location=location, as_kwargs=True)(described)
        return cast(View, api.route(path, methods=[method])(described))

    return register


@_route("GET", NEXT_PATH, request_schemas.NextQuery, reply_schemas.Advice, (304, 404, 503))
def get_next(**position: Any) -> Response:
    """The next guess, from the tree or planned live."""
    return _advise(**position)


@_route("POST", NEXT_PATH, request_schemas.NextRequest, reply_schemas.Advice, (404, 413, 503))
def post_next(**position: Any) -> Response:
    """The next guess, for pasted text or long lists of words."""
    return _advise(**position)


@_route("GET", "/api/v1/trees", None, reply_schemas.Audits, (304,))
def get_trees() -> Response:
    """The audit of every tree."""
    return _lasting({"trees": [audit.as_json() for audit in context().edition.audits.values()]})


@_route("GET", "/api/v1/trees/<name>", None, reply_schemas.Audit, (304, 404))
def get_tree(name: str) -> Response:
    """The audit of one tree."""
    edition = context().edition
    return _lasting(edition.audits[edition.store[name].name].as_json())


@_route("POST", "/api/v1/review", request_schemas.ReviewRequest, reply_schemas.Review, (404, 413, 503))
def post_review(answer: str, guesses: list[str], tree: str | None = None) -> Response:
    """A game, graded turn by turn."""
    start = Position.read(context().edition.store, tree)
    # A typing slip is reported at once, not after a wait for a turn.
    answer, *guesses = (parse_word(word, start.tree.game.length) for word in (answer, *guesses))
    return _passing(context().in_turn(start, lambda: start.tree.review(answer, guesses)).as_json())


@_route("GET", "/api/v1/game", None, reply_schemas.Game, (304,))
def get_game() -> Response:
    """The store's game."""
    store = context().edition.store
    game = store.game
    return _lasting(
        {
            "name": game.name,
            "length": game.length,
            "alphabet": sorted(set("".join(game.guesses))),
            "answers": len(game.answers),
            "guesses": len(game.guesses),
            "default_tree": store.pick().name,
        }
    )


@_route("GET", "/api/v1/branches", request_schemas.PositionQuery, reply_schemas.Branches, (304, 404))
def get_branches(tree: str | None = None, history: str = "") -> Response:
    """A node of a tree, and where each feedback leads from it."""
    return _lasting(describe_node(*Position.read(context().edition.store, tree, history)))


@_route("GET", "/healthz", None, reply_schemas.Health)
def get_health() -> Response:
    """Liveness."""
    edition = context().edition
    return _passing({"status": "ok", "checksum": edition.store.checksum, "warm": edition.warm_up.finished})


def _advise(
    tree: str | None = None, history: HistoryLike = (), ban: Sequence[str] = (), used: Sequence[str] = ()
) -> Response:
    here = context()
    position = Position.read(here.edition.store, tree, history)
    if advice := position.tree.lookup(position.rows, ban=ban, used=used):
        return here.send(position.reply(advice, lasting=True))
    planned = here.in_turn(position, lambda: position.tree.next(position.rows, ban=ban, used=used))
    return here.send(position.reply(planned, lasting=False))


def _lasting(document: dict[str, Any]) -> Response:
    return context().send(encode(document, lasting=True))


def _passing(document: dict[str, Any]) -> Response:
    return context().send(encode(document, lasting=False))
