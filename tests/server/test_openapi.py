"""The OpenAPI document, held against what the routes accept and return."""

import json
from urllib.parse import urlsplit

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator
from treegen_server import create_app, limits
from treegen_server.planning import WarmUp

import treegen

TREE = "/api/v1/trees/{name}"
REVIEW = {"answer": "aback", "guesses": ["adept", "aback"]}
SOUND_FIELDS = {
    "tree": "optimal",
    "mode": "normal",
    "history": "adept:gbbbb",
    "ban": "adept",
    "used": "adept",
    "all": True,
    "boards": 2,
    "max_guesses": 5,
    "text": "aback, adept",
    **REVIEW,
}
"""A value for every field that any route knows."""
JSON_VALUES = [None, True, 0, 1, 1.5, "yes", "hard", [], ["adept"], [1], [["adept", "gbbbb"]], {}]


@pytest.fixture(scope="module")
def document(warm_app):
    return warm_app.test_client().get("/api/v1/openapi.json").json


def operations(document):
    for path, item in document["paths"].items():
        yield from ((method, path, item[method]) for method in item.keys() - {"parameters"})


def resolved(document, part):
    while "$ref" in part:
        *_, kind, name = part["$ref"].split("/")
        part = document["components"][kind][name]
    return part


def faults(document, holder, value):
    schema = holder["content"]["application/json"]["schema"] | {"components": document["components"]}
    return [error.message for error in Draft202012Validator(schema).iter_errors(value)]


def check(document, response):
    """Hold a reply against its own status's description, and say which that was."""
    method, path = response.request.method.lower(), urlsplit(response.request.url).path
    path = path if path in document["paths"] else TREE
    described = resolved(document, document["paths"][path][method]["responses"][str(response.status_code)])
    headers = described.get("headers", {})
    sent = {name for name in ("ETag", "Retry-After", "Treegen-Store") if name in response.headers}
    assert {name for name in headers if headers[name].get("required")} <= sent <= headers.keys()
    if "content" in described:
        assert faults(document, described, response.json) == []
    else:
        assert response.data == b""
    return method, path, response.status_code


def test_the_document_is_valid_and_describes_every_field(document):
    assert [error.message for error in OpenAPIV31SpecValidator(document).iter_errors()] == []
    for name, schema in document["components"]["schemas"].items():
        # So that a key that the document lacks fails the tests below.
        assert schema["additionalProperties"] is False, name
        assert all({"description", "$ref"} & field.keys() for field in schema["properties"].values()), name


def test_every_described_reply_is_given_and_matches(document, client, monkeypatch):
    live = {"history": "qajaq:bbbbb"}
    replies = []
    for path in ("next", "trees", "trees/optimal", "game", "branches", "path?answer=aback"):
        replies.append(client.get(f"/api/v1/{path}"))
        replies.append(client.get(f"/api/v1/{path}", headers={"If-None-Match": replies[-1].headers["ETag"]}))
    replies += [
        client.get("/healthz"),
        client.get("/api/v1/trees/none"),
        client.get("/api/v1/game?mode=strict"),
    ]
    replies += [
        client.get(f"{path}?tre=x")
        for path in ("/healthz", "/api/v1/trees", "/api/v1/trees/safe", "/api/v1/game")
    ]
    replies += [client.get(f"/api/v1/path?{query}") for query in ("answer=qajaq", "answer=aback&tree=none")]
    for change in (live, {"history": "aback:ggggg"}, {"history": "a:b"}, {"tree": "none"}, {"mode": "x"}):
        replies += [client.get(f"/api/v1/{path}", query_string=change) for path in ("next", "branches")]
        replies += [
            client.post(f"/api/v1/{path}", json={"history": "adept:gbbbb"} | change)
            for path in ("next", "review")
        ]
    replies += [
        client.post(f"/api/v1/{path}", data=" " * (limits.MAX_BODY_BYTES + 1)) for path in ("next", "review")
    ]
    for history in ("", "qajaq:bbbbb/bbbbb", "aback:ggggg/ggggg"):
        replies.append(client.post("/api/v1/next", json={"boards": 2, "history": history}))
    replies += [client.post("/api/v1/words", json={"text": text}) for text in ("aback", 5, " " * 2**20)]
    monkeypatch.setattr(WarmUp, "wait", lambda *_arguments: False)
    replies.append(client.get("/api/v1/next", query_string=live))
    replies += [client.post(f"/api/v1/{path}", json=live) for path in ("next", "review")]
    assert {check(document, reply) for reply in replies} == {
        (method, path, int(status))
        for method, path, operation in operations(document)
        for status in operation["responses"].keys() - {"default"}
    }


def test_replies_match_on_every_kind_of_tree(document, no_kernels):
    client = create_app().test_client()
    for name, tree in treegen.open_store().items():
        rows = tree.path("fuzzy")
        replies = [client.get(f"/api/v1/trees/{name}")]
        for turn in range(1, len(rows) + 1):
            asked = {"tree": name, "history": ",".join(map(str, rows[:turn]))}
            replies.append(client.get("/api/v1/next", query_string=asked | {"all": "true"}))
            replies.append(client.get("/api/v1/branches", query_string=asked))
        assert {check(document, reply)[2] for reply in replies} == {200}


def test_a_query_reads_just_the_described_parameters(document, client):
    for method, path, operation in operations(document):
        if method == "get":
            address = path.replace("{name}", "optimal")
            described = {each["name"]: each["required"] for each in operation.get("parameters", [])}
            sound = {name: SOUND_FIELDS[name] for name, required in described.items() if required}
            replies = {name: client.get(address, query_string=sound | {name: "?"}) for name in SOUND_FIELDS}
            assert all(reply.status_code != 200 for reply in replies.values()), path
            assert {
                name for name in replies if "Unknown field" not in replies[name].text
            } == described.keys(), path


@pytest.mark.parametrize(
    ("route", "sound"),
    [("next", {}), ("review", REVIEW), ("review", {"history": ""}), ("words", {"text": ""})],
)
def test_a_body_is_refused_just_when_the_document_says_so(document, client, route, sound):
    described = document["paths"][f"/api/v1/{route}"]["post"]["requestBody"]
    bodies = [
        sound | {name: value}
        for name in [*SOUND_FIELDS, "other"]
        for value in (SOUND_FIELDS.get(name), *JSON_VALUES)
    ]
    bodies += [{name: sound[name] for name in sound.keys() - {dropped}} for dropped in sound]
    for body in bodies:
        reply = client.post(f"/api/v1/{route}", data=json.dumps(body))
        check(document, reply)
        if faults(document, described, body):
            assert reply.status_code == 400, body
        else:
            # Its words may still be wrong, which no schema can know.
            assert reply.json.get("error", {}).get("code") != "bad_request", body


def test_the_examples_are_accepted(document, client):
    for method, path, operation in operations(document):
        if method == "post":
            schema = resolved(document, operation["requestBody"]["content"]["application/json"]["schema"])
            body = {
                name: field["example"] for name, field in schema["properties"].items() if "example" in field
            }
            assert faults(document, operation["requestBody"], body) == []
            assert client.post(path, json=body).json.get("error", {}).get("code") != "bad_request"
