"""A test for each private part of numba that `jit.py` uses. Run them before raising numba's version."""

import os
import subprocess
import sys
from contextlib import contextmanager

import numba
import numpy as np
import pytest

from treegen.search.kernels import jit, lanes


@contextmanager
def relying_on(part):
    try:
        yield
    except Exception as error:
        pytest.fail(f"jit.py relies on {part}, which numba {numba.__version__} has changed: {error!r}")


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "_CACHE_FOLDER", str(tmp_path))
    return tmp_path


def same(array):
    return array


def successor(number):
    return number + 1


def test_kernels_count_no_references():
    signature = (numba.int64[::1],)
    with relying_on("the option `_nrt` to turn off reference counts"):
        counted, uncounted = numba.njit(same), jit.helper(same)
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


def test_kernels_are_cached_in_our_folder_and_others_keep_theirs(cache_folder, monkeypatch):
    with relying_on("`config.CACHE_DIR` being read once, as a function is decorated"):
        monkeypatch.setattr(numba.config, "CACHE_DIR", theirs := str(cache_folder / "theirs"))
        assert jit.kernel(successor)(1) == 2
        assert theirs == numba.config.CACHE_DIR
        assert list(cache_folder.glob("*/*successor*.nbc"))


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
    with relying_on("`_cache._load_overload` to load machine code without importing the compiler"):
        for expected in ("2 0 True", "2 1 False"):
            run = subprocess.run([sys.executable, script], env=environment, capture_output=True, text=True)
            assert run.stdout.strip() == expected, run.stderr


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
