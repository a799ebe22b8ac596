"""Put a site in a folder: all of it or none, and never at the cost of a file that is not the site's."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from treegen.errors import InputError

MANIFEST = "treegen-site.json"
"""Marks a folder as a site, and lists the files that may be replaced."""
_DRAFT = ".treegen-draft"
_WRITER = "treegen site"


def replace_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write `files` in place of the site in `folder`, if any. Raises InputError, and then nothing changed."""
    manifest = json.dumps({"written_by": _WRITER, "files": sorted(files)}, indent=1).encode()
    wanted = {MANIFEST: manifest, **files}
    try:
        written = _files_written(folder)
        for name in sorted(written | wanted.keys()):
            _require_replaceable(folder, name, written=name in written)
        # In this order the manifest always lists every file of ours, so a killed run can be repeated.
        changes = [*sorted(written - wanted.keys()), *wanted]
        with _draft_in(folder) as draft:
            for name, content in wanted.items():
                _with_parents(draft / "new" / name).write_bytes(content)
            for name in written:
                if (folder / name).exists():
                    shutil.copy2(folder / name, _with_parents(draft / "old" / name))
            try:
                _take_from(draft / "new", folder, changes)
            except BaseException:
                _take_from(draft / "old", folder, changes[::-1])
                raise
    except OSError as error:
        raise InputError(
            f"Cannot write the site in {folder}: {error.strerror}. Check the path, its permissions and the "
            "free space, or name another folder."
        ) from error


def _files_written(folder: Path) -> set[str]:
    """The files of the site in `folder`; none if it is missing or empty."""
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name a new or empty one.")
    if all(entry.name == _DRAFT for entry in folder.iterdir()):
        return set()
    with suppress(FileNotFoundError, IsADirectoryError, ValueError):
        match json.loads((folder / MANIFEST).read_bytes()):
            case {"written_by": writer, "files": [*names]} if writer == _WRITER:
                return {MANIFEST, *map(str, names)}
    raise InputError(
        f"{folder} holds files, and is not a site that treegen wrote. Name a new or empty folder."
    )


def _require_replaceable(folder: Path, name: str, *, written: bool) -> None:
    path = folder.resolve() / name
    # A link or an edited manifest could lead to someone else's files.
    leads_elsewhere = path.resolve() != path or not path.is_relative_to(folder.resolve())
    if leads_elsewhere or (path.exists() and not (written and path.is_file())):
        raise InputError(
            f"{folder / name} is in the way, and treegen did not write it. Move it, or name another folder."
        )


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    """Inside `folder`, which may be a mount point or in use, and so cannot itself be swapped."""
    draft, is_new = folder / _DRAFT, not folder.exists()
    shutil.rmtree(draft, ignore_errors=True)  # What a killed run left.
    draft.mkdir(parents=True)
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        if is_new and not any(folder.iterdir()):
            folder.rmdir()


def _take_from(source: Path, folder: Path, names: Sequence[str]) -> None:
    """Move each named file from `source` to `folder`; where `source` has none, `folder` loses its own."""
    for name in names:
        if (source / name).exists():
            (source / name).replace(_with_parents(folder / name))
            continue
        with suppress(FileNotFoundError, NotADirectoryError):
            (folder / name).unlink()
        with suppress(OSError):  # The first folder that holds anything ends it.
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()


def _with_parents(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
