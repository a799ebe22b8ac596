import pytest

from tests.trees.storage.samples import sample_tree
from treegen.trees.storage import add_trees


@pytest.fixture
def store(tmp_path):
    """A store with the one tree `first`, alone in its folder."""
    path = tmp_path / "trees.h5"
    add_trees(path, [sample_tree()])
    return path
