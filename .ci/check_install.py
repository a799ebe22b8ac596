"""Install treegen in a new virtual environment, from a `wheel` or by `git` URL, and use it from elsewhere."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]


def install(source: str, folder: Path) -> Path:
    """The installed command."""
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "build", "--outdir", folder / "dist", PROJECT], check=True)
        target = str(next((folder / "dist").glob("*.whl")))
    else:
        target = f"git+{PROJECT.as_uri()}"
    venv.create(folder / "venv", with_pip=True)
    subprocess.run([folder / "venv/bin/pip", "install", "-q", target], check=True)
    return folder / "venv/bin/treegen"


def files_in(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def check_commands(command: Path) -> None:
    def output(*arguments: str) -> str:
        return subprocess.run([command, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout

    assert output("--version").startswith("treegen ")
    assert json.loads(output("next", "--json"))["source"] == "tree"
    assert json.loads(output("next", "crane:bybbg", "--json"))["source"] == "live"
    assert not Path("cache").exists(), "the first live guess compiled kernels"
    Path("words.txt").write_text("señor sueño dueño niños", encoding="utf-8")
    assert "entropy" in output("build", "--answers", "words.txt", "-s", "entropy")
    assert r"\xf1" in output("next")


def check_server(command: Path) -> None:
    with subprocess.Popen([command, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr is not None
            address = next(found[0] for line in server.stderr if (found := re.search(r"http://\S+/", line)))
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            page = fetch(address).read().decode()
            linked = re.findall(r'(?:src|href)="/?(static/[^"]+)"', page)
            assert linked and all(fetch(address + path).read() for path in linked)
            assert json.load(fetch(address + "api/v1/next"))["remaining"] == 4
        finally:
            server.terminate()
    assert server.returncode == 0


def main(source: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = install(source, folder)
        packages = next(folder.glob("venv/lib/*/site-packages"))
        assert (packages / "treegen/py.typed").exists() and (packages / "treegen/__init__.pyi").exists()
        assert not any((packages / stray).exists() for stray in ("server", "data", "tests", "benchmarks"))
        assert not list(packages.glob("treegen/data/*.lock"))
        os.chdir(folder)
        os.environ.pop("PYTHONPATH", None)
        os.environ["NUMBA_CACHE_DIR"] = str(folder / "cache")
        os.environ["PYTHONIOENCODING"] = "ascii"
        before = files_in(packages)
        check_commands(command)
        check_server(command)
        assert files_in(packages) == before, "treegen wrote into its install, which may be read-only"
    print(f"The install from the {source} works.")


if __name__ == "__main__":
    main(sys.argv[1])
