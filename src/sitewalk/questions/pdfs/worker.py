"""The process that parses PDFs, one after another.

Standard input brings, pickled, the memory that a PDF may take, its chunks, and an empty one.
Standard output takes the document's parts. When the input ends, so does the process, at once.
"""

import os
import pickle
import sys
import time
from queue import SimpleQueue
from threading import Thread

from sitewalk.system.memory import memory_in_use
from sitewalk.system.signals import leave_stopping_to_parent

OUT_OF_MEMORY = 77  # its exit status
_LOOK_EVERY = 0.02  # seconds


class _MemoryGuard:
    """It runs while PDFium does, since ctypes lets go of the interpreter's lock."""

    def __init__(self) -> None:
        self.ceiling = sys.maxsize

    def watch(self) -> None:
        while memory_in_use() <= self.ceiling:
            time.sleep(_LOOK_EVERY)
        os._exit(OUT_OF_MEMORY)


def _receive(jobs: SimpleQueue[tuple[bytearray, int]]) -> None:
    try:
        while True:
            allowance = pickle.load(sys.stdin.buffer)
            body = bytearray()
            while chunk := pickle.load(sys.stdin.buffer):
                body += chunk
            jobs.put((body, allowance + len(body)))
    finally:
        os._exit(0)


def _work() -> None:
    leave_stopping_to_parent()
    from sitewalk.parse.pdf.document import read_pdf

    jobs, guard = SimpleQueue[tuple[bytearray, int]](), _MemoryGuard()
    Thread(target=_receive, args=(jobs,), daemon=True).start()
    Thread(target=guard.watch, daemon=True).start()
    while True:
        body, allowance = jobs.get()
        guard.ceiling = memory_in_use() + allowance
        for part in read_pdf(body):
            pickle.dump(part, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        guard.ceiling = sys.maxsize


if __name__ == "__main__":
    try:
        _work()
    finally:
        os._exit(1)  # an orderly end would wait for the thread that reads
