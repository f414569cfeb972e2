"""Ctrl-C during a crawl is counted, not raised, so that it never lands inside a transaction."""

import signal
import threading
from typing import Self


class Interrupts:
    count = 0

    def __enter__(self) -> Self:
        # Only the main thread can set a handler, and a program's own handler is left alone.
        self._installed = (
            threading.current_thread() is threading.main_thread()
            and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )
        if self._installed:
            signal.signal(signal.SIGINT, self._on_interrupt)
        return self

    def __exit__(self, *_: object) -> None:
        if self._installed:
            signal.signal(signal.SIGINT, signal.default_int_handler)

    def _on_interrupt(self, *_: object) -> None:
        self.count += 1
