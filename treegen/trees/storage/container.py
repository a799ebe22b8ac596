"""Named arrays to and from an HDF5 file. The only module that uses h5py.

libhdf5 trusts a file's own bookkeeping, and can hang or crash where that is damaged. So a store holds only
structures that libhdf5 checksums before use: those of its 1.10 format, and no variable-length types.
"""

import hashlib
import io
import math
import posixpath
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, BinaryIO

import h5py
import numpy as np
from numpy.typing import NDArray

from treegen.trees.storage.checks import Flaw, require

Arrays = Mapping[str, NDArray[Any]]

FORMAT = 4
"""The newest, and the only one that is written."""
MAX_BYTES = 2**30
"""The most that a store's arrays may take in memory."""

_SIGNATURE = b"\x89HDF\r\n\x1a\n"
_MAX_INFLATION = 1032  # Deflate cannot pack more tightly than this.
_FILTERS = {h5py.h5z.FILTER_SHUFFLE, h5py.h5z.FILTER_DEFLATE}
# h5py reports a failure in libhdf5 as any of these.
_HDF5_ERRORS = (OSError, KeyError, ValueError, TypeError, RuntimeError, OverflowError)


class ForeignFile(Flaw):
    """The file is not a store at all."""


class NewerFormat(Flaw):
    """The store's format is later than this release's."""


def checksum(arrays: Arrays) -> str:
    """The SHA-256 of each array's name, type, shape and bytes."""
    digest = hashlib.sha256()
    for name in sorted(arrays):
        array = arrays[name]
        digest.update(f"{name} {array.dtype.str} {'x'.join(map(str, array.shape))}\n".encode())
        digest.update(array.tobytes())
    return digest.hexdigest()


@contextmanager
def _ctrl_c_postponed() -> Iterator[None]:
    """Keep Ctrl-C out of h5py, whose finalisers swallow it and whose callbacks turn it into a SystemError."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    pressed: list[int] = []
    signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)


@_ctrl_c_postponed()
def pack(version: int, arrays: Arrays) -> bytes:
    """The bytes of a store. They are made in memory, since libhdf5 does not recover from a failed write."""
    image = io.BytesIO()
    with h5py.File(image, "w", libver=("v110", "v110")) as file:
        file.attrs["treegen_format"] = np.int64(version)
        file.attrs["sha256"] = np.bytes_(checksum(arrays))
        for name, array in arrays.items():
            packing = {"chunks": array.shape, "shuffle": True, "compression": "gzip"} if array.size else {}
            file.create_dataset(name, data=array, track_times=False, **packing)
    return image.getvalue()


@_ctrl_c_postponed()
def unpack(stream: BinaryIO) -> tuple[int, Arrays, str]:
    """A store's format, its arrays and the checksum that it claims. Raises a Flaw for anything else in it."""
    start = stream.read(len(_SIGNATURE))
    if start != _SIGNATURE:
        raise ForeignFile("it is not an HDF5 file" if start else "it is empty")
    try:
        with h5py.File(stream, "r") as file:
            version = _version(file)
            require(
                set(file.attrs) == {"treegen_format", "sha256"}, "its attributes are not those of a store"
            )
            claimed = _attribute(file, "sha256", "S", "a fixed-length string").decode("ascii", "replace")
            datasets = _datasets(file)
            declared = sum(_checked_size(name, dataset) for name, dataset in datasets.items())
            require(declared <= MAX_BYTES, f"its arrays take {declared:,} bytes; the limit is {MAX_BYTES:,}")
            return version, {name: _read(dataset) for name, dataset in datasets.items()}, claimed
    except _HDF5_ERRORS as error:
        cut_short = "truncated file" in str(error)
        raise Flaw("it is cut short" if cut_short else "its HDF5 structure cannot be read") from error


def _version(file: h5py.File) -> int:
    if "treegen_format" not in file.attrs:
        raise ForeignFile("it is an HDF5 file of some other program")
    version = int(_attribute(file, "treegen_format", "iu", "an integer"))
    if version > FORMAT:
        raise NewerFormat(f"it has format {version}, and this release reads up to format {FORMAT}")
    require(version >= 1, f"there is no format {version}")
    return version


def _attribute(file: h5py.File, name: str, kinds: str, description: str) -> Any:
    declared = file.attrs.get_id(name)
    require(declared.shape == () and declared.dtype.kind in kinds, f"attribute {name} is not {description}")
    return file.attrs[name]


def _datasets(file: h5py.File) -> dict[str, h5py.h5d.DatasetID]:
    """Open every dataset, following no link to another place or file."""
    links: dict[bytes, int] = {}
    file.id.links.visit(lambda path, link: links.update({path: link.type}), info=True)
    parents = {posixpath.dirname(path) for path in links}
    datasets = {}
    for path, kind in links.items():
        name = path.decode()
        require(kind != h5py.h5l.TYPE_EXTERNAL, f"{name!r} is an external link")
        require(kind == h5py.h5l.TYPE_HARD, f"{name!r} is a soft link")
        member = h5py.h5o.open(file.id, path)
        require(h5py.h5a.get_num_attrs(member) == 0, f"{name!r} has an unknown attribute")
        if path not in parents:
            require(isinstance(member, h5py.h5d.DatasetID), f"{name!r} holds no array")
            datasets[name] = member
    return datasets


def _checked_size(name: str, dataset: h5py.h5d.DatasetID) -> int:
    """The bytes that reading `dataset` would take, if it is a plain array that the file really holds."""
    creation = dataset.get_create_plist()
    layout = creation.get_layout()
    require(layout != h5py.h5d.VIRTUAL, f"{name!r} is a virtual dataset")
    require(creation.get_external_count() == 0, f"{name!r} has external storage")
    filters = {creation.get_filter(place)[0] for place in range(creation.get_nfilters())}
    require(filters <= _FILTERS, f"{name!r} needs a filter other than gzip and shuffle")
    dtype, shape = dataset.dtype, dataset.shape
    require(dtype.kind in "iufS" and shape, f"{name!r} is not an array of numbers or fixed-length text")
    chunk = creation.get_chunk() if layout == h5py.h5d.CHUNKED and all(shape) else shape
    size: int = max(math.prod(shape), math.prod(chunk)) * dtype.itemsize
    require(
        size <= _MAX_INFLATION * dataset.get_storage_size(),
        f"{name!r} declares {size:,} bytes, more than the file holds",
    )
    return size


def _read(dataset: h5py.h5d.DatasetID) -> NDArray[Any]:
    array = np.zeros(dataset.shape, dataset.dtype)
    dataset.read(h5py.h5s.ALL, h5py.h5s.ALL, array)
    return array
