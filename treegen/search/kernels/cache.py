"""The files that hold compiled kernels. Whatever goes wrong with them costs a compile, and no more.

numba's own files would not do: they have no checksum, and garbled machine code aborts the process.
"""

import hashlib
import os
import re
import shutil
import time
import uuid
from contextlib import suppress
from pathlib import Path

import platformdirs

from treegen.files import replace_file

_INSTALLED = Path(__file__).with_name("compiled")
"""What hatch_build.py compiled. It is only read."""
_UNUSED_SECONDS = 14 * 24 * 60 * 60
"""Another installed version may share the cache. Only one that has not run for this long counts as old."""
_OUR_FOLDER = re.compile(r"kernels-[0-9a-f]{16}")
_OUR_FILE = re.compile(r".+\.nbc(\.\w+-draft)?")
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class CacheFolder:
    """One version's files. It is named for all kernel sources, since a kernel holds code from other files."""

    def __init__(self, base: Path, sources: bytes) -> None:
        self.path = base / f"kernels-{hashlib.sha256(sources).hexdigest()[:16]}"

    @classmethod
    def of_this_version(cls) -> "CacheFolder":
        try:
            base = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("treegen")
        except RuntimeError:  # With no home, nothing is kept: in a shared folder, others could plant code.
            base = os.devnull
        sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
        return cls(Path(base).absolute(), sources)

    def read(self, name: str) -> bytes | None:
        """What was written under `name`, or None if that is missing or damaged."""
        with suppress(OSError):
            os.utime(self.path)  # Tells other versions that this one is in use.
        for folder in (_INSTALLED / self.path.name, self.path):
            with suppress(OSError):
                stored = (folder / f"{name}.nbc").read_bytes()
                if stored[:_CHECKSUM_BYTES] == _checksum(name, content := stored[_CHECKSUM_BYTES:]):
                    return content
        return None

    def write(self, name: str, content: bytes) -> None:
        """Keep `content` if the disk allows. Readers see all of it or none."""
        self.remove_old_versions()  # First, since that may make the room.
        with suppress(OSError):
            self.path.mkdir(parents=True, exist_ok=True)
            # Processes share the folder with no lock, so each has a draft of its own.
            replace_file(self.path / f"{name}.nbc", _checksum(name, content) + content, uuid.uuid4().hex)

    def remove_old_versions(self) -> None:
        with suppress(OSError):
            for folder in list(self.path.parent.iterdir()):
                with suppress(OSError):
                    if folder != self.path and _OUR_FOLDER.fullmatch(folder.name):
                        _remove_if_old(folder)


def _checksum(name: str, content: bytes) -> bytes:
    return hashlib.sha256(name.encode() + content).digest()


def _remove_if_old(folder: Path) -> None:
    """A folder that holds anything but kernels is not ours, whatever its name; nor is a link."""
    if folder.is_symlink() or folder.stat().st_mtime > time.time() - _UNUSED_SECONDS:
        return
    inside = list(folder.iterdir())
    if all(path.is_file() and not path.is_symlink() and _OUR_FILE.fullmatch(path.name) for path in inside):
        shutil.rmtree(folder)
