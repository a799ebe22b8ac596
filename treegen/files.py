"""Replace a file all at once: write a draft beside it, and rename that."""

import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path


@contextmanager
def drafted(
    target: Path, content: bytes, like: Path | None = None, writer: str = "treegen"
) -> Iterator[Path]:
    """A file beside `target` with `content` safely on disk, and the permissions of `like`, or of `target`.

    It is gone when the block ends. Writers of one target must take turns, or give different names.
    """
    # One fixed name, so that the next writer clears away what a killed one left.
    draft, like = target.with_name(f".{target.name}.{writer}-draft"), like or target
    try:
        draft.unlink(missing_ok=True)
        with draft.open("xb") as stream:
            if like.exists():
                _copy_access(like, draft)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(
    target: Path, content: bytes, like: Path | None = None, writer: str = "treegen"
) -> Iterator[None]:
    """Draft `content` now, and put it in the place of `target` if the block ends well."""
    with drafted(target, content, like, writer) as draft:
        yield
        draft.replace(target)
    with suppress(OSError):  # So that the swap outlasts a power cut, on the systems that can sync a folder.
        descriptor = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace_file(target: Path, content: bytes, writer: str = "treegen") -> None:
    with replacing(target, content, writer=writer):
        pass


def lock_of(target: Path, seconds: float) -> AbstractContextManager[object]:
    """The writers' lock. Anyone may open it, so that the target's own permissions say who may write."""
    from filelock import FileLock  # Slow to load, and a lookup never needs it.

    return FileLock(f"{target}.lock", timeout=seconds, mode=0o666)


def _copy_access(source: Path, copy: Path) -> None:
    if hasattr(os, "chown"):
        status = source.stat()
        # Any member may keep the group, but only root may keep the owner.
        with suppress(OSError):
            os.chown(copy, -1, status.st_gid)
            os.chown(copy, status.st_uid, -1)
    shutil.copymode(source, copy)
