"""One crawl file, read and written by several programs and from several places."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

import sitewalk
from tests.support.running import command, run, wait_until
from tests.support.server import Held, Reply, page
from tests.support.systems import OWN_GROUP, as_user, interrupt, windows_lacks

QUESTIONS = [
    *("pages", "links", "why /a", "find otter", "search otter", "rank", "check", "tables"),
    *("extract t=title", "report -o r.html", "export --to dot -o g.dot", "diff shelf/a.db"),
]


@pytest.fixture
def server(serve):
    elsewhere = (f"https://elsewhere.test/{n}/{'x' * 200}" for n in range(8000))
    return serve({"/": page("/a", *elsewhere), "/a": Reply("An otter")})


def read_with_sqlite(file):
    code = f"import sqlite3; print(sqlite3.connect({file!r}).execute('SELECT 1 FROM pages'))"
    return subprocess.run(command("-c", code, program="python"), **as_user()).returncode


@pytest.mark.parametrize("in_wal_mode", [False, True])
def test_every_question_works_in_a_read_only_folder(serve, in_wal_mode):
    Path("shelf").mkdir()
    sitewalk.crawl(serve({"/": page("/a"), "/a": "An otter"}).url, "shelf/a.db").close()
    if in_wal_mode:  # as another program may leave it
        with closing(sqlite3.connect("shelf/a.db")) as database:
            database.execute("PRAGMA journal_mode = WAL")
    Path("shelf").chmod(0o555)
    for name, *rest in map(str.split, QUESTIONS[3:6] if in_wal_mode else QUESTIONS):
        result = run(name, "shelf/a.db", *rest, **as_user())
        assert result.status == 0, (name, result.err)


def test_a_reader_that_outlasts_the_crawl_leaves_a_file_that_sqlite_can_read_anywhere(server):
    Path("shelf").mkdir()
    server.routes["/a"] = slow = Held("An otter")
    with subprocess.Popen(command("crawl", server.url, "-o", "shelf/a.db")) as crawl:
        wait_until(lambda: "/a" in server.targets)
        with sitewalk.open("shelf/a.db") as site:
            was_finished = site.finished
            slow.release()
            assert not was_finished and crawl.wait() == 0
    Path("shelf").chmod(0o555)
    assert os.listdir("shelf") == ["a.db"] and read_with_sqlite("shelf/a.db") == 0  # noqa: PTH208


@pytest.mark.parametrize(
    "question",
    [
        ["pages", "a.db"],
        ["links", "a.db", "--limit", 7000],
        ["sql", "a.db", "SELECT * FROM links"],
        ["export", "a.db", "--to", "warc", "-o", "/dev/stdout"],
    ],
)
def test_a_pager_left_open_does_not_hold_up_the_crawl(server, question):
    if "/dev/stdout" in question:
        windows_lacks("/dev/stdout")
    run("crawl", server.url, "--depth", 0, "-o", "a.db")
    whole = len(run(*question).out)
    with subprocess.Popen(command(*question), stdout=subprocess.PIPE, bufsize=0) as asker:
        first = asker.stdout.read(1)
        assert run("crawl", server.url, "--depth", 1, "-o", "a.db").status == 0
        assert "/a" in server.targets and asker.poll() is None
        assert len(first + asker.stdout.read()) == whole


def test_messages_in_the_same_pipe_come_after_the_records(serve):
    server = serve({"/": page(*range(900))})
    output = subprocess.run(
        command("check", server.url), stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    assert output.stdout.splitlines()[-1] == b"900 errors, 0 warnings."


def test_the_last_message_reaches_the_pipe_after_a_signal(server):
    server.routes["/a"] = slow = Held(Reply("An otter", wait=0.3))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command("crawl", server.url), **pipes, **OWN_GROUP) as crawl:
        wait_until(lambda: "/a" in server.targets)
        interrupt(crawl)
        slow.release()
        assert b"Stopped." in crawl.stdout.read()
