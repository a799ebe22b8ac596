"""The files of a site: the served page, with another backend, its data, its credits and a service worker."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from treegen import Store
from treegen.game.resources import DATA
from treegen_server.site.data import store_as_json

_PAGE = Path(__file__).parents[1] / "static"
_SCRIPTS = Path(__file__).parent / "scripts"
_CHARSET = '<meta charset="utf-8">'
# A static host sends none of the server's headers, so the page carries the policy itself.
_POLICY = """
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self'; \
style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'">
  <meta name="referrer" content="no-referrer">"""
_NO_SITE = '{ version: "", files: [] }'
_CREDITS = """\
This site was written by treegen. Its page and scripts are under this licence:

{licence}
trees.json holds word lists, and trees and weights computed from them. Weights and frequencies that come from
treegen's answer model or from wordfreq adapt wordfreq's data, and are under CC BY-SA 4.0:
https://creativecommons.org/licenses/by-sa/4.0/

The credits and notices of treegen's data follow. Word lists of the publisher's own keep their own terms.

{notices}"""


def site_files(store: Store, names: Sequence[str]) -> dict[str, bytes]:
    """Each file of the site for those trees, by its relative path."""
    files = _files_in(_PAGE, "static/") | _files_in(_SCRIPTS / "engine", "static/js/engine/")
    files["index.html"] = _with_replaced(files.pop("static/index.html"), _CHARSET, _CHARSET + _POLICY)
    files["static/js/backend.js"] = (_SCRIPTS / "backend.js").read_bytes()
    files["trees.json"] = json.dumps(store_as_json(store, names), separators=(",", ":")).encode()
    files["credits.txt"] = _credits()
    files["service-worker.js"] = _service_worker(files)
    return files


def _files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("[!.]*")) if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _credits() -> bytes:
    licence, notices = (
        path.read_text(encoding="utf-8") for path in (DATA.parent / "LICENSE", DATA / "README.md")
    )
    # Hosts seldom name the encoding of a text file, so it starts with the mark that does.
    return _CREDITS.format(licence=licence, notices=notices).encode("utf-8-sig")


def _service_worker(files: dict[str, bytes]) -> bytes:
    """It changes whenever a file does, which is how a browser learns to keep a new copy."""
    version = hashlib.blake2b(repr(files).encode(), digest_size=8).hexdigest()
    site = json.dumps({"version": version, "files": list(files)})
    return _with_replaced((_SCRIPTS / "service-worker.js").read_bytes(), _NO_SITE, site)


def _with_replaced(source: bytes, old: str, new: str) -> bytes:
    before, after = source.decode().split(old)  # Fails unless it is there just once.
    return (before + new + after).encode()
