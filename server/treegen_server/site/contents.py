"""The files of a site: the served page, with another backend, its data, its credits and a service worker."""

import base64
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
_NO_SITE = '{ folder: "", digests: {} }'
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
    parts = _files_in(_PAGE, "") | _files_in(_SCRIPTS / "engine", "js/engine/")
    parts["js/backend.js"] = (_SCRIPTS / "backend.js").read_bytes()
    parts["trees.json"] = json.dumps(store_as_json(store, names), separators=(",", ":")).encode()
    # Named by all that it holds, so that no cache can mix two versions.
    folder = f"static-{hashlib.blake2b(repr(parts).encode(), digest_size=8).hexdigest()}"
    page = parts.pop("index.html").replace(b'"static/', f'"{folder}/'.encode())
    files = {f"{folder}/{name}": content for name, content in parts.items()} | {"credits.txt": _credits()}
    site = json.dumps({"folder": folder, "digests": {name: _digest(files[name]) for name in files}})
    worker = _with_replaced((_SCRIPTS / "service-worker.js").read_bytes(), _NO_SITE, site)
    page = _with_replaced(page, _CHARSET, _CHARSET + _POLICY)
    return files | {"index.html": page, "service-worker.js": worker}


def _files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("[!.]*")) if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _credits() -> bytes:
    licence, notices = (
        path.read_text(encoding="utf-8") for path in (DATA.parent / "LICENSE", DATA / "README.md")
    )
    # Hosts seldom name the encoding of a text file, so it starts with the mark that does.
    return _CREDITS.format(licence=licence, notices=notices).encode("utf-8-sig")


def _digest(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _with_replaced(source: bytes, old: str, new: str) -> bytes:
    before, after = source.decode().split(old)  # Fails unless it is there just once.
    return (before + new + after).encode()
