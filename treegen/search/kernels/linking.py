"""Compile each function once, and save it with the code that it calls.

Left alone, numba makes machine code for every helper, though only its callers' copies ever run. And it copies
a callee into each caller, to optimise and translate it again, at every level of calls. Here a small function
is only copied, so that LLVM can inline it, and a large one is only called, by its symbol.

All that this file uses of numba is private. tests/search/test_jit.py has a test for each use.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any
from weakref import WeakKeyDictionary

import llvmlite
import numba
from numba.core import caching, codegen, compiler, registry, serialize, sigutils

from treegen.search.kernels.cache import CacheFolder

_MOST_INSTRUCTIONS_TO_COPY = 1000
"""Inlining up to this size pays, since a call passes a hundred fields of a board and its scratch."""


@dataclass(frozen=True)
class _MachineCode:
    """A large function. numba saves a library's `_reload_init` with it, and calls each before loading it."""

    symbol: str
    saved_library: Any = field(compare=False)
    callees: tuple[Callable[[], None], ...] = field(compare=False)

    def __call__(self) -> None:
        target = registry.cpu_target.target_context.codegen()
        if not target._engine.is_symbol_defined(self.symbol):
            for load in self.callees:
                load()
            target.unserialize_library(self.saved_library)


_called_by_symbol: WeakKeyDictionary[Any, _MachineCode] = WeakKeyDictionary()


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    """The code of one function."""

    def __init__(self, target: Any, name: str, flags: Any, always_copied: bool) -> None:
        super().__init__(target, name)
        self.enable_object_caching()
        self._flags, self._always_copied = flags, always_copied
        self._symbol = ""
        self._saved: Any = None

    def add_llvm_module(self, module: Any) -> None:
        # The function itself comes first, and its entry point for Python after it.
        self._symbol = self._symbol or next(each.name for each in _defined(module))
        super().add_llvm_module(module)

    def add_linking_library(self, library: Any) -> None:
        if library in _called_by_symbol:
            self._reload_init.add(_called_by_symbol[library])
        else:
            super().add_linking_library(library)

    def serialize_using_object_code(self) -> Any:
        self._saved = self._saved or super().serialize_using_object_code()
        return self._saved

    def _finalize_final_module(self) -> None:
        blocks = self.get_function(self._symbol).blocks
        instructions = (instruction for block in blocks for instruction in block.instructions)
        large = not self._always_copied and any(islice(instructions, _MOST_INSTRUCTIONS_TO_COPY, None))
        if self._flags.no_cpython_wrapper and not large:
            self._shared_module = self._final_module.clone()
            for function in _defined(self._shared_module):
                function.linkage = "linkonce_odr"  # Callers drop the copies that they have inlined.
            for function in _defined(self._final_module):
                function.linkage = "available_externally"  # LLVM makes no machine code for these.
        super()._finalize_final_module()
        if large and not self.has_dynamic_globals:  # A copy tells its callers that they cannot be saved.
            saved = self.serialize_using_object_code()
            _called_by_symbol[self] = _MachineCode(self._symbol, saved, tuple(self._reload_init))

    def _verify_declare_only_symbols(self) -> None:
        """numba's check refuses any call by symbol. With no check, LLVM would abort on a missing one."""
        for function in self._final_module.functions:
            if function.is_declaration and function.name.startswith("_ZN5numba"):
                assert self._codegen._engine.is_symbol_defined(function.name), function.name


def _defined(module: Any) -> list[Any]:
    return [function for function in module.functions if not function.is_declaration]


class Pipeline(compiler.Compiler):  # type: ignore[misc]
    """numba's compiler, with our kind of library."""

    always_copied = False

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        state = self.state
        state.library = _Library(
            state.targetctx.codegen(), function.__qualname__, state.flags, self.always_copied
        )
        return super().compile_extra(function)


class InlinePipeline(Pipeline):
    """For `jit.inline`. `forceinline` cannot tell: numba hands it down to every callee, however large."""

    always_copied = True


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """What a dispatcher asks before it compiles a function, and tells afterwards."""

    def __init__(self, function: Callable[..., Any], folder: CacheFolder) -> None:
        self._function, self._folder = function, folder

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba's own cache would first import the whole compiler: half a second, for nothing.
        content = self._folder.read(self._name(signature, context))
        if content is None:
            return None
        try:
            parts, machine_code = pickle.loads(content)
        except Exception:  # Whole, but saved by an install with other libraries.
            return None
        result = compiler.CompileResult._rebuild(context, *parts)
        result.library._reload_init.update(result.reload_init)  # For callers that are yet to be compiled.
        if machine_code:
            _called_by_symbol[result.library] = machine_code
        return result

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # Those are addresses in this process.
            content = serialize.dumps((result._reduce(), _called_by_symbol.get(result.library)))
            self._folder.write(self._name(signature, result.target_context), content)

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
