import pytest

import treegen


@pytest.fixture(scope="session", autouse=True)
def _nothing_of_the_users(tmp_path_factory):
    """Shared fixtures must not find a store that was built in the checkout, either."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("folder"))
        patch.setenv("COLUMNS", "80")
        for variable in ("TREEGEN_STORE", "FORCE_COLOR", "NO_COLOR", "PYTHONUNBUFFERED"):
            patch.delenv(variable, raising=False)
        yield


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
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


@pytest.fixture
def no_home(monkeypatch):
    """As in a container whose user has no entry in passwd."""
    for name in ("HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "NUMBA_CACHE_DIR", "TREEGEN_PAST"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
