"""Runs an example in this process, and gives what a person would see on a terminal."""

import io
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout

from sitewalk.classic import keywordhunter, webcrawler
from sitewalk.cli.main import main

_PROGRAMS = {"sitewalk": main, "webcrawler": webcrawler.main, "keywordhunter": keywordhunter.main}


class _Terminal(io.StringIO):
    def isatty(self):
        return True


def run_command(line):
    """Its exit status, and standard output and error as one text."""
    program, *arguments = shlex.split(line.removeprefix("python -m "))
    terminal = _Terminal()
    with redirect_stdout(terminal), redirect_stderr(terminal):
        status = _PROGRAMS[program](arguments) or 0
    return status, visible(terminal.getvalue())


def run_python(code):
    with redirect_stdout(io.StringIO()) as printed:
        exec(code, {})
    return 0, printed.getvalue()


def visible(output):
    """Without colours, and without the progress lines that were written over."""
    plain = re.sub(r"\x1b\[[0-9;]*[mK]", "", output).replace("\r\n", "\n")
    return "\n".join(line.rpartition("\r")[2] for line in plain.split("\n"))
