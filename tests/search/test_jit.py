"""A test for each private part of numba in `jit.py`. Run them before raising its version."""

import os
import subprocess
import sys
from contextlib import contextmanager

import numba
import numpy as np
import pytest

from treegen.search.kernels import jit, lanes
from treegen.search.kernels.cache import CacheFolder


@contextmanager
def relying_on(part):
    try:
        yield
    except Exception as error:
        pytest.fail(f"treegen relies on {part}, which numba {numba.__version__} has changed: {error!r}")


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "_CACHE_FOLDER", CacheFolder(tmp_path, b""))
    return tmp_path


def same(array):
    return array


def successor(number):
    return number + 1


def test_kernels_count_no_references():
    signature = (numba.int64[::1],)
    with relying_on("the option `_nrt` to turn off reference counts"):
        counted, uncounted = numba.njit(same), jit.kernel(same)
        for function in (counted, uncounted):
            function.compile(signature)
        assert "NRT_incref" in counted.inspect_llvm(signature)
        assert "NRT_incref" not in uncounted.inspect_llvm(signature)


def test_helpers_have_no_entry_points():
    with relying_on("the options `no_cpython_wrapper` and `no_cfunc_wrapper` to leave out entry points"):
        helper = jit.helper(successor)
        helper.compile((numba.int64,))
        code = helper.inspect_llvm((numba.int64,))
        assert "cpython" not in code
        assert "cfunc" not in code


def test_a_helper_becomes_machine_code_only_inside_a_kernel():
    helper = jit.helper(successor)
    with relying_on("a library's `_optimize_final_module` to come between linking and machine code"):
        assert jit.kernel(lambda number: helper(number))(1) == 2
        assert "available_externally" in helper.inspect_llvm((numba.int64,))


def test_kernels_are_cached_in_our_folder_by_signature_and_closure(cache_folder):
    def adding(step):
        return jit.kernel(lambda number: number + step)

    with relying_on("a dispatcher's `_cache` to load and save its code"):
        for hits in (0, 2):
            one, two = adding(1), adding(2)
            assert (one(1), one(0.5), two(1)) == (2, 1.5, 3)
            assert len(one.stats.cache_hits) == hits
        assert len(list(cache_folder.glob("*/*.nbc"))) == 3


def test_a_cached_kernel_loads_without_the_compiler(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys\n"
        "from treegen.search.kernels.jit import kernel\n"
        "@kernel\n"
        "def successor(number):\n"
        "    return number + 1\n"
        "print(successor(1), len(successor.stats.cache_hits), 'numba.np.linalg' in sys.modules)\n"
    )
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    with relying_on("`CompileResult._rebuild` to load machine code without importing the compiler"):
        for expected in ("2 0 True", "2 1 False"):
            run = subprocess.run([sys.executable, script], env=environment, capture_output=True, text=True)
            assert run.stdout.strip() == expected, run.stderr


CHAIN = """
import sys
from treegen.search.kernels import jit
@jit.helper
def bottom(number):
    return number + 1
@jit.kernel
def low(number):
    return 2 * bottom(number)
@jit.inline
def between(number):
    return low(number) + 3
@jit.kernel
def high(number):
    return 5 * between(number)
kernels = [globals()[name] for name in sys.argv[1:]]
print(*(each(1) for each in kernels), "compiled:", sum(len(each.stats.cache_misses) for each in (low, high)))
"""


@pytest.fixture
def chain(tmp_path):
    """Calls kernels of CHAIN in a new process."""

    def call(*names, prelude=""):
        command = [sys.executable, "-c", prelude + CHAIN, *names]
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
        run = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert (run.returncode, run.stderr) == (0, "")
        return run.stdout.strip()

    return call


def test_a_damaged_file_costs_one_compile_whether_of_caller_or_callee(chain, tmp_path):
    with relying_on("a saved kernel to hold all that it calls"):
        assert chain("high") == "35 compiled: 2"
        (low,), (high,) = tmp_path.glob("*/low-*"), tmp_path.glob("*/high-*")
        high.write_bytes(high.read_bytes()[:1000])
        assert chain("high") == "35 compiled: 1"
        low.write_bytes(low.read_bytes().replace(b"ELF", b"elf") + b"!")
        assert chain("high", "low") == "35 4 compiled: 1"
        assert chain("high", "low", "high") == "35 4 35 compiled: 0"


def test_a_full_disk_costs_a_compile_and_leaves_no_litter(chain, tmp_path):
    pytest.importorskip("resource")
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    assert chain("high", prelude=f"import sys; sys.dont_write_bytecode = True; {full}") == "35 compiled: 2"
    assert not list(tmp_path.glob("kernels-*/*"))


def test_a_helper_is_compiled_once_for_all_constants_and_integer_types():
    with relying_on("`get_call_template` to choose the types of a call between kernels"):
        helper = jit.helper(successor)

        @numba.njit
        def caller(small):
            return helper(1) + helper(2) + helper(small)

        assert caller(np.uint8(3)) == 9
        assert helper.signatures == [(numba.int64,)]


def test_intrinsics_find_an_arrays_entries():
    def is_set(flag):
        return lanes.is_set(flag)

    with relying_on("`context.make_array` to find an array's entries"):
        kernel, flags = jit.kernel(is_set), np.array([0, 1], np.uint8)
        assert (kernel(flags[:1]), kernel(flags[1:])) == (False, True)
