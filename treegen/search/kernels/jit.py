"""How kernels are compiled and cached.

Kernels release the GIL and never allocate: without numba's reference counts, threads that share an array
do not fight over its counter. Callers bring the memory (see `board.Scratch`), and a function that
fills an array returns a count, since it cannot return a slice.

Every use of numba's private parts is here or in `linking.py`, and tests/search/test_jit.py tests each.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from treegen.search.kernels.cache import CacheFolder
from treegen.search.kernels.linking import InlinePipeline, KernelCache, Pipeline

Function = TypeVar("Function", bound=Callable[..., Any])

# Private: `_nrt`, the only switch for reference counts, and the `no_*_wrapper` options, which save compiling
# entry points that nothing calls.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CACHE_FOLDER = CacheFolder.of_this_version()


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and cache it on disk."""
    dispatcher: Any = _compiled(function)
    dispatcher._cache = KernelCache(function, _CACHE_FOLDER)  # Private: numba offers no choice of cache.
    return cast(Function, dispatcher)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return _compiled(function, no_cpython_wrapper=True)


def inline(function: Function) -> Function:
    """Compile a small helper into its callers."""
    return _compiled(function, InlinePipeline, no_cpython_wrapper=True, forceinline=True)


def pasted(function: Function) -> Function:
    """Paste a helper into its callers before they are typed.

    A helper that calls back into its caller then leaves plain self-recursion, which is the only kind that
    survives numba's cache.
    """
    return _compiled(function, inline="always")


def data_pointer(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    """Where an array's entries start, inside an intrinsic."""
    return context.make_array(array_type)(context, builder, array).data  # Private: only it knows the layout.


def array_at(context: Any, builder: Any, array_type: Any, data: Any, shape: list[Any]) -> Any:
    """A C-ordered array that owns no memory, inside an intrinsic."""
    strides = [shape[0].type(array_type.dtype.bitwidth // 8)]
    for size in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], size))
    array = context.make_array(array_type)(context, builder)  # Private, as above.
    context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None)
    return array._getvalue()


def _compiled(function: Function, pipeline: type[Pipeline] = Pipeline, **options: object) -> Function:
    dispatcher = numba.njit(pipeline_class=pipeline, **_OPTIONS, **options)(function)
    resolve = dispatcher.get_call_template  # Private: a public signature would fix the array types too.

    def resolve_widened(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """Left alone, numba compiles a copy of a function for each constant and integer type it is given.

        So every integer argument arrives as an int64, even a uint64: shift its bits with care.
        """
        return resolve(tuple(map(_widened, arguments)), keywords)

    dispatcher.get_call_template = resolve_widened
    return cast(Function, dispatcher)


def _widened(argument: Any) -> Any:
    return numba.int64 if isinstance(argument, numba.types.Integer) else numba.types.unliteral(argument)
