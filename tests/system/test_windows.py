"""What Windows does in its own way. Most of it holds on every system, and is tested there too."""

import os
import subprocess
from pathlib import Path

import pytest

import sitewalk
from tests.support.running import command, query, run
from tests.support.server import page
from tests.support.systems import IS_WINDOWS

only_on_windows = pytest.mark.skipif(not IS_WINDOWS, reason="only Windows behaves so")


@pytest.fixture
def server(serve):
    server = serve({"/": page(*range(3), title="Ünï 東京"), "*": ""})
    sitewalk.crawl(server.url, "a.db").close()
    server.log.clear()
    return server


def test_output_and_messages_are_utf_8_whatever_the_code_page(server):
    environment = {**os.environ, "PYTHONIOENCODING": "cp437"}
    listed = run("sql", "a.db", "SELECT title FROM pages WHERE depth = 0", env=environment)
    assert listed.out.splitlines() == ["title", "Ünï 東京"] and "\r\r" not in listed.out
    assert run("pages", "東京.db", env=environment).refused("東京.db")


def test_a_path_with_spaces_and_signs(server):
    file = Path("Zoë's 100% #1 東京", "a b.db").absolute()
    file.parent.mkdir()
    assert run("crawl", server.url, "-o", file, "--workers", 2).status == 0
    assert query(file, "SELECT count(*) FROM pages WHERE status = 200") == [(4,)]
    assert len(run("pages", file).rows) == 4


def test_a_reader_that_leaves_early_ends_the_command_quietly(server):
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command("sql", "a.db", endless), **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@only_on_windows
def test_a_file_that_is_open_elsewhere_is_named_and_kept(server):
    import _winapi

    Path("out.csv").write_text("old")
    with Path("out.csv").open():
        assert run("pages", "a.db", "-o", "out.csv").refused("out.csv", "has it open")
    others_may_read = 1  # FILE_SHARE_READ, as Excel opens it
    handle = _winapi.CreateFile(
        "out.csv", _winapi.GENERIC_WRITE, others_may_read, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    assert run("pages", server.url, "-o", "out.csv").refused("out.csv", "has it open")
    _winapi.CloseHandle(handle)
    assert server.log == [] and Path("out.csv").read_text() == "old"
    assert sorted(each.name for each in Path().iterdir()) == ["a.db", "out.csv"]


@only_on_windows
def test_a_wildcard_names_files():
    for name in ("one", "two"):
        Path(f"{name}.html").write_text(f"<h1>{name}</h1>")
    rows = run("extract", "*.html", "name=h1", "all=body *").rows
    assert [(row["name"], row["all"]) for row in rows] == [("one", "one"), ("two", "two")]


@only_on_windows
def test_a_command_to_paste_has_no_single_quotes(server):
    assert 'sitewalk check "my site.db"' in run("crawl", server.url, "-o", "my site.db").err
