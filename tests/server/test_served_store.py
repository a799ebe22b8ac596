import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from treegen_server import create_app, limits

from tests.server.stores import GAME, tree_data, write_store
from treegen import Tree, open_store
from treegen.errors import StoreError
from treegen.game.lists import Game
from treegen.trees.data import Nodes
from treegen.trees.storage import add_trees

pytestmark = pytest.mark.usefixtures("watchful")


def opener(app):
    response = app.test_client().get("/api/v1/next")
    assert response.status_code == 200
    return response.json["guess"]


def test_a_rebuilt_tree_replaces_kept_replies_and_their_etags(tiny_store):
    client = create_app(tiny_store).test_client()
    before = client.get("/api/v1/next")
    add_trees(tiny_store, [tree_data("plain", "slate")])
    assert client.get("/api/v1/next").json["guess"] == "slate"
    assert client.get("/api/v1/next", headers={"If-None-Match": before.headers["ETag"]}).status_code == 200


def test_a_store_of_another_game_is_followed(tiny_store, tmp_path):
    app = create_app(tiny_store)
    write_store(tmp_path / "other.h5", tree_data("short", game=Game(["cat", "dog"]))).replace(tiny_store)
    assert opener(app) == "cat"


def test_every_reply_names_its_store(tiny_store):
    client = create_app(tiny_store).test_client()
    etag = client.get("/api/v1/game").headers["ETag"]
    add_trees(tiny_store, [tree_data("plain", "slate")])
    replies = [
        client.get("/api/v1/next"),
        client.get("/api/v1/game", headers={"If-None-Match": etag}),
        client.get("/api/v1/next?tree=none"),
    ]
    assert [reply.status_code for reply in replies] == [200, 304, 404]
    assert {reply.headers["Treegen-Store"] for reply in replies} == {open_store(tiny_store).checksum}


def test_the_prebuilt_store_gives_way_to_another_games_build_and_a_named_one_does_not(no_kernels, tmp_path):
    unnamed, named = create_app(), create_app("prebuilt")
    first = opener(named)
    assert opener(unnamed) == first
    for word in ("slate", "trace"):
        write_store(tmp_path / "trees.h5", tree_data("plain", word))
        assert [opener(unnamed), opener(named)] == [word, first]


def test_no_request_is_dropped_while_the_store_is_rebuilt_again_and_again(tiny_store, eventually):
    app = create_app(tiny_store)
    done, seen = threading.Event(), set()

    def keep_asking():
        while not done.wait(0.001):
            seen.add(opener(app))

    with ThreadPoolExecutor() as pool:
        askers = [pool.submit(keep_asking) for _ in range(3)]
        try:
            for word in GAME.answers[:5]:
                write_store(tiny_store, tree_data("plain", word))
                eventually(lambda word=word: word in seen, seconds=30)
        finally:
            done.set()
    assert [asker.exception() for asker in askers] == [None] * 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(path.read_bytes()[:2000]),
        lambda path: path.write_text("not a store"),
        lambda path: path.unlink(),
    ],
    ids=["truncated", "foreign", "deleted"],
)
def test_the_old_store_is_kept_until_a_good_one_comes(tiny_store, tmp_path, caplog, damage):
    app = create_app(tiny_store)
    damage(tiny_store)
    assert [opener(app), opener(app)] == ["crane", "crane"]
    assert caplog.text.count("still being served") == 1
    write_store(tmp_path / "good.h5", tree_data("plain", "slate")).replace(tiny_store)
    assert opener(app) == "slate"


def test_an_unsound_tree_is_never_served(tiny_store):
    app = create_app(tiny_store)
    sound = tree_data("plain", "slate")
    # As another program might write it: well formed, but a branch short.
    unsound = replace(sound, nodes=Nodes(*(column[:-1] for column in sound.nodes)))
    vars(unsound)["replay"] = sound.replay
    add_trees(tiny_store, [unsound])
    assert opener(app) == "crane"
    with pytest.raises(StoreError, match="never won"):
        create_app(tiny_store)


def test_a_missing_store_is_refused_at_the_start(tmp_path):
    with pytest.raises(StoreError, match=r"absent\.h5"):
        create_app(tmp_path / "absent.h5")


def test_kept_replies_are_bounded_and_outlive_a_touch(tiny_store, monkeypatch):
    monkeypatch.setattr(limits, "CACHE_BYTES", 20_000)
    client = create_app(tiny_store).test_client()
    lookups, real_lookup = [], Tree.lookup
    monkeypatch.setattr(Tree, "lookup", lambda *a, **k: lookups.append(a) or real_lookup(*a, **k))

    def is_kept(number):
        before = len(lookups)
        assert client.get(f"/api/v1/next?history={'+' * number}").status_code == 200
        return len(lookups) == before

    assert not any(is_kept(number) for number in range(20))
    tiny_store.touch()
    assert is_kept(19)
    assert not is_kept(0)
