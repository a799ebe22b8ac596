import pytest

import treegen


@pytest.fixture(autouse=True)
def _own_past_answers(tmp_path, monkeypatch):
    monkeypatch.setenv("TREEGEN_PAST", str(tmp_path / "saved" / "past.txt"))


@pytest.fixture(scope="session")
def classic():
    return treegen.Game.named("classic")


@pytest.fixture(scope="session")
def small_game(classic):
    """116 answers and 649 legal words."""
    return treegen.Game(classic.answers[::20], classic.guesses[::20], name="small")


@pytest.fixture(scope="session")
def small_store(small_game, tmp_path_factory):
    """The path of a store of `small_game`. Copy it before changing it."""
    path = tmp_path_factory.mktemp("store") / "small.h5"
    requests = [("entropy", "normal"), ("optimal", "normal"), ("optimal", "hard")]
    treegen.save_trees(
        path, [treegen.build(strategy, game=small_game, mode=mode) for strategy, mode in requests]
    )
    return path
