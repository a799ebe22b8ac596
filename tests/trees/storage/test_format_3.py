"""Format 3 adds a game's rules of tiles. Never change its fixture."""

import json
import shutil

import numpy as np
import pytest

import treegen
from tests.trees.storage.samples import FORMAT_1, ROOT, plain
from tests.trees.storage.test_format_2 import FORMAT_2, format_of
from treegen.trees.storage import container, read_store
from treegen.trees.storage.container import FORMAT

FORMAT_3 = ROOT / "tests" / "fixtures" / "format-3.h5"
CHECKSUM = "b0697f4eb5a1b0777aceff2cd6359c997b6d1a110b2db980df977bb576abbb59"
RULES = {"same": ("accents", "ब=व"), "distinct": "ñ", "language": "hi", "tiles": "graphemes", "symbols": "·"}


def test_the_fixture_opens_whole():
    store = treegen.open_store(FORMAT_3)
    assert (format_of(FORMAT_3), store.checksum, store.game.tiling.rules) == (3, CHECKSUM, RULES)
    assert [(audit.name, audit.total, audit.verified) for audit in store.audit()] == [
        ("entropy", 23, True),
        ("daily-hard", 20, True),
    ]
    assert (store.game.spelled("AVE"), store.game.spelled("किताव")) == ("avé", "किताब")
    assert store.game.tiles_of("क्षत्रिय") == ("क्ष", "त्रि", "य")


def test_a_stores_words_keep_their_clusters_when_unicode_changes(tmp_path):
    """As if a Unicode of the past had cut them: what this one finds plays no part."""
    words, cuts = ["क्षमा", "पत्र"], {"क्षमा": ["क्", "ष", "मा"], "पत्र": ["प", "त्", "र"]}
    assert treegen.Game(words, tiles="graphemes").tiles_of("क्षमा") == ("क्ष", "मा")
    game = treegen.Game(words, tiles="graphemes", cuts=cuts)
    treegen.save_trees(tmp_path / "old.h5", treegen.build("minimax", game=game))
    assert treegen.open_store(tmp_path / "old.h5").game.tiles_of("क्षमा") == ("क्", "ष", "मा")


@pytest.mark.parametrize("fixture", [FORMAT_1, FORMAT_2, FORMAT_3], ids=lambda path: path.stem)
def test_a_store_of_any_format_can_be_added_to_and_keeps_all_it_had(tmp_path, fixture):
    path = shutil.copy(fixture, tmp_path / "copy.h5")
    game, before, *_ = read_store(path)
    treegen.save_trees(path, treegen.build("minimax", game=game))
    after = read_store(path)
    assert (format_of(path), after.game, after.game.name) == (FORMAT, game, game.name)
    assert list(map(plain, after.trees[:-1])) == list(map(plain, before))


@pytest.mark.parametrize(
    ("rules", "cuts"),
    [
        *(({key: value}, None) for key in RULES for value in (5, [5], {"a": "b"})),
        ({"tiles": "bytes"}, None),
        ({"same": ["a"]}, None),
        ({"other": ""}, None),
        ({}, np.zeros((8, 3), "<u2")),
        ({}, np.ones((8, 3), "<u2")),
        ({}, np.ones((2, 3), "<u2")),
        ({}, np.ones(8, "<u2")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faulty_rules_or_cuts_are_refused(tmp_path, rules, cuts):
    with FORMAT_3.open("rb") as stream:
        arrays = container.unpack(stream)[1]
    manifest = json.loads(arrays["manifest"].tobytes())
    manifest["game"]["tiling"] |= rules
    arrays["manifest"] = np.frombuffer(json.dumps(manifest).encode(), np.uint8)
    (tmp_path / "bad.h5").write_bytes(container.pack(3, arrays | ({} if cuts is None else {"cuts": cuts})))
    with pytest.raises(treegen.StoreError):
        read_store(tmp_path / "bad.h5")
