"""`fetched_at` and `seconds` belong to the request that gave the stored answer."""

import re
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

import sitewalk
from sitewalk.store.queries.one_url import head_of
from sitewalk.store.reader import Reader
from tests.support.formats import turn_back
from tests.support.running import query, run
from tests.support.server import Reply

SLOW = 1.0
TIMES = "SELECT url, fetched_at, seconds FROM pages ORDER BY url"


@pytest.fixture
def server(serve):
    home = "".join(f'<a href="{url}">x</a>' for url in ("/slow", "/then", "https://far.test/"))
    return serve({"/": home, "/slow": Reply("slow", wait=SLOW), "/then": "quick"})


def in_turn(*replies):
    replies = iter(replies)
    return lambda _: next(replies)


@pytest.mark.parametrize("workers", [0, 2])
def test_the_wait_in_the_queue_does_not_count(server, fates, workers):
    began = int(time.time())
    rows = fates(server, workers=workers, delay=SLOW)
    assert 0 < rows["/then"].seconds < SLOW <= rows["/slow"].seconds < 2 * SLOW
    assert began <= datetime.fromisoformat(rows["/slow"].fetched_at).timestamp() <= time.time()
    assert (rows["https://far.test/"].fetched_at, rows["https://far.test/"].seconds) == (None, None)


def test_the_view_the_record_and_the_command_agree(server, fates):
    row = fates(server, "a.db")["/slow"]
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", row.fetched_at)
    assert row.seconds == round(row.seconds, 4)
    times = (row.url, row.fetched_at, row.seconds)
    assert times in query("a.db", TIMES)
    printed = run("pages", "a.db", "--format", "json").json
    assert times in [(each["url"], each["fetched_at"], each["seconds"]) for each in printed]
    with closing(Reader(Path("a.db"))) as reader:
        assert head_of(reader, reader.id_of(row.url)).fetched_at == row.fetched_at


def test_an_earlier_try_does_not_count(server, fates):
    server.routes["/then"] = in_turn(Reply(status=502, wait=SLOW), Reply("quick"))
    row = fates(server)["/then"]
    assert row.status == 200 and row.seconds < SLOW


def test_an_unchanged_page_has_the_time_of_its_304(server, fates):
    server.routes["/slow"] = in_turn(
        Reply("slow", headers={"ETag": '"1"'}, wait=SLOW), Reply(status=304)
    )
    old, new = fates(server, "old.db")["/slow"], fates(server, since="old.db")["/slow"]
    assert new.status == 200 and new.seconds < SLOW <= old.seconds


def test_resuming_keeps_the_times_and_a_fresh_crawl_replaces_them(server, fates):
    first, resumed = fates(server, "a.db", depth=0), fates(server, "a.db", depth=1)
    assert resumed["/"] == first["/"] and resumed["/slow"].seconds >= SLOW
    server.routes["/slow"] = "quick now"
    assert fates(server, "a.db", fresh=True)["/slow"].seconds < SLOW


def test_a_saved_page_has_no_seconds():
    Path("a.html").write_text("<title>A</title>")
    with sitewalk.open_pages(["a.html"]) as site:
        (row,) = site.pages()
    assert row.fetched_at and row.seconds is None


def test_format_3_gives_the_same_times_from_its_log_before_and_after_migration(server):
    server.routes["/then"] = in_turn(Reply(status=502), Reply(status=502, wait=SLOW))
    with sitewalk.Crawl(server.url, "a.db", retries=1) as crawl:
        list(crawl)
        crawl.fetch(f"{server.url}slow")  # logged, but its answer is not the stored one
    times, printed = query("a.db", TIMES), run("pages", "a.db").out
    turn_back("a.db", 3)
    before = Path("a.db").read_bytes()
    assert run("pages", "a.db").out == printed
    with sitewalk.open("a.db") as site:
        assert [tuple(row.values()) for row in site.sql(TIMES)] == times
    assert Path("a.db").read_bytes() == before
    sitewalk.crawl(server.url, "a.db").close()
    assert query("a.db", TIMES) == times
