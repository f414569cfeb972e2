"""The manners record, read from the report's HTML and judged by the server's log."""

import re
import shutil
import socket
import sqlite3
import subprocess
import threading
import time
from collections import Counter
from contextlib import closing
from html.parser import HTMLParser
from itertools import pairwise
from pathlib import Path

import pytest

import sitewalk
from sitewalk.cli.main import main
from sitewalk.report.manners import listing, manners, robots_files
from sitewalk.store.reader import Reader
from tests.released import kept_site
from tests.support.apps import APP_ROUTES
from tests.support.formats import turn_back
from tests.support.members import PASSWORD, Members
from tests.support.running import command, query, wait_until
from tests.support.server import Reply, page, raw, redirect, reset, text
from tests.support.systems import OWN_GROUP, interrupt, resource_limits

CLOSED = {
    "/robots.txt": text("User-agent: *\nDisallow: /private"),
    "/": page("/private/1", "/open"),
    "/open": page("/private/2", "/last"),
    "*": "a page",
}


class Record(HTMLParser):
    """The words of a file's report, and its tables by the names of their downloads."""

    def __init__(self, file="site.db"):
        super().__init__()
        with sitewalk.open(file) as site:
            site.report("report.html")
        with closing(Reader(Path(file))) as reader:
            self.warnings = manners(reader).warnings
        self.html = Path("report.html").read_text("utf-8")
        self.tables, self._rows, self._is_in_cell = {}, [], False
        self.feed(self.html)
        self.words = " ".join(re.sub("<[^>]*>", "", self.html).split())

    def handle_starttag(self, tag, attributes):
        if tag == "table":
            self._rows = self.tables.setdefault(dict(attributes).get("data-csv"), [])
        elif tag == "tr":
            self._rows.append([])
        elif tag in ("td", "th"):
            self._rows[-1].append("")
            self._is_in_cell = True

    def handle_endtag(self, tag):
        self._is_in_cell = False

    def handle_data(self, data):
        if self._is_in_cell:
            self._rows[-1][-1] += data

    def rows(self, name):
        names, *rows = self.tables[name]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def host(self, run=1, name="127.0.0.1"):
        (row,) = (row for row in self.rows(f"run-{run}-hosts") if row["Host"] == name)
        return row

    def settings(self, name):
        return dict(self.tables[f"{name}-settings"])

    def equals(self, log, run=1, name="127.0.0.1"):
        row = self.host(run, name)
        statuses = {int(a): int(b) for a, b in re.findall(r"(\d+) \((\d+)\)", row["Statuses"])}
        assert statuses == Counter(hit.status for hit in log if hit.status)
        assert int(row["Requests"]) == len(log)
        return True


def crawl(url, **options):
    sitewalk.crawl(url, "site.db", **options).close()


def asked(sql):
    with sitewalk.open("site.db") as site:
        return list(site.sql(sql))


def taken(server):
    log, server.log = server.log, []
    return log


def test_pace_and_pauses_agree_with_the_server_and_no_secret_is_held(serve):
    server = serve(
        {
            "/robots.txt": text("User-agent: *\nCrawl-delay: 0.05\nDisallow: /<b>"),
            "/": page("/<b>1", "/<b>2", "/busy"),
            "/busy": [Reply(status=429, headers={"Retry-After": "0.2"}), "done"],
        }
    )
    crawl(server.url, auth="ann:opensesame", header=["X-Key: opensesame"])
    record = Record()
    host = record.host()
    assert record.equals(server.log) and not record.warnings
    assert f"made {len(server.log)} requests to 1 host, in 1 run. It obeyed" in record.words
    assert (host["Crawl-delay"], host["Pauses asked for"]) == ("0.05 s", "1, of up to 0.2 s")
    seen_gap = min(later.began - hit.ended for hit, later in pairwise(server.log))
    assert 0.05 <= float(host["Smallest gap"].removesuffix(" s")) <= seen_gap + 0.0005
    assert host["Most at once"] == "1"
    (rule,) = record.rows("robots-txt-rules")
    assert rule["Rule applied"].endswith("line 3: Disallow: /<b>") and rule["URLs"] == "2"
    assert record.settings("run-1")["Credentials"] == "a password, given headers"
    assert "opensesame" not in record.html and b"opensesame" not in Path("site.db").read_bytes()


@pytest.mark.parametrize("workers", [0, 1])
def test_every_kind_of_request_is_counted(serve, workers):
    def cut_short(hit):
        hit.status = 200
        raw(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 99\r\n\r\n<p>")(hit)

    other = serve({"/a.png": Reply(type="image/png")}, "127.0.0.2")
    paths = ("/old", "/flaky", "/huge", "/cut", "/stall")
    server = serve(
        {
            "/robots.txt": redirect("/rules.txt"),
            "/rules.txt": text("Sitemap: /map.txt"),
            "/map.txt": lambda hit: text(f"{hit.origin}/listed"),
            "/": page(*paths, other.url, extra=f"<img src={other.url}a.png>"),
            "/old": redirect("/new", 301),
            "/flaky": [Reply(status=500), "fine"],
            "/huge": "x" * 5000,
            "/cut": [cut_short, "whole"],
            "/stall": [Reply(wait=60), "quick"],
        }
    )
    options = {"sitemaps": True, "assets": True, "external": True, "max_page_size": 4000}
    crawl(server.url, workers=workers, timeout=2, **options)
    record = Record()
    assert {"/listed", "/new", *paths} < set(server.targets)
    assert record.equals(server.log) and record.equals(other.log, name="127.0.0.2")
    assert record.host()["No answer"] == "timed out (1)"


def test_requests_at_once_are_counted(serve):
    three = threading.Barrier(3, timeout=20)

    def together(_hit):
        three.wait()
        return Reply("slow", wait=0.1)

    server = serve({"/": page(*map(str, range(6))), "*": together})
    crawl(server.url, connections=3)
    host = Record().host()
    at_once = max(sum(a.began <= b.began < a.ended for a in server.log) for b in server.log)
    assert (host["Most at once"], host["Smallest gap"]) == (str(at_once), "0 s: in parallel")
    assert at_once == 3


def test_an_attempt_that_reached_no_server_is_told_apart(serve):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.2", 0))
        home = page(f"http://127.0.0.2:{deaf.getsockname()[1]}/", "/x", "/no-proxy")
        server = serve({"/": home, "/x": reset, "/no-proxy": Reply(status=407)})
        crawl(server.url, external=True, retries=0)
    record = Record()
    assert record.equals(server.log) and record.equals([], name="127.0.0.2")
    assert record.host(name="127.0.0.2")["Not delivered"] == "no connection (1)"
    assert "to 1 host" in record.words and "1 attempt that never reached a server" in record.words


def test_each_run_has_its_own_settings_and_a_forbidden_page_is_not_hidden(serve):
    server = serve(CLOSED)
    arguments = ["crawl", server.url, "-o", "site.db"]
    main([*arguments, "--ignore-robots", "--depth", "1", "--user-agent", "A"])
    first = taken(server)
    again = ("--no-ignore-robots", "--depth", "5", "--user-agent", "B/2", "--delay", "0.01")
    main([*arguments, *again, "--follow-actions", "*/x"])
    record = Record()
    assert record.equals(first, 1) and record.equals(server.log, 2)
    one, two = record.settings("run-1"), record.settings("run-2")
    assert (one["User agent"], one["robots.txt"]) == ("A", "ignored on the start sites")
    assert (two["User agent"], two["robots.txt"], two["Delay"]) == ("B/2", "obeyed", "0.01 s")
    assert (one["Other options"], two["Other options"]) == ("none", "--follow-actions */x")
    assert record.rows("run-1-forbidden") == [
        {"URL": f"{server.url}private/1", "Rule": "line 2: Disallow: /private", "Requests": "1"}
    ]
    assert "run-2-forbidden" not in record.tables and "It obeyed" not in record.words
    assert record.warnings == ["Run 1 ignored robots.txt and fetched 1 URL that it forbids."]


def test_a_url_is_judged_by_the_file_and_the_name_of_its_own_run(serve):
    server = serve({**CLOSED, "/robots.txt": text("User-agent: a\nDisallow: /open")})
    crawl(server.url, ignore_robots=True, user_agent="A", depth=1)
    with closing(sqlite3.connect("site.db")) as database, database:
        database.execute("UPDATE robots SET fetched_at = fetched_at - 90000")  # a day passes
    server.routes["/robots.txt"] = text("User-agent: b\nDisallow: /private")
    crawl(server.url, user_agent="B", depth=None)
    record = Record()
    assert [row["URL"] for row in record.rows("run-1-forbidden")] == [f"{server.url}open"]
    assert [row["URL"] for row in record.rows("run-2-forbidden")] == [f"{server.url}private/2"]
    assert [record.rows(f"run-{n}-robots-txt")[0]["Text"] for n in (1, 2)] == ["1", "2"]
    assert "User-agent: a" in record.words and "User-agent: b" in record.words


def test_an_unreadable_robots_txt_and_an_ignored_crawl_delay_are_told(serve):
    server = serve({**CLOSED, "/robots.txt": Reply(status=500)})
    crawl(server.url, ignore_robots=True, retries=0, depth=0)
    server.routes["/robots.txt"] = text("Crawl-delay: 60")
    crawl(server.url, depth=None)
    unknown, hurried = Record().warnings
    assert unknown.startswith("Run 1 fetched 1 URL though robots.txt could not be read")
    assert hurried == "Run 2 went faster than the Crawl-delay of 127.0.0.1."


def test_the_way_to_a_robots_txt_cannot_break_its_crawl_delay(serve):
    other = serve({"/robots.txt": redirect("/r"), "/r": text("Crawl-delay: 0.05")}, "127.0.0.2")
    crawl(serve({"/": page(other.url)}).url, external=True, ignore_robots=True)
    record = Record()
    assert record.host(name="127.0.0.2")["Crawl-delay"] == "0.05 s" and not record.warnings


def test_only_a_fresh_crawl_that_takes_over_forgets_the_runs(serve):
    server = serve({"/robots.txt": text("User-agent: *\nDisallow: /"), "/": "home"})
    with pytest.raises(sitewalk.CrawlError):
        crawl(server.url)
    barred = taken(server)
    crawl(server.url, ignore_robots=True)
    ignoring = taken(server)
    with pytest.raises(sitewalk.CrawlError):
        crawl(server.url, fresh=True)
    record = Record()
    assert all(record.equals(log, n) for n, log in enumerate([barred, ignoring, taken(server)], 1))
    del server.routes["/robots.txt"]
    crawl(server.url, fresh=True)
    record = Record()
    assert record.equals(server.log) and not record.warnings and "Run 2" not in record.words


def test_no_list_stops_early_and_no_cell_is_cut(serve, monkeypatch):
    others = [serve({"/robots.txt": text(f"# {n}")}, f"127.0.1.{n}") for n in range(10, 24)]
    paths = [f"/no{n}/{'x' * 300}" for n in range(14)]
    rules = "User-agent: *\n" + "".join(f"Disallow: {path}\n" for path in paths) + "#" * 30_000
    server = serve({"/robots.txt": text(rules), "/": page(*paths, *(each.url for each in others))})
    crawl(server.url, external=True)
    record = Record()
    assert all(record.equals(each.log, name=each.server_address[0]) for each in [server, *others])
    assert {row["For example"] for row in record.rows("robots-txt-rules")} == set(paths)
    assert len(record.rows("run-1-robots-txt")) == 15 and rules in record.html
    assert "at most" not in record.words.partition("In short")[2].partition("Rules of")[0]
    monkeypatch.setattr(listing, "MOST_ROWS", 5)
    monkeypatch.setattr(robots_files, "MOST_TEXT", 8)
    record = Record()
    assert "at most 5 rows, so this one shows the first of 15 hosts" in record.words
    assert "leaves out the text of 12 files" in record.words and rules in record.html
    assert f"made {len(server.log) + 28} requests to 15 hosts" in record.words


def test_the_steps_of_a_login_count_without_their_urls(serve):
    server = serve({"/robots.txt": text("User-agent: *\nDisallow: /session"), "*": Members()})
    crawl(server.url, login="/login?key=hush", auth=f"alice:{PASSWORD}", depth=1)
    record = Record()
    assert record.equals(server.log) and not record.warnings
    assert record.settings("run-1")["Credentials"] == "a login form"
    assert "It obeyed robots.txt, except to log in." in record.words
    assert "hush" not in record.html and b"hush" not in Path("site.db").read_bytes()


def test_a_run_that_ends_with_an_error_keeps_its_requests(serve):
    server = serve({"*": Members()})
    with pytest.raises(sitewalk.CrawlError, match="Could not log in"):
        crawl(server.url, login="/login", auth="alice:wrong")
    record = Record()
    assert record.equals(server.log) and not record.warnings


def test_a_fault_in_the_program_loses_no_request(serve):
    server = serve(CLOSED)

    def fail(progress):
        if progress.pages:
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        crawl(server.url, progress=fail, depth=0)
    record = Record()
    assert record.equals(server.log) and "with an error" in record.words


def test_an_unchanged_page_counts_as_its_304_and_a_single_fetch_counts_too(serve):
    server = serve({"/": [Reply("home", headers={"ETag": '"1"'}), Reply(status=304)]})
    sitewalk.crawl(server.url, "old.db").close()
    taken(server)
    with sitewalk.Crawl(server.url, "site.db", since="old.db", revisit="old.db") as live:
        list(live)
        live.fetch(f"{server.url}more")
    assert Record().equals(server.log) and [hit.status for hit in server.log] == [404, 304, 404]


def test_what_a_rendered_page_asks_for_counts(serve, program):
    program("chromium")
    server = serve(APP_ROUTES)
    crawl(server.url, depth=0)
    plain = taken(server)
    crawl(server.url, render=True)
    record = Record()
    assert record.equals(plain, 1) and record.equals(server.log, 2) and len(server.log) > 2


def test_a_program_that_leaves_early_logs_only_what_was_sent(serve):
    server = serve({"/": page(*map(str, range(5))), "*": Reply(wait=60)})
    with sitewalk.Crawl(server.url, "site.db", workers=0) as live:
        next(iter(live))
    requests = int(Record().host()["Requests"])
    wait_until(lambda: len(server.log) >= requests)
    assert Record().equals(server.log)


@pytest.mark.parametrize("workers", [0, 1])
def test_requests_under_way_at_ctrl_c_count(serve, workers):
    server = serve({"/": page("/a", "/b"), "*": Reply(wait=60)})
    arguments = command("crawl", server.url, "-o", "site.db", "--workers", workers)
    with subprocess.Popen(arguments, stderr=subprocess.DEVNULL, **OWN_GROUP) as process:
        wait_until(lambda: len(server.log) == 4)
        interrupt(process)
        time.sleep(0.2)  # or the two count as one
        interrupt(process)
    record = Record()
    assert record.equals(server.log) and "when it was interrupted" in record.words
    assert record.host()["No answer"] == "under way when the run ended (2)"
    assert ("2 broke off before it was known" in record.words) == bool(workers)


def test_a_search_that_stops_at_its_first_match_counts_each_sites_requests(serve):
    slow = serve({"/": Reply(page("/a"), wait=0.2)}, "127.0.0.2")
    quick = serve({"/": page("/a", extra="otter")})
    Path("more.txt").write_text(slow.url)
    options = ("--first", "--urls-from", "more.txt", "--save", "site.db")
    assert main(["find", quick.url, "otter", *options]) == 0
    record = Record()
    assert record.equals(quick.log) and record.equals(slow.log, name="127.0.0.2")


def test_a_killed_run_is_said_to_lack_its_last_requests(serve):
    server = serve({"/": page("/a"), "/a": [Reply(wait=60), "a"]})
    with subprocess.Popen(command("crawl", server.url, "-o", "site.db")) as process:
        wait_until(lambda: "/a" in server.targets)
        process.kill()
    assert Record().warnings[0].startswith("Run 1 is still running, was killed, or could not")
    taken(server)
    crawl(server.url)
    record = Record()
    assert record.equals(server.log, 2)
    assert record.warnings == [
        "Run 1 was killed or could not write its file, "
        "so its last requests may be missing from the record."
    ]


def test_nothing_is_claimed_for_a_run_that_could_not_write_its_log(serve):
    resource = resource_limits()
    server, usual = serve({"*": "a page"}), resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill_disk(progress):
        if server.log:
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, usual[1]))

    try:
        with pytest.raises(sitewalk.CrawlFileError, match="disk full"):
            crawl(server.url, ignore_robots=True, progress=fill_disk)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    record = Record()
    assert "could not write" in record.warnings[0] and "No request" not in record.words
    crawl(server.url, ignore_robots=False)
    assert "It obeyed" not in Record().words


def test_a_folder_makes_no_request_to_a_server(serve):
    other = serve({"/": "outside"})
    Path("site").mkdir()
    Path("site/index.html").write_text(page("a.html", other.url))
    Path("site/robots.txt").write_text("User-agent: *\nDisallow: /a")
    crawl("site", ignore_robots=True)
    record = Record()
    assert "No request reached a server. A folder was read from the disk" in record.words
    assert "run-1-hosts" not in record.tables and not record.warnings
    crawl("site", external=True)
    assert len(Record().rows("run-2-hosts")) == 1 and Record().equals(other.log, 2)


@pytest.mark.parametrize("version", [2, 3, 4])
def test_an_older_format_shows_its_totals_before_and_after_it_is_resumed(serve, version):
    server = serve(CLOSED)
    crawl(server.url, ignore_robots=True, depth=1)
    crawl(server.url, ignore_robots=False, user_agent="B")
    older = taken(server)
    turn_back("site.db", version)
    before = Path("site.db").read_bytes()
    record = Record()
    rows = asked("SELECT * FROM requests")
    assert Path("site.db").read_bytes() == before and len(rows) == len(older)
    assert record.rows("older-runs-hosts")[0]["Requests made or tried"] == str(len(older))
    assert record.settings("older-runs")["User agent"] == "B"
    assert "The settings are those of the last of them" in record.words
    assert record.warnings == ["The crawl fetched 1 URL that the stored robots.txt forbids."]
    crawl(server.url, depth=None, user_agent="C")
    resumed = Record()
    assert resumed.equals(server.log) and resumed.warnings == record.warnings
    for name in ("settings", "hosts", "forbidden", "robots-txt"):
        assert resumed.rows(f"older-runs-{name}") == record.rows(f"older-runs-{name}")
    assert asked("SELECT * FROM requests WHERE run IS NULL") == rows


def test_a_released_file_shows_its_totals_before_and_after_it_is_resumed(serve, monkeypatch):
    shutil.copy(Path(kept_site.__file__).with_name("format-1-interrupted.db"), "site.db")
    totals = dict(query("site.db", "SELECT host, requests FROM host WHERE requests"))
    hosts = Record().rows("older-runs-hosts")
    assert {row["Host"]: int(row["Requests made or tried"]) for row in hosts} == totals
    assert query("site.db", "PRAGMA user_version") == [(1,)]
    proxy = serve(dict(kept_site.ROUTES))
    monkeypatch.setenv("http_proxy", proxy.origin)
    crawl(kept_site.START)
    record = Record()
    assert record.rows("older-runs-hosts") == hosts and "Proxy" in record.settings("run-1")
    assert sum(int(row["Requests"]) for row in record.rows("run-1-hosts")) == len(proxy.log)
