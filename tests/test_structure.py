from pathlib import Path

from importlinter.cli import lint_imports

PROJECT = Path(__file__).parents[1]


def test_imports_keep_the_contracts_in_pyproject():
    assert lint_imports(config_filename=str(PROJECT / "pyproject.toml"), no_cache=True) == 0
