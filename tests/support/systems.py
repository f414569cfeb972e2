"""What a test may need of the operating system. Where that is lacking, it is skipped with the reason."""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

IS_WINDOWS = sys.platform == "win32"
IS_WINE = IS_WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")

# For `Popen`, so that `interrupt` reaches the command and its workers, and not the tests.
OWN_GROUP = (
    {"creationflags": subprocess.CREATE_NO_WINDOW} if IS_WINDOWS else {"start_new_session": True}
)

# Windows sends Ctrl-C only to the sender's own console, so a helper joins the command's.
_PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
if kernel.AttachConsole(int(sys.argv[1])):
    kernel.SetConsoleCtrlHandler(None, True)
    kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def windows_lacks(thing):
    """Call it in a test."""
    if IS_WINDOWS:
        pytest.skip(f"Windows has no {thing}")


def wine_lacks(thing):
    """Call it in a test, which Windows itself then runs."""
    if IS_WINE:
        pytest.skip(f"Wine has no {thing}")


def interrupt(process):
    """Ctrl-C, for a process that was started with `OWN_GROUP`."""
    if IS_WINDOWS:
        subprocess.run([sys.executable, "-Sc", _PRESS_CTRL_C, str(process.pid)], check=True)
    else:
        os.killpg(process.pid, signal.SIGINT)


def open_terminal():
    windows_lacks("pseudo-terminal in Python's standard library")
    return os.openpty()


def resource_limits():
    windows_lacks("limits on a process's resources")
    import resource

    return resource


def limited(**limits):
    """Options for `run`, as in `limited(NOFILE=64)`."""
    resource = resource_limits()

    def set_limits():
        for name, most in limits.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))

    return {"preexec_fn": set_limits}


def as_user():
    """Options for `run`, with which even root has to heed a folder's mode."""
    windows_lacks("modes that close a folder")
    if os.geteuid() != 0:
        return {}
    drop_capability, override_modes = 24, 1  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE
    return {"preexec_fn": lambda: ctypes.CDLL(None).prctl(drop_capability, override_modes, 0, 0, 0)}


def symlink(link, target):
    with suppress(OSError):
        Path(link).symlink_to(target)
    if not Path(link).is_symlink():
        assert IS_WINDOWS
        pytest.skip("this account may not make symbolic links, and Wine makes none")
