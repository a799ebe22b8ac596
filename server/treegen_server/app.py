"""The app factory, and what holds for every reply: its security headers, and failures as JSON."""

import mimetypes
from collections.abc import Iterable
from pathlib import Path

import flask_smorest
from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from treegen.api.location import Location
from treegen.errors import TreegenError
from treegen.game.arguments import checked
from treegen.version import __version__
from treegen_server import limits
from treegen_server.origins import allow_origins
from treegen_server.reply_schemas import ErrorSchema
from treegen_server.request_schemas import ONE_GAME, ReviewRequestSchema
from treegen_server.routes import api
from treegen_server.served_store import StoreWatcher

_API_HEADERS = {"X-Content-Type-Options": "nosniff", "Content-Security-Policy": "default-src 'none'"}
_PAGE_HEADERS = _API_HEADERS | {
    "Referrer-Policy": "no-referrer",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'",
}
_FILE_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_STATUS_OF_CODE = {"unknown_tree": 404, "off_tree": 404, "busy": 503, "warming_up": 503}
_HTTP_ERRORS = {
    404: ("not_found", "There is no such route. /api/v1/openapi.json lists them."),
    405: ("method_not_allowed", "The route does not take this method. The Allow header lists those it does."),
    413: ("too_large", "The body is over the limit of {limit:,} bytes. Send less."),
    500: ("internal_error", "The server failed on this request. Its log has the cause."),
}


@checked
def create_app(store: str | Path | None = None, *, allow_origin: str | Iterable[str] = ()) -> Flask:
    """The WSGI application for a store, which is found as by `open_store` and followed as it changes.

    Pages at the origins of `allow_origin` may call the API; by default only its own page may.
    It starts warming the kernels on a background thread, so call it in the process that will serve.
    Raises StoreError if the store is missing, damaged or has an unsound tree, and InputError for a
    malformed origin.
    """
    for suffix, kind in _FILE_TYPES.items():  # Windows's registry may give others, which browsers refuse.
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.config.update(
        DEBUG=False,
        MAX_CONTENT_LENGTH=limits.MAX_BODY_BYTES,
        API_TITLE="treegen",
        API_VERSION=__version__,
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/api/v1",
    )
    allow_origins(app, allow_origin)
    app.extensions["store_watcher"] = StoreWatcher(Location.of(store))
    openapi = flask_smorest.Api()
    openapi.ERROR_SCHEMA = ErrorSchema
    openapi.init_app(app)
    openapi.spec.components.schema("ReviewRequest", dict(ONE_GAME), schema=ReviewRequestSchema)
    openapi.register_blueprint(api)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.register_error_handler(TreegenError, _treegen_error)
    app.register_error_handler(HTTPException, _http_error)  # Also a crash, which Flask logs and makes a 500.
    app.after_request(_restrict_browser)
    return app


def _restrict_browser(response: Response) -> Response:
    response.headers.extend(_API_HEADERS if response.content_type == "application/json" else _PAGE_HEADERS)
    return response


def _treegen_error(error: TreegenError) -> ResponseReturnValue:
    status = _STATUS_OF_CODE.get(error.code, 400)
    headers = {"Retry-After": str(limits.RETRY_AFTER_SECONDS)} if status == 503 else {}
    return {"error": {"code": error.code, "message": str(error)}}, status, headers


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    code, message = _HTTP_ERRORS.get(status, ("bad_request", f"{error.name}. Check the request's headers."))
    message = message.format(limit=request.max_content_length)
    allowed = sorted(error.valid_methods or ()) if isinstance(error, MethodNotAllowed) else []
    headers = {"Allow": ", ".join(allowed)} if allowed else {}
    return {"error": {"code": code, "message": message}}, status, headers
