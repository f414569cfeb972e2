"""Has PDFs parsed in worker processes, so that one which crashes, hangs or swells ends nothing."""

import pickle
import subprocess
import time
from collections.abc import Generator, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from sitewalk.parse.pdf.parts import End, Part
from sitewalk.questions.pdfs import worker
from sitewalk.settings import MIB
from sitewalk.system.processes import start_module, usable_cores

SECONDS_A_PAGE = 20
SECONDS_A_DOCUMENT = 300
MOST_MEMORY = 1024 * MIB  # for parsing, beyond the file's own size

_MOST_WORKERS = 4
_TICK = 0.2  # seconds


class _Worker:
    """A process, and a thread that waits for it: Windows cannot wait on several pipes at once."""

    def __init__(self, finished: "SimpleQueue[_Worker]") -> None:
        self.key = ""
        self.parts: list[Part] = []
        self.has_ended = False
        self._finished = finished
        self._verdict: str | None = None
        self._seconds = self._silent_seconds = 0.0
        self._process = start_module(
            worker.__name__, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._listener: Thread | None = None

    def begin(self, key: str, chunks: Iterable[bytes]) -> None:
        self.key, self.parts = key, []
        self._seconds = self._silent_seconds = 0.0
        self._send(MOST_MEMORY)
        for chunk in filter(None, chunks):
            self._send(chunk)
        self._send(b"")
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def count_time(self, seconds: float) -> None:
        self._seconds += seconds
        self._silent_seconds += seconds
        if self._silent_seconds > SECONDS_A_PAGE:
            self._give_up(f"took more than {SECONDS_A_PAGE} seconds for one page")
        elif self._seconds > SECONDS_A_DOCUMENT:
            self._give_up(f"took more than {SECONDS_A_DOCUMENT} seconds")

    def close(self) -> None:
        assert self._process.stdin and self._process.stdout
        self._process.kill()
        with suppress(OSError):
            self._process.stdin.close()
        self._process.wait()
        if self._listener and self._listener.is_alive():
            self._listener.join()
        self._process.stdout.close()

    def _give_up(self, verdict: str) -> None:
        self._verdict, self.has_ended = verdict, True
        self.close()

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # it has died, which the listener will report
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()

    def _listen(self) -> None:
        assert self._process.stdout
        try:
            while not (self.parts and isinstance(self.parts[-1], End)):
                self.parts.append(pickle.load(self._process.stdout))
                self._silent_seconds = 0.0
        except (EOFError, pickle.UnpicklingError):
            self.has_ended = True
            self.parts.append(End(self._verdict or self._cause_of_death()))
        finally:
            self._finished.put(self)

    def _cause_of_death(self) -> str:
        if self._process.wait() == worker.OUT_OF_MEMORY:
            return f"needs more than {MOST_MEMORY // MIB:,} MiB of memory"
        return "crashed the PDF reader"


def parse_all(
    bodies: Iterable[tuple[str, Iterable[bytes]]],
) -> Generator[tuple[str, list[Part]], None, None]:
    """Each body's key and its parts, in any order. Closing it ends the workers."""
    most = min(usable_cores(), _MOST_WORKERS)
    finished = SimpleQueue[_Worker]()
    workers: list[_Worker] = []  # all are busy, but for the one that is about to begin
    try:
        for key, chunks in bodies:
            if len(workers) == most:
                free = _next_finished(workers, finished)
                yield free.key, free.parts
                if not free.has_ended:
                    free.begin(key, chunks)
                    continue
                free.close()
                workers.remove(free)
            workers.append(_Worker(finished))
            workers[-1].begin(key, chunks)
        while workers:
            free = _next_finished(workers, finished)
            free.close()
            workers.remove(free)
            yield free.key, free.parts
    finally:
        for each in workers:
            each.close()


def _next_finished(workers: list[_Worker], finished: SimpleQueue[_Worker]) -> _Worker:
    free = None
    while free is None:
        began = time.monotonic()
        with suppress(Empty):
            free = finished.get(timeout=_TICK)
        # Time in which the command was suspended is no fault of a PDF.
        waited = min(time.monotonic() - began, 2 * _TICK)
        for each in workers:
            each.count_time(waited)
    return free
