"""Keeps a slow reader of standard output, such as a pager, from holding the crawl file open.

A question locks the file against a crawl while it reads. So its output goes to a temporary file
at full speed, and a thread passes that on as fast as the pipe will take it.
"""

import errno
import io
import os
import stat
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

from sitewalk.system.console import is_same_pipe

_CHUNK = 64 * 1024
_IN_MEMORY = 1024 * 1024
_WAIT_AFTER_INTERRUPT = 0.5  # seconds for what is unsent after Ctrl-C
_LARGEST = 1024**3  # past this the question waits, so that an endless query cannot fill the disk


@contextmanager
def spooled_output() -> Iterator[None]:
    if not _is_pipe(sys.stdout):
        yield
        return
    spool = _Spool(sys.stdout.fileno())
    stream = io.TextIOWrapper(io.BufferedWriter(spool), "utf-8", "replace", newline="\n")
    with ExitStack() as stack:
        # After `2>&1`, messages must keep their place.
        if _is_pipe(sys.stderr) and is_same_pipe(sys.stdout, sys.stderr):
            stack.enter_context(redirect_stderr(stream))
        stack.enter_context(redirect_stdout(stream))
        timeout = None
        try:
            yield
        except KeyboardInterrupt:
            timeout = _WAIT_AFTER_INTERRUPT
            raise
        finally:
            try:
                with suppress(BrokenPipeError):
                    stream.flush()
                spool.wait_until_sent(timeout)
            finally:
                spool.abandon()


def _is_pipe(stream: TextIO) -> bool:
    with suppress(OSError):  # a caller may have put something else in its place
        return stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
    return False


class _Spool(io.RawIOBase):
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 (`abandon` closes it)
        self._written = self._sent = 0
        self._is_abandoned = False
        self._error: OSError | None = None
        self._change = threading.Condition()
        threading.Thread(target=self._keep_sending, daemon=True).start()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:
        """If the pipe has closed, that is raised once, and then all is dropped."""
        if self._written > _LARGEST:
            self.wait_until_sent()
        with self._change:
            if error := self._error:
                self._error = None
                raise error
            if not self._is_abandoned:
                if self._sent == self._written:
                    self._written = self._sent = 0
                self._file.seek(self._written)
                self._written += self._file.write(data)
                self._change.notify_all()
        return len(data)

    def wait_until_sent(self, timeout: float | None = None) -> None:
        with self._change:
            self._change.wait_for(
                lambda: self._is_abandoned or self._sent == self._written, timeout
            )

    def abandon(self, error: OSError | None = None) -> None:
        with self._change:
            self._is_abandoned, self._error = True, error
            self._file.close()
            self._change.notify_all()

    def _keep_sending(self) -> None:
        try:
            while chunk := self._next_chunk():
                sent = os.write(self._descriptor, chunk)
                with self._change:
                    self._sent += sent
                    self._change.notify_all()
        except OSError as error:
            is_closed = sys.platform == "win32" and error.errno == errno.EINVAL
            self.abandon(BrokenPipeError() if is_closed else error)

    def _next_chunk(self) -> bytes:
        with self._change:
            self._change.wait_for(lambda: self._is_abandoned or self._sent < self._written)
            if self._is_abandoned:
                return b""
            self._file.seek(self._sent)
            return self._file.read(min(_CHUNK, self._written - self._sent))
