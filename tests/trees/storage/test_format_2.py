"""Format 2 is promised for ever: never regenerate the fixture, and never change these values."""

from dataclasses import replace

import h5py
import numpy as np
import pytest

import treegen
from tests.trees.storage.samples import ROOT
from treegen.trees.storage import add_trees, read_store

FORMAT_2 = ROOT / "tests" / "fixtures" / "format-2.h5"
CHECKSUM = "d09589ed6841d7717a50dda33acf666117e865f7b002ac29061b45778425ef8e"


def format_of(path):
    with h5py.File(path) as file:
        return file.attrs["treegen_format"]


def test_the_fixture_opens_whole():
    store = treegen.open_store(FORMAT_2)
    assert (format_of(FORMAT_2), store.checksum, list(store)) == (2, CHECKSUM, ["vía", "safe", "daily"])
    daily = store["daily"]
    assert (daily.recipe.cover, daily.recipe.weights) == ("likely", "likely:es")
    assert daily.data.covered == store.game.guesses
    assert daily.audit().verified
    assert [word.word for word in daily.next().words[4:]] == ["niños", "añejo"]


@pytest.mark.parametrize("likely", [[3], [6], [5, 4], [4, 4], [[4]]])
def test_likely_words_that_are_not_unlisted_words_in_order_are_refused(tmp_path, likely):
    daily = read_store(FORMAT_2).trees[-1]
    with pytest.raises(treegen.InputError, match="likely words"):
        add_trees(tmp_path / "bad.h5", [replace(daily, likely=np.array(likely, np.int32))])
