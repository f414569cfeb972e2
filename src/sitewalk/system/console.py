"""Where a Windows console and its shells differ from a Unix terminal."""

import glob
import re
import shlex
import sys
from typing import TextIO

_PLAIN = re.compile(r"[\w./\\:=-]+")
_OBEYS_ESCAPES = 0x4  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


def as_typed(*words: str) -> str:
    """A command line that the user can paste into this system's shell."""
    if sys.platform == "win32":  # cmd.exe knows no single quotes
        return " ".join(word if _PLAIN.fullmatch(word) else f'"{word}"' for word in words)
    return shlex.join(words)


def with_files_for_wildcards(words: list[str]) -> list[str]:
    """Windows's shells leave `*.warc.gz` to the program."""
    expanded: list[str] = []
    for word in words:
        is_pattern = sys.platform == "win32" and "*" in word and "://" not in word
        matches = sorted(glob.glob(word)) if is_pattern else []  # noqa: PTH207 (it may be absolute)
        expanded += matches or [word]
    return expanded


if sys.platform == "win32":
    import ctypes
    import msvcrt
    from contextlib import suppress

    def can_prompt() -> bool:
        """`isatty` is true of NUL too, where a prompt would wait for ever."""
        return sys.stdin is not None and _console_mode(sys.stdin) is not None

    def enable_escapes(stream: TextIO) -> None:
        """Or the console of cmd.exe shows the progress line's escape sequences as text."""
        if (mode := _console_mode(stream)) is not None:
            ctypes.windll.kernel32.SetConsoleMode(_handle(stream), mode | _OBEYS_ESCAPES)

    def is_same_pipe(one: TextIO, other: TextIO) -> bool:
        """To `fstat`, all pipes look the same."""
        return bool(ctypes.windll.kernelbase.CompareObjectHandles(_handle(one), _handle(other)))

    def _console_mode(stream: TextIO) -> int | None:
        mode = ctypes.c_ulong()
        with suppress(OSError):  # a caller may have put something else in the stream's place
            if ctypes.windll.kernel32.GetConsoleMode(_handle(stream), ctypes.byref(mode)):
                return mode.value
        return None

    def _handle(stream: TextIO) -> ctypes.c_void_p:
        return ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))

else:
    import os

    def can_prompt() -> bool:
        return sys.stdin is not None and sys.stdin.isatty()

    def enable_escapes(stream: TextIO) -> None:
        """A Unix terminal always obeys them."""

    def is_same_pipe(one: TextIO, other: TextIO) -> bool:
        return os.path.sameopenfile(one.fileno(), other.fileno())
