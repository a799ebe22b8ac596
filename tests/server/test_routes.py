import mimetypes

import pytest
from flask import request
from treegen_server import create_app, reply_schemas

import treegen
from tests.server.stores import GAME, tree_data, write_store
from treegen.game.feedback import Row, score

SQUARES = str.maketrans("byg", "⬛🟨🟩")


@pytest.fixture(scope="module")
def store(small_store):
    return treegen.open_store(small_store)


@pytest.fixture(scope="module")
def on_tree(store):
    """The rows of a long game on the default tree, less the win."""
    tree = store.pick()
    return tree.path(tree.audit().worst_words[0])[:-1]


@pytest.fixture(scope="module")
def off_tree(store):
    guess = next(word for word in store.game.answers[1:] if word != store.pick().next().guess)
    return Row(guess, score(guess, store.game.answers[0]))


def conforming(response, schema):
    assert response.status_code == 200, response.text
    assert schema().validate(response.json) == {}
    return response.json


def test_every_position_on_the_tree_gets_the_python_reply_both_times(client, store):
    tree = store["entropy"]
    for answer in store.game.answers[::5]:
        rows = tree.path(answer)
        for turn in range(len(rows) + 1):
            expected = tree.next(rows[:turn]).as_json() | {"rows": [row._asdict() for row in rows[:turn]]}
            query = {"tree": "entropy", "history": ",".join(map(str, rows[:turn]))}
            first, again = (client.get("/api/v1/next", query_string=query) for _ in range(2))
            assert conforming(first, reply_schemas.AdviceSchema) == again.json == expected
            assert first.headers == again.headers


def test_every_form_of_a_history_gets_one_reply(client, on_tree):
    texts = [str(row) for row in on_tree]
    grid = [row.feedback.translate(SQUARES) for row in on_tree]
    pasted = "\n".join(["Wordle 1,234 5/6", "", *grid, *(row.guess.upper() for row in on_tree)])
    replies = [
        *(client.post("/api/v1/next", json={"history": form}) for form in (texts, on_tree, pasted)),
        *(client.get("/api/v1/next", query_string={"history": form}) for form in (texts, pasted)),
    ]
    assert replies[0].json["rows"] == [row._asdict() for row in on_tree]
    assert {reply.text for reply in replies} == {replies[0].text}


def test_a_body_is_read_whatever_its_content_type(client, on_tree):
    body = f'{{"history": "{on_tree[0]}"}}'
    reply = client.post("/api/v1/next", data=body, content_type="application/x-www-form-urlencoded")
    assert reply.json["rows"] == [on_tree[0]._asdict()]


def test_a_path_is_the_tree_s_game_against_a_word(client, store):
    answer = store.game.answers[7]
    reply = client.get("/api/v1/path", query_string={"tree": "entropy", "answer": answer.upper()})
    rows = [row._asdict() for row in store["entropy"].path(answer)]
    assert conforming(reply, reply_schemas.PathSchema) == {"tree": "entropy", "rows": rows}
    assert "not one of the answers" in client.get("/api/v1/path?answer=qqqqq").json["error"]["message"]


def test_a_starred_share_text_prefers_a_hard_tree_unless_one_is_named(client, on_tree):
    pasted = f"Wordle 1,234 X/6*\n{on_tree[0].feedback.translate(SQUARES)}\n{on_tree[0].guess}"
    assert client.post("/api/v1/next", json={"history": pasted}).json["tree"] == "optimal-hard"
    assert client.post("/api/v1/next", json={"history": pasted, "tree": "entropy"}).json["tree"] == "entropy"
    assert client.post("/api/v1/next", json={"history": pasted, "tree": "entropy"}).json["starred"] is True


def test_a_history_off_the_tree_is_planned_live_and_never_kept(client, off_tree):
    response = client.get(f"/api/v1/next?history={off_tree}")
    assert conforming(response, reply_schemas.AdviceSchema)["source"] == "live"
    assert "ETag" not in response.headers
    assert response.headers["Cache-Control"] == "no-store"


def test_the_prebuilt_store_is_served_by_default_and_widens(eventually, monkeypatch):
    monkeypatch.delenv("TREEGEN_STORE", raising=False)
    client = create_app().test_client()
    eventually(lambda: client.get("/healthz").json["warm"])
    response = client.get("/api/v1/next?history=salet:bbbbb,courd:bybbb,inbox:ybbyb,hippo:bgbbg")
    advice = conforming(response, reply_schemas.AdviceSchema)
    assert (advice["widened"], advice["candidates"]) == (True, ["gizmo", "wizzo"])


def test_banned_words_are_not_suggested(client, on_tree):
    banned = []
    for _ in range(3):
        query = {"history": str(on_tree[0]), "ban": ",".join(banned)}
        guess = client.get("/api/v1/next", query_string=query).json["guess"]
        assert guess not in banned
        banned.append(guess)


@pytest.mark.parametrize("separator", [",", ";", " ", "; "])
def test_lists_of_words_are_split_as_in_python(client, store, on_tree, separator):
    tree, history = store.pick(), str(on_tree[0])
    advice = tree.next(history)
    words = [advice.guess, next(word for word in advice.candidates if word != advice.guess)]
    text = separator.join(words)
    for field in ("ban", "used"):
        expected = tree.next(history, **{field: words}).as_json()
        assert expected != advice.as_json()
        for reply in (
            client.get("/api/v1/next", query_string={"history": history, field: text}),
            client.post("/api/v1/next", json={"history": history, field: text}),
            client.post("/api/v1/next", json={"history": history, field: [text]}),
        ):
            assert all(reply.json[key] == expected[key] for key in ("guess", "candidates", "used"))


def test_used_words_are_flagged_and_stay_candidates(client, on_tree):
    position = {"history": on_tree}
    word = client.post("/api/v1/next", json=position).json["candidates"][0]
    reply = client.post("/api/v1/next", json=position | {"used": [word.upper()]}).json
    assert reply["used"] == [word]
    assert word in reply["candidates"]


def test_audits_are_those_of_the_python_api(client, store):
    audits = [audit.as_json() for audit in store.audit()]
    assert conforming(client.get("/api/v1/trees"), reply_schemas.AuditsSchema) == {"trees": audits}
    for audit in audits:
        assert conforming(client.get(f"/api/v1/trees/{audit['name']}"), reply_schemas.AuditSchema) == audit


def test_review(client, store, off_tree):
    answer = store.game.answers[0]
    response = client.post("/api/v1/review", json={"answer": answer, "guesses": [off_tree.guess, answer]})
    review = conforming(response, reply_schemas.ReviewSchema)
    assert review["solved"]
    assert [turn["feedback"] for turn in review["turns"]] == [off_tree.feedback, "ggggg"]


def test_mode_and_all(client, store):
    reply = conforming(client.get("/api/v1/next?mode=hard&all=true"), reply_schemas.AdviceSchema)
    assert (reply["tree"], len(reply["words"])) == ("optimal-hard", len(store.game.guesses))
    assert len(client.get("/api/v1/next?all=false").json["words"]) == 50
    assert [client.get(f"/api/v1/next?mode={mode}").status_code for mode in ("easy", "strict")] == [400, 404]


def test_review_of_a_history_with_no_answer(client, store, off_tree):
    body = {"history": str(off_tree), "used": store.game.answers[:9], "mode": "hard"}
    review = conforming(client.post("/api/v1/review", json=body), reply_schemas.ReviewSchema)
    assert review == store["optimal-hard"].review(history=[off_tree], used=body["used"]).as_json()
    assert (review["answer"], review["solved"]) == (None, False)


def test_game_and_health(tiny_store):
    client = create_app(tiny_store).test_client()
    assert conforming(client.get("/api/v1/game"), reply_schemas.GameSchema) == {
        "name": "custom",
        "length": 5,
        "alphabet": list("abcdeghijlmnoprstuwyz"),
        "answers": 10,
        "guesses": 13,
        "tiling": {
            "same": [],
            "distinct": "",
            "language": None,
            "tiles": "characters",
            "symbols": "",
            "dotless_i": False,
            "retyped": {},
            "clusters": [],
            "jamo": {},
        },
        "default_tree": "plain",
    }
    health = conforming(client.get("/healthz"), reply_schemas.HealthSchema)
    assert health["checksum"] == treegen.open_store(tiny_store).checksum


@pytest.mark.parametrize(("cover", "words"), [("answers", GAME.answers), ("all", GAME.guesses)])
def test_following_the_branches_reaches_every_covered_word_once(tmp_path, no_kernels, cover, words):
    path = write_store(tmp_path / "trees.h5", tree_data("plain", "salet", cover=cover))
    client = create_app(path).test_client()

    def words_won(rows):
        response = client.get("/api/v1/branches", query_string={"history": ",".join(rows)})
        node = conforming(response, reply_schemas.BranchesSchema)
        for branch in node["branches"]:
            if branch["leaf"]:
                yield branch["guess"] or node["guess"]
            else:
                yield from words_won([*rows, f"{node['guess']}:{branch['feedback']}"])

    assert sorted(words_won([])) == sorted(words)


@pytest.mark.parametrize("route", ["next", "trees", "trees/optimal", "game", "branches"])
def test_tree_replies_can_be_revalidated(client, route):
    url = f"/api/v1/{route}"
    etag = client.get(url).headers["ETag"]
    for sent in (etag, f'"other", W/{etag}', "*"):
        unchanged = client.get(url, headers={"If-None-Match": sent})
        assert (unchanged.status_code, unchanged.data, unchanged.headers["ETag"]) == (304, b"", etag)
    assert client.get(url, headers={"If-None-Match": '"other"'}).data == client.get(url).data != b""


def test_a_kept_reply_passes_through_the_app_s_request_hooks(tiny_store):
    app = create_app(tiny_store)
    app.before_request(lambda: None if "Authorization" in request.headers else ("", 401))
    client = app.test_client()
    assert client.get("/api/v1/next", headers={"Authorization": "yes"}).status_code == 200
    assert client.get("/api/v1/next").status_code == 401


def test_head_has_no_body_however_often_it_is_asked(client):
    assert [client.head("/api/v1/next").data for _ in range(2)] == [b"", b""]


def test_the_openapi_document_describes_every_route(client, warm_app):
    document = client.get("/api/v1/openapi.json").json
    described = {(path, method) for path, item in document["paths"].items() for method in item}
    served = {
        (rule.rule.replace("<", "{").replace(">", "}"), method.lower())
        for rule in warm_app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert served - described == {
        (path, "get") for path in ("/", "/static/{path:filename}", "/api/v1/openapi.json")
    }
    parameters = document["paths"]["/api/v1/next"]["get"]["parameters"]
    assert {each["name"] for each in parameters} == {
        "tree",
        "mode",
        "history",
        "ban",
        "used",
        "all",
        "boards",
        "max_guesses",
    }
    assert document["components"]["schemas"]["ReviewRequest"]["properties"].keys() >= {
        "answer",
        "guesses",
        "history",
    }


@pytest.mark.parametrize("path", ["/", "/static/js/main.js", "/api/v1/next", "/api/v1/next", "/nowhere"])
def test_every_reply_has_a_content_security_policy(client, path):
    with client.get(path) as response:
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in response.headers["Content-Security-Policy"]
        assert response.headers["X-Content-Type-Options"] == "nosniff"


def test_the_wsgi_entry_point_reads_the_environment_but_never_debugs(tiny_store, monkeypatch):
    monkeypatch.setenv("TREEGEN_STORE", str(tiny_store))
    monkeypatch.setenv("FLASK_DEBUG", "1")
    app = create_app()
    assert app.test_client().get("/api/v1/next").json["tree"] == "plain"
    assert not app.debug


def test_the_pages_files_have_their_types_whatever_the_system_says(small_store):
    files = {"/": "text/html", "/static/css/base.css": "text/css", "/static/js/main.js": "text/javascript"}
    files["/static/icons/settings.svg"] = "image/svg+xml"
    for suffix in (".html", ".css", ".js", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    app = create_app(small_store)
    for path, kind in files.items():
        with app.test_client().get(path) as reply:
            assert reply.mimetype == kind
