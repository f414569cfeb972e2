"""How a command tells of notices and errors, and which status it exits with."""

import io
import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from sitewalk.errors import SitewalkError, os_message
from sitewalk.system.console import enable_escapes
from sitewalk.system.signals import on_stop
from sitewalk.text import harmless


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        clear = "\x1b[K" if sys.stderr.isatty() else ""  # a progress line may be standing there
        say(clear + harmless(record.getMessage()))


def say(text: str, end: str = "\n") -> None:
    """Print on standard error. If the terminal has closed, the crawl must still end in order."""
    with suppress(OSError):
        print(text, end=end, file=sys.stderr, flush=True)


def discard_output() -> None:
    """After a closed pipe, or Python's last flush would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def guarded(program: str, job: Callable[[], int | None], *, failure: int) -> int:
    """Run a command's job. Whatever goes wrong, the user gets a message and no traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
            enable_escapes(stream)
    log, notices = logging.getLogger("sitewalk"), _Notices()
    log.addHandler(notices)
    try:
        with on_stop(signal.default_int_handler):
            status = job()
            sys.stdout.flush()
        return status or 0
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        discard_output()
        return 0
    except SitewalkError as error:
        message = str(error)
    except OSError as error:
        message = os_message(error)
    except Exception as error:
        if os.environ.get("SITEWALK_DEBUG"):
            raise
        message = f"Unexpected {error!r}. Please report it; SITEWALK_DEBUG=1 shows where it arose."
    finally:
        log.removeHandler(notices)
    for line in f"{program}: {message}".split("\n"):
        say(harmless(line))
    return failure
