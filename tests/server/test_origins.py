import pytest
from treegen_server import create_app

from treegen.cli.app import run

ALLOWED = "Access-Control-Allow-Origin"
PREFLIGHT = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}


def allowed(app, origin, path="/api/v1/next"):
    with app.test_client().get(path, headers={"Origin": origin}) as response:
        return response.headers.get(ALLOWED)


def test_by_default_no_other_origin_is_allowed(tiny_store):
    app = create_app(tiny_store)
    assert allowed(app, "https://example.org") is None
    asked = app.test_client().options("/api/v1/next", headers={"Origin": "https://example.org", **PREFLIGHT})
    assert ALLOWED not in asked.headers


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://example.org", "https://example.org"),
        ("HTTPS://Example.org:443/", "https://example.org"),
        ("http://localhost:3000", "http://localhost:3000"),
        ("http://[0::1]:3000", "http://[::1]:3000"),
        ("https://wörter.example", "https://xn--wrter-jua.example"),
    ],
)
def test_an_origin_is_matched_as_browsers_send_it(tiny_store, typed, sent):
    assert allowed(create_app(tiny_store, allow_origin=typed), sent) == sent


def test_only_the_named_origins_are_allowed(tiny_store):
    app = create_app(tiny_store, allow_origin=["https://a.example", "https://b.example"])
    assert allowed(app, "https://b.example") == "https://b.example"
    others = "http://a.example https://a.example:8443 https://a.example.org https://a-example null"
    assert {allowed(app, origin) for origin in others.split()} == {None}


def test_a_star_allows_every_origin(tiny_store):
    assert allowed(create_app(tiny_store, allow_origin="*"), "https://example.org") == "*"


def test_an_allowed_page_can_post_and_read_errors(tiny_store):
    origin = "https://example.org"
    app = create_app(tiny_store, allow_origin=origin)
    asked = app.test_client().options("/api/v1/next", headers={"Origin": origin, **PREFLIGHT})
    assert asked.headers[ALLOWED] == origin
    assert asked.headers["Access-Control-Allow-Headers"] == "content-type"
    refused = app.test_client().post("/api/v1/next", json={"tree": "none"}, headers={"Origin": origin})
    assert (refused.status_code, refused.headers[ALLOWED]) == (404, origin)
    assert "Retry-After" in refused.headers["Access-Control-Expose-Headers"]
    assert "Origin" in refused.headers["Vary"]
    assert (allowed(app, origin, "/healthz"), allowed(app, origin, "/")) == (origin, None)


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        ("", "such as"),
        ("example.org", "such as"),
        ("localhost:3000", "such as"),
        ("null", "such as"),
        ("ftp://example.org", "such as"),
        ("https://*.example.org", "such as"),
        ("https://a.example,https://b.example", "such as"),
        ("https://me@example.org", "such as"),
        ("http://example.org:99999", "such as"),
        ("http://[::1", "such as"),
        ("https://example.org/wordle/", "https://example.org to allow"),
    ],
)
def test_a_malformed_origin_is_refused(tiny_store, capsys, typed, remedy):
    assert run(["serve", "--port", "0", "--store", str(tiny_store), "--allow-origin", typed]) == 2
    message = " ".join(capsys.readouterr().err.split())
    assert "is not an origin" in message
    assert remedy in message
