"""How we start helper processes.

They are fresh interpreters, as under multiprocessing's `spawn`. Unlike those, they never import
the user's main script, which therefore needs no `if __name__ == "__main__"`.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sitewalk.system.signals import interrupts_held

_WIDE_PIPE = 1024 * 1024  # so that neither end waits while the other starts, or is busy


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_module(module: str, **options: Any) -> "subprocess.Popen[bytes]":
    """Run one of our modules, finding imports where this process does. It reads standard input."""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    program = sys.executable
    if sys.platform == "win32" and sys.prefix != sys.base_prefix:
        # A virtual environment's python.exe only launches the real one. We need that one's id,
        # to hand it a socket and to end it, so we do the launcher's work, as multiprocessing does.
        environment["__PYVENV_LAUNCHER__"] = program
        program = sys._base_executable  # type: ignore[attr-defined]
    command = [program, "-P", "-m", module]
    # Ctrl-C while it still imports would print a traceback, so it starts deaf to that.
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    options |= {"stdin": subprocess.PIPE, "env": environment}
    with interrupts_held():
        try:
            return subprocess.Popen(command, pipesize=_WIDE_PIPE, **options)
        except PermissionError:  # the system allows none so wide
            return subprocess.Popen(command, **options)


@contextmanager
def rare_collections() -> Iterator[None]:
    """Each page makes thousands of objects and no cycle, so most garbage collections are wasted."""
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
