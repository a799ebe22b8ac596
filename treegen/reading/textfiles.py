"""Read a user's text file, within a size limit."""

import io
from pathlib import Path

from treegen.errors import InputError

MAX_FILE_MEGABYTES = 64
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 2**20
DEFAULT_ENCODING = "utf-8-sig"


def read_text(path: Path, encoding: str = DEFAULT_ENCODING) -> str:
    """The file's text, with no byte-order mark and with every line ending as a newline.

    Raises InputError if the file is missing, unreadable, past the limit, or not in `encoding`.
    """
    try:
        size = path.stat().st_size
        if size > MAX_FILE_BYTES:
            raise _too_large(path, f"{size / 2**20:,.1f} MB")
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)  # A pipe states no size.
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(content) > MAX_FILE_BYTES:
        raise _too_large(path, f"over {MAX_FILE_MEGABYTES} MB")
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding).read().removeprefix("\ufeff")
    except LookupError as error:
        raise InputError(
            f"There is no text encoding {encoding!r}. Give --encoding a name such as cp1252 or utf-16."
        ) from error
    except UnicodeError as error:
        raise InputError(
            f"{path} is not {encoding.removesuffix('-sig')} text. "
            "Name its encoding with --encoding (such as cp1252 or utf-16), or save it as UTF-8."
        ) from error
    if "\0" in text:
        raise InputError(f"{path} holds NUL bytes. Save it as text or, if UTF-16, give --encoding utf-16.")
    return text


def _too_large(path: Path, size: str) -> InputError:
    return InputError(
        f"{path} is {size}; the limit is {MAX_FILE_MEGABYTES} MB. Use a smaller file.", "too_large"
    )
