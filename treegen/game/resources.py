"""Where the bundled data lives."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries data/ inside the package; a checkout keeps it beside the package.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
PREBUILT_STORE = DATA / "nyt.h5"
