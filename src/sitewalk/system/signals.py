"""Ctrl-C, `kill` and a closed terminal all ask us to stop, and are handled alike."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # the last is Windows's Ctrl-Break
STOP_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


@contextmanager
def on_stop(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    """A program's own handler is left alone, and so is a signal that it ignores, as under nohup."""
    replaced = {}
    if threading.current_thread() is threading.main_thread():  # no other may set a handler
        for number in STOP_SIGNALS:
            if signal.getsignal(number) in (signal.SIG_DFL, signal.default_int_handler):
                replaced[number] = signal.signal(number, handler)
    try:
        yield
    finally:
        for number, earlier in replaced.items():
            signal.signal(number, earlier)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """We get a Ctrl-C afterwards. A process that is started meanwhile never does."""
    if sys.platform == "win32":  # it has no signal masks
        yield
    else:
        earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def leave_stopping_to_parent() -> None:
    """For a helper process, which may get the signals that are meant for the whole command."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
