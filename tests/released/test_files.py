"""A crawl file that a release wrote opens whole, and its crawl goes on."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

import sitewalk
from tests.released.kept_site import OPTIONS, ROUTES, START
from tests.support.running import contents, query, run
from tests.support.systems import windows_lacks

# It dies before every fourth statement in turn, with each changed page spilled to the disk.
KILLED_MIGRATION = """
import itertools, os, sqlite3, sys
from sitewalk.store.migrations import migrate

database, statements = sqlite3.connect("old.db", isolation_level=None), itertools.count(1)
database.executescript("PRAGMA journal_mode = WAL; PRAGMA cache_size = 0")

def maybe_die(_):
    if database.in_transaction and next(statements) == 4 * int(sys.argv[1]):
        os._exit(9)

database.set_trace_callback(maybe_die)
migrate(database)
"""


def kept(name):
    return shutil.copy(Path(__file__).with_name(f"format-1-{name}.db"), "old.db")


@pytest.fixture
def server(serve, monkeypatch):
    server = serve(dict(ROUTES))
    monkeypatch.setenv("http_proxy", server.origin)
    return server


def test_a_finished_crawl_is_what_today_gives(server):
    sitewalk.crawl(START, "new.db", **OPTIONS).close()
    assert contents(kept("finished")) == contents("new.db")


@pytest.mark.parametrize(
    "question",
    [
        *("links", "why /g", "find otter", "search otter", "rank", "check", "images"),
        *(
            "extract t=title",
            "export --to gexf -o /dev/stdout",
            "export --to sitemap -o /dev/stdout",
        ),
    ],
)
def test_a_question_gets_the_same_answer_and_leaves_the_format(server, question):
    if "/dev/stdout" in question:
        windows_lacks("/dev/stdout")
    sitewalk.crawl(START, "new.db", **OPTIONS).close()
    name, *rest = question.split()
    old, new = (run(name, file, *rest) for file in (kept("finished"), "new.db"))
    assert (old.status, old.out) == (new.status, new.out) and old.out.count("\n") > 1
    assert query("old.db", "PRAGMA user_version") == [(1,)]


def test_its_pages_have_dates_and_no_seconds_before_and_after_migration(server):
    sitewalk.crawl(START, "new.db", **OPTIONS).close()
    before = Path(kept("finished")).read_bytes()
    old = run("pages", "old.db")
    assert old.untimed_rows == run("pages", "new.db").untimed_rows
    assert all(bool(row["fetched_at"]) == bool(row["status"]) for row in old.rows)
    assert not any(row["seconds"] for row in old.rows)
    asked = run("sql", "old.db", "SELECT * FROM pages ORDER BY url").rows
    assert asked == sorted(old.rows, key=lambda row: row["url"])
    assert Path("old.db").read_bytes() == before
    sitewalk.crawl(START, "old.db").close()
    assert query("old.db", "PRAGMA user_version") == [(6,)]
    assert run("pages", "old.db").out == old.out


@pytest.mark.parametrize("wider", [{}, {"depth": 9, "assets": True}])
@pytest.mark.parametrize("name", ["finished", "interrupted"])
def test_it_goes_on_and_asks_for_nothing_twice(server, name, wider):
    answered = {url for (url,) in query(kept(name), "SELECT url FROM pages WHERE status")}
    sitewalk.crawl(START, "old.db", **wider).close()
    assert answered.isdisjoint(server.targets) and len(server.log) == len(set(server.targets))
    sitewalk.crawl(START, "new.db", **OPTIONS | wider).close()
    assert contents("old.db") == contents("new.db")


def test_a_kill_at_any_step_of_the_migration_leaves_the_old_file_whole():
    before = contents(kept("interrupted"))
    for step in count(1):
        killed = subprocess.run([sys.executable, "-c", KILLED_MIGRATION, str(step)]).returncode
        assert query("old.db", "PRAGMA user_version") == [(1 if killed else 6,)]
        assert contents("old.db") == before
        if not killed:
            break
    assert step > 3


def test_a_file_of_format_1_has_no_requests():
    assert run("sql", kept("finished"), "SELECT count(*) AS n FROM requests").rows == [{"n": "0"}]


def test_a_migrated_file_has_the_schema_of_a_new_one(server):
    sitewalk.crawl(START, kept("finished")).close()
    sitewalk.crawl(START, "new.db", **OPTIONS).close()
    schema = "SELECT sql FROM sqlite_master WHERE name NOT LIKE '%search%' ORDER BY name"
    assert query("old.db", schema) == query("new.db", schema)


def test_what_it_cut_as_a_trap_stays_cut_until_the_cut_is_lifted(server):
    with closing(sqlite3.connect(kept("finished"))) as database, database:
        database.execute("UPDATE url SET reason = 'trap', detail = 'old' WHERE reason = 'depth'")
    cut = {url for (url,) in query("old.db", "SELECT url FROM pages WHERE reason = 'trap'")}
    sitewalk.crawl(START, "old.db", depth=9).close()
    assert cut and cut.isdisjoint(server.targets)
    sitewalk.crawl(START, "old.db", follow_traps=True).close()
    assert cut <= set(server.targets)
