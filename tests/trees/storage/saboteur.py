"""Writers that run in processes of their own: python -m THIS_MODULE ACTION STORE [ARGUMENT]."""

import itertools
import os
import resource
import shutil
import signal
import sys
from pathlib import Path

from tests.trees.storage.samples import sample_tree
from treegen import files
from treegen.trees.storage import add_trees, writer


def signal_at_every_line(store, signal_name):
    """Add a tree to copy N of `store`, with a signal at the writer's Nth line, until none is left."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    import filelock  # noqa: F401 - slow to load, so once here and not in each child

    for moment in itertools.count():
        folder = store.parent / f"moment-{moment:03}"
        folder.mkdir()
        copy = shutil.copyfile(store, folder / store.name)
        if os.fork() == 0:
            try:
                sys.settrace(_tracer(moment, signal.Signals[signal_name]))
                add_trees(copy, [sample_tree("new")])
            except KeyboardInterrupt:
                os._exit(130)
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.wait()[1])
        print(status, flush=True)
        if status in (0, 1):
            return


def _tracer(moment, number):
    lines = itertools.count()

    def trace(frame, event, _):
        if frame.f_code.co_filename not in (files.__file__, writer.__file__):
            return None
        if event == "line" and next(lines) == moment:
            signal.raise_signal(number)
        return trace

    return trace


def die_half_way(store):
    """Have the kernel kill this process in the middle of its write."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    add_trees(store, [sample_tree("new")])


def add_many(store, prefix):
    print("ready", flush=True)
    sys.stdin.read()
    for number in range(5):
        add_trees(store, [sample_tree(f"{prefix}{number}")])


if __name__ == "__main__":
    action, path, *arguments = sys.argv[1:]
    globals()[action](Path(path), *arguments)
