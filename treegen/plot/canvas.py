"""What all pictures share: the style, and the file."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from treegen.errors import InputError

QUIET = "#555555"

_FORMATS = ("png", "svg")
_LONGEST_NAME = 28


def format_of(path: Path) -> str:
    format = path.suffix.lower().removeprefix(".")
    if format not in _FORMATS:
        raise InputError(f"Cannot draw {path}: a plot is PNG or SVG. End the name with .png or .svg.")
    return format


@contextmanager
def drawing(path: Path, width: float, height: float) -> Iterator[Figure]:
    """A figure of so many inches, which is written once it is whole."""
    format, picture = format_of(path), io.BytesIO()
    with (
        rc_context(
            {
                "text.parse_math": False,
                "text.usetex": False,
                "svg.fonttype": "none",
                "svg.hashsalt": "treegen",
                "font.size": 9,
                "axes.spines.top": False,
                "axes.spines.right": False,
            }
        ),
        warnings.catch_warnings(),
    ):
        # A name in a script that the font lacks is no reason to alarm anyone; an SVG keeps it as text.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        figure = Figure((width, height), layout="constrained")
        yield figure
        figure.savefig(picture, format=format, dpi=130, metadata={"Date": None})
    try:
        path.write_bytes(picture.getvalue())
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Check the path.") from error


def shortened(name: str) -> str:
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"
