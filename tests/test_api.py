"""The Python API: a crawl that is watched and steered, its types, and its errors."""

import os
import pickle
import sqlite3
import subprocess
import sys
import time
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import pytest

import sitewalk
from sitewalk import classic
from sitewalk.settings import OPTIONS
from tests.support.missing import skip_or_fail
from tests.support.running import contents, query, wait_until
from tests.support.server import Held, Reply, page, redirect, text

TABLE = "<table><tr><th>n<tr><td>1<tr><td>2</table>"


@pytest.fixture
def server(serve):
    return serve(
        {
            "/": page("/b", "/a", title="Home", extra=TABLE),
            "/a": page("/deep"),
            "/robots.txt": text("User-agent: *\nDisallow: /no"),
            "/moved": redirect("/file"),
            "/file": text("content"),
            "*": "",
        }
    )


@pytest.fixture
def site(server, crawl):
    return crawl(server.url, "site.db", images=True)


def paths(server, pages):
    return [each.url.removeprefix(server.origin) for each in pages]


class TestCrawl:
    def test_each_page_is_in_the_file_when_it_is_yielded(self, server):
        with sitewalk.Crawl(server.url, "a.db") as crawl:
            pages = []
            for each in crawl:
                assert (each.url,) in query("a.db", "SELECT url FROM pages WHERE status = 200")
                pages.append(each)
        assert sorted(paths(server, pages)) == ["/", "/a", "/b", "/deep"]
        assert (pages[0].title, pages[0].depth) == ("Home", 0) and b"<table>" in pages[0].body

    def test_leaving_early_leaves_a_crawl_that_goes_on(self, server):
        with sitewalk.Crawl(server.url, "a.db", ordered=True) as crawl:
            assert paths(server, islice(crawl, 2)) == ["/", "/a"]
        assert server.targets == ["/robots.txt", "/", "/a"]
        assert [each.name for each in Path().iterdir()] == ["a.db"]
        with sitewalk.open("a.db") as site:
            assert not site.finished
        with sitewalk.Crawl(server.url, "a.db") as crawl:
            assert sorted(paths(server, crawl)) == ["/b", "/deep"]

    def test_a_program_chooses_the_links_within_the_rules(self, server):
        with sitewalk.Crawl(server.url, "a.db", follow_links=False) as crawl:
            for each in crawl:
                crawl.follow(each, ["b", "/no", "/unlinked", "mailto:a@b", "http://127.0.0.2:9/"])
        assert server.targets == ["/robots.txt", "/", "/b", "/unlinked"]
        sitewalk.crawl(server.url, "a.db").close()
        assert server.targets[4:] == ["/a", "/deep"]

    def test_an_exclusion_holds_for_one_run(self, server):
        with sitewalk.Crawl(server.url, "a.db") as crawl:
            crawl.exclude("/a")
            assert "--exclude" in crawl.fetch(f"{server.url}a").error
            crawl.finish().close()
        assert "/a" not in server.targets
        sitewalk.crawl(server.url, "a.db").close()
        assert "/deep" in server.targets

    def test_an_exclusion_reaches_what_waits_at_the_gate(self, serve):
        server = serve({"/": page(*(f"/p{n}" for n in range(90))), "*": ""})
        with sitewalk.Crawl(server.url, delay=0.05, max_pages=99) as crawl:
            next(iter(crawl))
            crawl.exclude("/p*")
            before = crawl.requests
            crawl.finish().close()
        assert len(server.log) == before < 90

    def test_single_requests_keep_the_manners_and_start_no_crawl(self, server):
        with sitewalk.Crawl(server.url) as crawl:
            assert crawl.fetch(f"{server.url}moved") == sitewalk.Download(200, b"content", None)
            assert "robots.txt forbids" in crawl.fetch(f"{server.url}no").error
            assert not crawl.robots(f"{server.url}no").allowed
            assert b"Disallow" in crawl.robots_txt(server.url)
        assert server.targets == ["/robots.txt", "/moved", "/file"]

    def test_steering_needs_an_open_and_ordered_crawl(self, server):
        with (
            sitewalk.Crawl(server.url) as crawl,
            pytest.raises(sitewalk.InputError, match="ordered"),
        ):
            crawl.stop_after(next(iter(crawl)))
        with pytest.raises(sitewalk.InputError, match="closed"):
            crawl.finish()

    def test_a_pause_that_came_during_the_last_page_binds_the_next_run(self, serve):
        def after_busy(_hit):
            wait_until(lambda: "/busy" in server.targets)
            return ""

        busy = Held(Reply(status=429, headers={"Retry-After": 3600}))
        server = serve({"/": page("/a", "/busy"), "/a": after_busy, "/busy": busy})
        with sitewalk.Crawl(server.url, "a.db", workers=0) as crawl:
            next(each for each in crawl if each.url.endswith("/a"))
            busy.release()
            wait_until(lambda: any(hit.status == 429 for hit in server.log))
            time.sleep(0.2)  # the server logs just before it sends
        sitewalk.crawl(server.url, "a.db").close()
        assert server.targets.count("/busy") == 1

    def test_a_slow_reader_makes_no_request_time_out(self, serve):
        server = serve({"/": page(*range(6)), "*": Reply(wait=0.22)})
        options = {"timeout": 1.5, "retries": 0, "connections": 1, "workers": 0}
        with sitewalk.Crawl(server.url, **options) as crawl:
            for _ in islice(crawl, 1):
                time.sleep(6.5)  # a whole request may take four timeouts
            with crawl.finish() as site:
                assert [row.status for row in site.pages()] == [200] * 7


@pytest.mark.parametrize("limit", [{"depth": 0}, {"max_pages": 1}])
def test_none_lifts_a_stored_limit_and_silence_keeps_it(server, site, limit):
    sitewalk.crawl(server.url, "a.db", images=True, **limit).close()
    with sitewalk.crawl(server.url, "a.db") as kept:
        assert kept.summary().pages == 1 and kept.options == {"images": True, **limit}
    sitewalk.crawl(server.url, "a.db", **dict.fromkeys(limit), images=None).close()
    assert contents("a.db") == contents("site.db")


def test_rows_can_be_read_again(site):
    for rows in (site.sql("SELECT url FROM pages"), site.extract({"t": "title"}), site.table(0)):
        assert len(list(rows)) > 1 and list(rows) == list(rows)
    assert next(site.sql("SELECT 1 AS n").records) == {"n": 1}


def test_the_typed_options_are_the_options():
    assert list(sitewalk.CrawlOptions.__annotations__) == list(OPTIONS)


def test_mypy_finds_a_wrong_name_or_type():
    if not find_spec("mypy"):
        skip_or_fail("mypy is not installed; `make lint` installs it")
    calls = ["max_pagse=1", 'depth="2"', 'delay="soon"', 'depth=None, delay="auto", exclude=["a"]']
    Path("use.py").write_text(
        "import sitewalk\n" + "".join(f'sitewalk.crawl("u", {c})\n' for c in calls)
    )
    source = Path(sitewalk.__file__).parents[1]
    cache = [
        "--cache-dir",
        str(source.parent / ".mypy_cache/user"),
        "--follow-imports=silent",
        "--no-site-packages",
    ]
    found = subprocess.run(
        [sys.executable, "-m", "mypy", *cache, "use.py"],
        env={**os.environ, "MYPYPATH": str(source)},
        capture_output=True,
        text=True,
    )
    assert [line.split(":")[1] for line in found.stdout.splitlines() if "error:" in line] == [
        "2",
        "3",
        "4",
    ]


MISTAKES = [
    "sitewalk.crawl(7)",
    "sitewalk.crawl([url, None])",
    "sitewalk.crawl(url, 7)",
    "sitewalk.crawl(url, 'no/folder/a.db')",
    "sitewalk.crawl(url, 'a\\0.db')",
    "sitewalk.crawl(url, 'x' * 5000)",
    "sitewalk.crawl(url, progress=7)",
    "sitewalk.crawl(url, cookies='missing.txt')",
    "sitewalk.crawl(urls_from='.')",
    "sitewalk.crawl(url, since='.')",
    "sitewalk.robots(None)",
    "sitewalk.open(None)",
    "sitewalk.open('x' * 5000)",
    "sitewalk.open_pages('missing.html')",
    "sitewalk.open_pages(['.'])",
    "sitewalk.report_edges('missing.json')",
    "sitewalk.Robots.parse(None)",
    "sitewalk.Robots.parse(b'User-agent: *\\nDisallow: /').allows(7)",
    "sitewalk.Robots.parse(b'', dialect='other')",
    "site.why(7)",
    "site.why('\\ud800')",
    "site.sql(None)",
    "site.sql('SELECT ?', [2**70])",
    "site.sql('SELECT ?', 7)",
    "list(site.find(None))",
    "list(site.find('a', page=7))",
    "list(site.search(7))",
    "list(site.rank('high'))",
    "list(site.diff('site.db'))",
    "list(site.check(baseline='site.db'))",
    "list(site.extract(['title']))",
    "list(site.extract({'a': 7}))",
    "site.table(None)",
    "site.table(0, locale=7, numbers=True)",
    "site.tables(wrong=1)",
    "site.save_images('folder', limit=-1)",
    "site.save_images('site.db')",
    "site.export('html', 'site.db/x')",
    "site.export(7, 'x')",
    "site.report('no/folder/report.html')",
    "site.histogram(None)",
    "site.close(), list(site.pages())",
    "site.close(), site.finished",
    "classic.sepia('missing.png')",
    "classic.darken('missing.png', None)",
    "classic.crawl_page(url, 1, None)",
    "classic.LinkValidator(url, 7)",
]


def test_a_mistake_raises_one_of_our_errors(server, site):
    def outcome(mistake):
        names = {"sitewalk": sitewalk, "classic": classic, "url": server.url}
        with sitewalk.open("site.db") as names["site"]:
            try:
                return eval(mistake, names)
            except Exception as error:
                return error

    outcomes = {mistake: outcome(mistake) for mistake in MISTAKES}
    assert {k: v for k, v in outcomes.items() if not isinstance(v, sitewalk.SitewalkError)} == {}


def test_such_an_error_is_still_of_its_first_class():
    with pytest.raises(FileNotFoundError) as raised:
        sitewalk.open_pages("missing.html")
    assert raised.value.filename == "missing.html"
    copy = pickle.loads(pickle.dumps(raised.value))
    assert str(copy) == f"missing.html: {raised.value.strerror}."


@pytest.mark.parametrize("mine", [KeyError(), OSError(28, "Full"), sqlite3.OperationalError()])
def test_what_a_callback_raises_passes_as_it_is(server, mine):
    def progress(_):
        raise mine

    with pytest.raises(type(mine)) as raised:
        sitewalk.crawl(server.url, progress=progress)
    assert raised.value is mine
