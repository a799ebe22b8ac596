"""How kernels are compiled and cached.

Kernels release the GIL and never allocate: without numba's reference counts, threads that share an array
do not fight over its counter. Callers bring the memory (see `board.Scratch`), and a function that
fills an array returns a count, since it cannot return a slice.

Every use of numba's private parts is in this file, and tests/search/test_jit.py has a test for each.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import llvmlite
import numba
from numba.core import caching, codegen, compiler, serialize, sigutils

from treegen.errors import TreegenError
from treegen.search.kernels.cache import CacheFolder

if numba.config.DISABLE_JIT:
    raise TreegenError("A search needs numba's compiler. Unset NUMBA_DISABLE_JIT.", "no_compiler")

Function = TypeVar("Function", bound=Callable[..., Any])

# Private: `_nrt`, the only switch for reference counts, and the `no_*_wrapper` options, which save compiling
# entry points that nothing calls.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CACHE_FOLDER = CacheFolder.of_this_version()


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and cache it on disk."""
    dispatcher: Any = _compiled(function, forceinline=False)
    dispatcher._cache = _KernelCache(function, _CACHE_FOLDER)  # Private: numba offers no choice of cache.
    return cast(Function, dispatcher)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return _compiled(function, no_cpython_wrapper=True)


def inline(function: Function) -> Function:
    """Compile a small helper into its callers."""
    return _compiled(function, no_cpython_wrapper=True, forceinline=True)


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


def _compiled(function: Function, **options: object) -> Function:
    dispatcher = numba.njit(pipeline_class=_Compiler, **_OPTIONS, **options)(function)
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


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A function's code. Left alone, numba would optimise it again for every level of its callers."""

    is_helper = False

    def _optimize_final_module(self) -> None:  # Private, as is all that it uses.
        self._finalized = True
        self._get_module_for_linking()  # This keeps a copy for the callers.
        for function in self._final_module.functions:
            if self.is_helper and not function.is_declaration:
                function.linkage = "available_externally"  # No machine code is made of it here.
            elif function.linkage.name == "linkonce_odr":
                function.linkage = "internal"  # It then loses the hundreds of arguments that it never reads.
        if not self.is_helper:
            super()._optimize_final_module()


class _Compiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.state.library = _Library(self.state.targetctx.codegen(), "kernel")
        self.state.library.is_helper = self.state.flags.no_cpython_wrapper
        self.state.library.enable_object_caching()


class _KernelCache(caching.NullCache):  # type: ignore[misc]
    """What a dispatcher asks before it compiles a function, and tells afterwards."""

    def __init__(self, function: Callable[..., Any], folder: CacheFolder) -> None:
        self._function, self._folder = function, folder

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba's own cache would first import the whole compiler: half a second, for nothing.
        content = self._folder.read(self._name(signature, context))
        if content is None:
            return None
        try:
            parts = pickle.loads(content)
        except Exception:  # Whole, but saved by an install with other libraries.
            return None
        return compiler.CompileResult._rebuild(context, *parts)  # Private, as is `_reduce`.

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # Those are addresses in this process.
            name = self._name(signature, result.target_context)
            self._folder.write(name, serialize.dumps(result._reduce()))

    def _name(self, signature: Any, context: Any) -> str:
        """A name for all that the code depends on, besides the sources that name the folder."""
        function, (arguments, _) = self._function, sigutils.normalize_signature(signature)
        key = (
            (function.__module__, function.__qualname__, function.__code__.co_code),
            serialize.dumps([cell.cell_contents for cell in function.__closure__ or ()]),
            [argument.name for argument in arguments],
            context.codegen().magic_tuple(),  # The processor.
            (sys.implementation.cache_tag, numba.__version__, llvmlite.__version__),
        )
        return f"{function.__name__}-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}"
