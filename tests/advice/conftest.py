import random

import pytest

import treegen


@pytest.fixture(scope="session")
def store():
    return treegen.open_store()


@pytest.fixture(scope="session")
def tree(store):
    return store["optimal"]


@pytest.fixture(scope="session")
def past(store):
    """Five years of answers."""
    return random.Random(0).sample(store.game.answers, 1900)
