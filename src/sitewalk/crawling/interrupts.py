"""Ctrl-C during a crawl is counted, not raised, so that it never lands inside a transaction."""

from collections.abc import Iterator
from contextlib import contextmanager

from sitewalk.system.signals import on_stop


class Interrupts:
    count = 0

    @contextmanager
    def counting(self) -> Iterator[None]:
        with on_stop(self._on_interrupt):
            yield

    def _on_interrupt(self, *_: object) -> None:
        self.count += 1
