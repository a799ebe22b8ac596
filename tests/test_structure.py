import ast
from collections import Counter
from pathlib import Path

from importlinter.cli import lint_imports

PROJECT = Path(__file__).parents[1]


def test_imports_keep_the_contracts_in_pyproject():
    assert lint_imports(config_filename=str(PROJECT / "pyproject.toml"), no_cache=True) == 0


def test_no_two_classes_share_a_name():
    sources = [*PROJECT.glob("treegen/**/*.py"), *PROJECT.glob("server/**/*.py")]
    nodes = (node for source in sources for node in ast.walk(ast.parse(source.read_bytes())))
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
