import json

import pytest
from treegen_server import create_app, limits, reply_schemas

from treegen import Tree
from treegen.reading.history import MAX_CHARACTERS, MAX_ROWS


def error_of(response):
    assert response.mimetype == "application/json"
    assert reply_schemas.ErrorSchema().validate(response.json) == {}
    return response.status_code, response.json["error"]["code"], response.json["error"]["message"]


@pytest.mark.parametrize(
    ("path", "status", "code", "cause"),
    [
        ("/nowhere", 404, "not_found", "openapi.json"),
        ("/static/nothing.js", 404, "not_found", "no such route"),
        ("/api/v1/review", 405, "method_not_allowed", "Allow"),
        ("/api/v1/trees/nothing", 404, "unknown_tree", "optimal"),
        ("/api/v1/path?answer=aback&tre=x", 400, "bad_request", "query takes mode, tree, answer."),
        ("/api/v1/next?tree=nothing", 404, "unknown_tree", "optimal"),
        ("/api/v1/next?history=sale:bbbb", 400, "bad_history", "Row 1"),
        ("/api/v1/next?history=salet:bbbbq", 400, "bad_history", "not a tile"),
        ("/api/v1/next?history=⬛🟨⬛⬛🟩", 400, "words_needed", "word"),
        ("/api/v1/next?history=%ff%00", 400, "bad_history", "Row 1"),
        ("/api/v1/next?history=" + ",".join(["salet:bbbbb"] * (MAX_ROWS + 1)), 400, "too_large", "limit"),
        ("/api/v1/next?history=&used=%F0%9A%84%AD", 400, "bad_history", "not a word"),
        ("/api/v1/branches?history=%C2%98%C3%8FXk9%3B", 400, "bad_history", "Row 1"),
        ("/api/v1/branches?history=qqqqq:bbbbb", 404, "off_tree", "leaves the tree"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_addresses(client, path, status, code, cause):
    got_status, got_code, message = error_of(client.get(path))
    assert (got_status, got_code) == (status, code)
    assert cause in message


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("next", b"", "JSON object"),
        ("next", b"{", "JSON object"),
        ("next", b"[]", "JSON object"),
        ("next", b"null", "JSON object"),
        ("next", b"\xff\xfe\xfd", "JSON object"),
        ("next", b"[" * 100_000, "JSON object"),
        ("next", b'{"tree": ' + b"9" * 10_000 + b"}", "JSON object"),
        ("next", {"histroy": []}, "histroy: Unknown field"),
        ("next?tree=optimal", {}, "query takes none"),
        ("next", {"tree": 1}, "tree: "),
        ("next", {"history": 1}, "history: "),
        ("next", {"history": [1]}, "history: "),
        ("next", {"history": [["salet", None]]}, "Row 1"),
        ("next", {"history": [{"salet": 1, "bbbbb": 2}]}, "history: "),
        ("next", {"history": "\ud800"}, "Row 1"),
        ("next", {"history": "crane:ggggy"}, "Row 1"),
        ("next", {"history": " " * (MAX_CHARACTERS + 1)}, "limit"),
        ("next", {"ban": [1]}, "ban: "),
        ("next", {"ban": ["abc"]}, "abc"),
        ("next", {"used": ["cigar"] * (limits.MAX_LISTED_WORDS + 1)}, "limit is 5,000"),
        ("next", {"ban": "", "history": [["", ""]], "tree": None, "used": ""}, "Row 1"),
        ("review", {"answer": "cigar", "tree": None, "guesses": []}, "guesses: Give at least 1"),
        ("review", {"answer": "cigar", "guesses": [""], "tree": None}, "not a word"),
        ("review", {"guesses": ["cigar"]}, "answer: Missing"),
        ("review", {"answer": "abc", "guesses": ["cigar"]}, "abc"),
        ("review", {"answer": "cigar", "guesses": ["crane"] * (MAX_ROWS + 1)}, "limit"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_bad_bodies(client, route, body, cause):
    data = body if isinstance(body, bytes) else json.dumps(body)
    status, _, message = error_of(client.post(f"/api/v1/{route}", data=data))
    assert status == 400
    assert cause in message


def test_a_wrong_method_is_told_the_right_ones(client):
    assert client.delete("/api/v1/next").headers["Allow"] == "GET, HEAD, OPTIONS, POST"


def test_the_body_limit_is_exact(client):
    assert client.post("/api/v1/next", data="{}".ljust(limits.MAX_BODY_BYTES)).status_code == 200
    too_large = client.post("/api/v1/next", data="{}".ljust(limits.MAX_BODY_BYTES + 1))
    assert error_of(too_large)[:2] == (413, "too_large")


def test_a_crash_is_logged_and_not_shown(tiny_store, monkeypatch, caplog):
    def crash(*_arguments, **_options):
        raise RuntimeError("a private detail")

    client = create_app(tiny_store).test_client()
    monkeypatch.setattr(Tree, "lookup", crash)
    response = client.get("/api/v1/next")
    assert error_of(response)[:2] == (500, "internal_error")
    assert "private" not in response.text
    assert "a private detail" in caplog.text
