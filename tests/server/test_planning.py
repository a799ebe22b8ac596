"""Live requests are held inside their plans, under the real server, to see what the others get."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import pytest
from treegen_server import create_app, limits

from tests.server.serving import fetch, in_thread
from treegen import Game, Tree, build, save_trees

LIVE = "/api/v1/next?history=jibed:bbbbb"
IMPOSSIBLE = "/api/v1/next?history=crane:ggggy"
ADMITTED = limits.MAX_PLANS + limits.MAX_WAITING_PLANS


@pytest.fixture
def held(monkeypatch):
    """Live plans note their start in `held.started`, then wait until `held` is set."""
    release = threading.Event()
    release.started = []

    def plan(tree, history, **_options):
        release.started.append(history)
        release.wait()
        return tree.lookup()

    monkeypatch.setattr(Tree, "next", plan)
    yield release
    release.set()


def test_a_flood_of_plans_starves_no_lookup_and_the_queue_is_answered(
    tiny_store, held, monkeypatch, eventually
):
    monkeypatch.setattr(limits, "PLAN_WAIT_SECONDS", 60)
    with in_thread(create_app(tiny_store)) as port, ThreadPoolExecutor(ADMITTED + 10) as pool:
        try:
            flood = [pool.submit(fetch, port, LIVE) for _ in range(ADMITTED + 10)]
            for future in islice(as_completed(flood, timeout=30), 10):
                status, headers, body = future.result()
                assert (status, headers["Retry-After"], body["error"]["code"]) == (503, "1", "busy")
            assert fetch(port, "/api/v1/review", b'{"answer": "cigar", "guesses": ["cigar"]}').status == 503
            assert fetch(port, "/api/v1/next?boards=32&all=true").status == 503
            assert fetch(port, "/api/v1/next").body["guess"] == "crane"
            assert fetch(port, "/healthz").status == 200
            eventually(lambda: len(held.started) == limits.MAX_PLANS)
        finally:
            held.set()
        assert [future.result().status for future in flood].count(200) == ADMITTED


def test_a_wait_that_runs_out_is_a_503_and_frees_its_place(tiny_store, held, monkeypatch, eventually):
    monkeypatch.setattr(limits, "PLAN_WAIT_SECONDS", 0.01)
    app = create_app(tiny_store)
    eventually(lambda: app.test_client().get("/healthz").json["warm"])
    with ThreadPoolExecutor() as pool:
        for _ in range(limits.MAX_PLANS):
            pool.submit(app.test_client().get, LIVE)
        eventually(lambda: len(held.started) == limits.MAX_PLANS)
        refused = {app.test_client().get(LIVE).status_code for _ in range(ADMITTED)}
        held.set()
    assert refused == {503}
    assert app.test_client().get(LIVE).status_code == 200


def test_a_failed_plan_frees_its_place(client):
    assert {client.get(IMPOSSIBLE).status_code for _ in range(ADMITTED + 1)} == {400}


def test_bad_input_does_not_wait_for_a_cold_compile(tiny_store, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(Tree, "warm_up", lambda tree: compiled.wait())
    client = create_app(tiny_store).test_client()
    replies = (
        client.get(IMPOSSIBLE),
        client.post("/api/v1/review", json={"answer": "abc", "guesses": ["abc"]}),
    )
    compiled.set()
    assert [reply.status_code for reply in replies] == [400, 400]


def test_a_cold_compile_holds_up_no_lookup(tiny_store, held, monkeypatch, eventually):
    monkeypatch.setattr(Tree, "warm_up", lambda tree: held.wait())
    monkeypatch.setattr(limits, "PLAN_WAIT_SECONDS", 0.01)
    client = create_app(tiny_store).test_client()
    assert client.get("/api/v1/next").json["guess"] == "crane"
    assert client.get("/healthz").json["warm"] is False
    early = client.get(LIVE)
    assert (early.status_code, early.headers["Retry-After"]) == (503, "1")
    assert early.json["error"]["code"] == "warming_up"
    held.set()
    eventually(lambda: client.get("/healthz").json["warm"])
    assert client.get(LIVE).status_code == 200


def test_a_failed_warm_up_is_logged_and_not_waited_for(tiny_store, monkeypatch, caplog, eventually):
    monkeypatch.setattr(Tree, "warm_up", lambda tree: 1 / 0)
    client = create_app(tiny_store).test_client()
    eventually(lambda: client.get("/healthz").json["warm"])
    assert "ZeroDivisionError" in caplog.text


def test_a_store_that_is_one_large_trap_gets_warm(tmp_path, eventually):
    game = Game(f"zqaa{letter}" for letter in "abcdefghijklmnop")
    save_trees(tmp_path / "trap.h5", [build("entropy", game=game)])
    client = create_app(tmp_path / "trap.h5").test_client()
    eventually(lambda: client.get("/healthz").json["warm"])


def test_reviews_never_hold_up_live_advice(tiny_store, monkeypatch, eventually):
    release, started = threading.Event(), threading.Event()
    monkeypatch.setattr(Tree, "review", lambda *_, **__: (started.set(), release.wait()))
    app, game = create_app(tiny_store), {"answer": "crane", "guesses": ["crane"]}
    eventually(lambda: app.test_client().get("/healthz").json["warm"])
    with ThreadPoolExecutor() as pool:
        try:
            for _ in range(limits.MAX_PLANS):
                pool.submit(app.test_client().post, "/api/v1/review", json=game)
            assert started.wait(30)
            assert app.test_client().get(LIVE).status_code == 200
        finally:
            release.set()
