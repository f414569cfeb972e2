"""Running the real command, and reading what it wrote with nothing but SQLite."""

import csv
import io
import json
import os
import sqlite3
import subprocess
import sys
import sysconfig
import time
from contextlib import closing, suppress
from pathlib import Path

from tests.support.systems import IS_WINDOWS, open_terminal

TIMES = ("fetched_at", "seconds")  # the columns of `pages` that differ in every crawl


class Result:
    def __init__(self, process):
        self.status = process.returncode
        self.out, self.err = process.stdout.decode(), process.stderr.decode()
        assert "Traceback" not in self.err and "Unexpected" not in self.err, self.err

    @property
    def rows(self):
        return list(csv.DictReader(io.StringIO(self.out, newline="")))

    @property
    def untimed_rows(self):
        return [{name: row[name] for name in row if name not in TIMES} for row in self.rows]

    @property
    def json(self):
        return json.loads(self.out)

    def refused(self, *words):
        """Whether it ended with status 2 and a short message that holds these words."""
        assert self.status == 2 and len(self.err.splitlines()) <= 3, (self.status, self.err)
        assert all(word in self.err for word in words), self.err
        return True


def command(*arguments, program="sitewalk"):
    path = Path(sysconfig.get_path("scripts"), f"{program}.exe" if IS_WINDOWS else program)
    return [sys.executable if program == "python" else str(path), *map(str, arguments)]


def run(*arguments, program="sitewalk", **options):
    return Result(
        subprocess.run(command(*arguments, program=program), capture_output=True, **options)
    )


def query(file, sql):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(sql).fetchall()


def contents(file):
    """All that two crawls of one site must agree on, which leaves out the times."""
    columns = query(file, "SELECT name FROM pragma_table_info('pages')")
    kept = ", ".join(name for (name,) in columns if name not in TIMES)
    pages = query(file, f"SELECT {kept} FROM pages ORDER BY 1")
    return pages, query(file, "SELECT * FROM links ORDER BY 1, 2, 3")


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def on_terminal(*arguments):
    ours, theirs = open_terminal()
    environment = {**os.environ, "COLUMNS": "120", "TERM": "xterm", "NO_COLOR": ""}
    with (
        subprocess.Popen(command(*arguments), stdout=theirs, stderr=theirs, env=environment),
        os.fdopen(ours, "rb", 0) as screen,
    ):
        os.close(theirs)
        output = b""
        with suppress(OSError):
            while chunk := screen.read(4096):
                output += chunk
    return output.decode()
