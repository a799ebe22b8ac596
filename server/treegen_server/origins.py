"""Which other origins' pages may call the API."""

import ipaddress
import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from flask import Flask
from flask_cors import CORS

from treegen.errors import InputError
from treegen_server.served_store import STORE_HEADER

_ANY_ORIGIN = "*"
_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?")


def allow_origins(app: Flask, origins: str | Iterable[str]) -> None:
    """Let pages at `origins` read the API's replies. Raises InputError if one is malformed."""
    allowed = [parse_origin(origin) for origin in ([origins] if isinstance(origins, str) else origins)]
    if not allowed:
        return
    # Patterns, because Flask-CORS would take the brackets of an IPv6 address for one.
    patterns = [re.compile(rf"{re.escape(origin)}\Z") for origin in allowed]
    CORS(
        app,
        resources=[r"/api/.*", "/healthz"],
        origins=_ANY_ORIGIN if _ANY_ORIGIN in allowed else patterns,
        send_wildcard=_ANY_ORIGIN in allowed,
        always_send=False,
        methods=["GET", "HEAD", "POST"],
        expose_headers=["ETag", "Retry-After", STORE_HEADER],
    )


def parse_origin(text: str) -> str:
    """`text` as a browser writes it in `Origin`, or an InputError."""
    if text == _ANY_ORIGIN:
        return text
    try:
        parts = urlsplit(text)
        host, port = _host(parts.hostname or ""), parts.port
        if parts.scheme not in _DEFAULT_PORTS or "@" in parts.netloc:
            raise ValueError(text)
    except ValueError:
        raise InputError(
            f"{text[:80]!r} is not an origin. Give --allow-origin one scheme and host, with any port, "
            "such as https://example.org or http://localhost:3000; or * for every origin."
        ) from None
    origin = f"{parts.scheme}://{host}" + ("" if port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{port}")
    if parts.path not in ("", "/") or parts.query or parts.fragment:
        raise InputError(
            f"{text[:80]!r} is not an origin: browsers cannot allow only part of a site. "
            f"Give --allow-origin {origin} to allow all of it."
        )
    return origin


def _host(name: str) -> str:
    if ":" in name:
        return f"[{ipaddress.IPv6Address(name)}]"
    encoded = name.encode("idna").decode()
    if not _HOST_NAME.fullmatch(encoded):
        raise ValueError(name)
    return encoded
