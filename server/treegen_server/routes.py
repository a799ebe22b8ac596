"""The routes of the API. Each takes a validated request, calls treegen, and encodes what comes back."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any

import flask_smorest
from flask import Response, after_this_request, current_app, request
from marshmallow import RAISE, Schema

from treegen import Store, Tree
from treegen.api.stores import tree_for
from treegen.errors import InputError
from treegen.game.days import Used, latest_days
from treegen.game.feedback import History, Row
from treegen.reading.history import HistoryLike, ParsedHistory, parse_boards, parse_history, parse_word
from treegen.reading.past import strangers_to
from treegen.reading.wordlists.columns import Wanted
from treegen.reading.wordlists.reader import words_in
from treegen_server import limits
from treegen_server import reply_schemas as replies
from treegen_server import request_schemas as requests
from treegen_server.games import describe_game
from treegen_server.served_store import STORE_HEADER, EncodedReply, ServedStore, encode

View = Callable[..., EncodedReply]

api = flask_smorest.Blueprint("treegen", __name__, description="Advice, audits and reviews from one store.")
api.ARGUMENTS_PARSER = requests.RequestParser()
_ETAG = {
    "description": "On a reply that holds until the store changes. A GET with it in If-None-Match gets 304.",
    "schema": {"type": "string"},
}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
_STORE = {"description": "The checksum of the store that answered.", "schema": {"type": "string"}}
_OWN_BODY_LIMITS = {"/api/v1/words": limits.MAX_LIST_BYTES}


def _route(
    method: str, path: str, takes: type[Schema], gives: type[Schema] | dict[str, Any], *statuses: int
) -> Callable[[View], View]:
    """Register and describe a view. It gets the served store, then the fields of `takes` by name."""

    def register(view: View) -> View:
        name = f"{method.lower()}_{view.__name__.removeprefix('_')}"
        route = view if method == "GET" else api.arguments(takes(), location="json", as_kwargs=True)(view)
        query = takes() if method == "GET" else Schema()
        # Ignoring a misspelt key would answer another question.
        route = api.arguments(query, location="query", as_kwargs=True, unknown=RAISE)(route)
        route = api.response(200, gives, headers=_headers(200))(_with_caching(route))
        for status in (400, *statuses):
            schema = None if status == 304 else replies.ErrorSchema
            route = api.alt_response(status, schema=schema, headers=_headers(status))(route)
        api.route(path, methods=[method], endpoint=name)(api.doc(operationId=name)(route))
        return view

    return register


def _headers(status: int) -> dict[str, Any]:
    if status == 503:
        return {STORE_HEADER: _STORE, "Retry-After": _RETRY_AFTER}
    return {STORE_HEADER: _STORE, "ETag": _ETAG} if status in (200, 304) else {STORE_HEADER: _STORE}


def _with_caching(view: View) -> Callable[..., Response]:
    """Call `view` unless its reply is kept, and send 304 if the client has that reply already."""

    @wraps(view)
    def respond(**path_fields: str) -> Response:
        served: ServedStore = current_app.extensions["store_watcher"].current()

        @after_this_request  # Errors too: a tree that is unknown may have just been removed.
        def name_store(response: Response) -> Response:
            response.headers[STORE_HEADER] = served.store.checksum
            return response

        request.max_content_length = _OWN_BODY_LIMITS.get(request.path)
        # A digest, so that a long request takes no more room in the cache than a short one.
        asked = request.method, request.path, request.query_string, request.get_data()
        key = hashlib.blake2b(repr(asked).encode()).digest()
        body, etag = served.reply(key, lambda: view(served, **path_fields))
        headers = (
            {"Cache-Control": "no-cache", "ETag": f'"{etag}"'} if etag else {"Cache-Control": "no-store"}
        )
        unchanged = etag and request.method != "POST" and request.if_none_match.contains_weak(etag)
        return Response(body, 304 if unchanged else 200, headers, content_type="application/json")

    return respond


@_route("GET", "/api/v1/next", requests.NextQuerySchema, replies.ANY_ADVICE, 304, 404, 503)
@_route("POST", "/api/v1/next", requests.NextRequestSchema, replies.ANY_ADVICE, 404, 413, 503)
def _next(
    served: ServedStore,
    tree: str | None = None,
    history: Any = (),
    mode: str | None = None,
    boards: int | None = None,
    **options: Any,  # The other fields are named as `Tree.next` names them.
) -> EncodedReply:
    """The next guess, from the tree or planned live. A POST suits pasted text and long lists of words."""
    if boards is None:
        chosen, history = _tree_and_history(served.store, tree, history, mode)
        rows = one_board = history.rows
        said = {"starred": history.hard, "answer": history.answer}
    else:
        chosen = served.store.pick(tree or None, mode=mode)
        history = rows = parse_boards(history, chosen.game, boards)
        one_board, said, options = (), {}, options | {"boards": boards}
    # Listing every word of many boards takes seconds, so it waits for its turn as a plan does.
    at_once = None if boards and options.get("all") else chosen.lookup(history, **options)
    advice = at_once or served.plan(chosen, one_board, lambda: chosen.next(history, **options))
    understood = {"rows": [row._asdict() for row in rows]} | {key: said[key] for key in said if said[key]}
    return encode(advice.as_json() | understood, lasting=at_once is not None)


@_route("GET", "/api/v1/trees", Schema, replies.AuditsSchema, 304)
def _trees(served: ServedStore) -> EncodedReply:
    """The audit of every tree."""
    return encode({"trees": [audit.as_json() for audit in served.audits.values()]})


@_route("GET", "/api/v1/trees/<name>", Schema, replies.AuditSchema, 304, 404)
def _tree(served: ServedStore, name: str) -> EncodedReply:
    """The audit of one tree."""
    return encode(served.audits[served.store[name].name].as_json())


@_route("POST", "/api/v1/review", requests.ReviewRequestSchema, replies.ReviewSchema, 404, 413, 503)
def _review(
    served: ServedStore,
    answer: str | None = None,
    guesses: Sequence[str] = (),
    used: Used = (),
    **fields: Any,
) -> EncodedReply:
    """A game, graded turn by turn."""
    tree, parsed = _tree_and_history(served.store, **fields)
    history = parsed if "history" in fields else None
    # A typing slip is reported at once, not after a wait for a turn.
    for word in guesses if answer is None else (answer, *guesses):
        parse_word(word, tree.game)
    review = partial(tree.review, answer, guesses, history=history, used=used)
    return encode(served.plan(tree, parsed.rows, review, long=True).as_json(), lasting=False)


@_route("GET", "/api/v1/game", requests.GameQuerySchema, replies.GameSchema, 304, 404)
def _game(served: ServedStore, mode: str | None = None) -> EncodedReply:
    """The store's game."""
    return encode(describe_game(served.store.game) | {"default_tree": served.store.pick(mode=mode).name})


@_route("POST", "/api/v1/words", requests.ListRequestSchema, replies.ListSchema, 413)
def _words(served: ServedStore, text: str, column: str | None = None) -> EncodedReply:
    """The past answers in a list, a table, a log or JSON, as `--used` reads a file."""
    game, notes = served.store.game, list[str]()
    found = words_in(text, Wanted("past", game.tiling, game.length, notes.append, column))
    days = latest_days((game.spelled(word), day) for word, day in found.days.items())
    known = {word: str(day) for word, day in days.items() if day}
    return encode({"words": list(days), "days": known, "notes": notes + strangers_to(game, days)})


@_route("GET", "/api/v1/branches", requests.NodeQuerySchema, replies.BranchesSchema, 304, 404)
def _branches(served: ServedStore, **fields: Any) -> EncodedReply:
    """A node of a tree, and where each feedback leads from it."""
    chosen, (rows, *_) = _tree_and_history(served.store, **fields)
    tiling = chosen.game.tiling
    node = _node(chosen, rows)
    guess = node["guess"]
    words = tiling.fitting(chosen.data.covered, rows) if guess else []
    branches = []
    for feedback, size in Counter(tiling.score(guess, word) for word in words).items():
        branch = _node(chosen, (*rows, Row(guess, feedback)))
        leaf = branch["guess"] is None or (size == 1 and branch["worst_case"] == 1)
        branches.append({"feedback": feedback, **branch, "leaf": leaf})
    branches.sort(key=lambda branch: (branch["widened"], -branch["remaining"], branch["feedback"]))
    return encode({"tree": chosen.name, **node, "branches": branches})


@_route("GET", "/api/v1/path", requests.PathQuerySchema, replies.PathSchema, 304, 404)
def _path(served: ServedStore, answer: str, **fields: Any) -> EncodedReply:
    """The game that a tree plays against one of its words."""
    chosen, _ = _tree_and_history(served.store, **fields)
    return encode({"tree": chosen.name, "rows": [row._asdict() for row in chosen.path(answer)]})


@_route("GET", "/healthz", Schema, replies.HealthSchema)
def _health(served: ServedStore) -> EncodedReply:
    """Liveness."""
    health = {"status": "ok", "checksum": served.store.checksum, "warm": served.warm_up.finished}
    return encode(health, lasting=False)


def _tree_and_history(
    store: Store, tree: str | None = None, history: HistoryLike = (), mode: str | None = None
) -> tuple[Tree, ParsedHistory]:
    parsed = parse_history(history, store.game)
    return tree_for(store, tree or None, mode, parsed), parsed


def _node(tree: Tree, rows: History) -> dict[str, Any]:
    advice = tree.lookup(rows)
    if advice is None:
        raise InputError("That history leaves the tree. /api/v1/next answers any history.", "off_tree")
    figures = advice.as_json()
    return {key: figures[key] for key in replies.NODE_KEYS}
