"""Servers that misbehave."""

import gzip
import itertools
import sys
import threading
from email.utils import formatdate

import brotli
import pytest

from sitewalk import CrawlError
from tests.support.manners import check_manners
from tests.support.running import query, run
from tests.support.server import Held, Reply, page, raw, reset
from tests.support.systems import limited

HTML = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"


def endless(chunk=b"x" * 65536):
    return itertools.repeat(chunk)


def stall(_hit):
    threading.Event().wait(5)


def coded(body, coding):
    return Reply(body, headers={"Content-Encoding": coding})


@pytest.mark.parametrize(
    ("route", "reason"),
    [
        (reset, "connection"),
        (stall, "timeout"),
        (raw(HTML + b"\r\n", endless(b"x"), pause=0.05), "timeout"),
        (raw(HTML + b"Content-Length: 99\r\n\r\nshort"), "truncated"),
        (raw(HTML + b"Transfer-Encoding: chunked\r\n\r\n5\r\nab"), "truncated"),
        (coded(gzip.compress(b"<p>hello" * 99)[:-12], "gzip"), "truncated"),
        (coded(b"not gzip", "gzip"), "corrupt"),
        (raw(b"SSH-2.0-OpenSSH\r\n"), "protocol"),
        (raw(HTML, endless(b"X-Header: " + b"y" * 999 + b"\r\n")), "protocol"),
    ],
)
def test_a_bad_answer_is_one_failed_url_with_a_reason(serve, fates, route, reason):
    server = serve({"/": page("/bad", "/good"), "/bad": route, "/good": ""})
    rows = fates(server, timeout=1.5 if reason == "timeout" else 30, retries=0)
    assert (rows["/bad"].state, rows["/bad"].reason, rows["/good"].status) == (
        "failed",
        reason,
        200,
    )
    assert rows["/bad"].detail


def test_limits_hold_under_a_cap_on_memory_and_time(serve):
    compressor = brotli.Compressor(quality=1)
    brotli_bomb = (
        b"".join(compressor.process(bytes(2**24)) for _ in range(128)) + compressor.finish()
    )
    routes = {
        "/endless": raw(HTML + b"\r\n", endless()),
        "/declared": raw(HTML + b"Content-Length: 9999999999\r\n\r\n", endless()),
        "/gzip": coded(gzip.compress(gzip.compress(bytes(2**28), 1)), "gzip, gzip"),
        "/br": coded(brotli_bomb, "br"),
        "/stream": raw(
            b"HTTP/1.1 200 OK\r\nContent-Type: application/octet-stream\r\n\r\n", endless()
        ),
        "/" + "u" * 4096: "",
    }
    robots = raw(
        b"HTTP/1.1 200 OK\r\n\r\nUser-agent: *\nDisallow: /no\nSitemap: /s.gz\n",
        endless(b"#\n" * 9999),
    )
    sitemap = Reply(gzip.compress(b"\n" * 2**28, 1))
    server = serve({"/": page(*routes, "/no"), **routes, "/robots.txt": robots, "/s.gz": sitemap})
    cap = limited(DATA=500 * 2**20, CPU=20) if sys.platform == "linux" else {}
    assert run("crawl", server.url, "-o", "a.db", "--sitemaps", **cap).status == 0
    reasons = {
        url.removeprefix(server.url)[:8]: reason
        for url, reason in query("a.db", "SELECT url, reason FROM pages")
    }
    large = dict.fromkeys(["endless", "declared", "gzip", "br", "s.gz"], "too-large")
    assert reasons == {"": None, "stream": None, "no": "robots", "uuuuuuuu": "too-long", **large}


def test_a_raised_size_limit_fetches_what_was_refused(serve, fates):
    server = serve({"/": page("/big"), "/big": "x" * 2000})
    assert "--max-page-size" in fates(server, "a.db", max_page_size=1000)["/big"].detail
    assert fates(server, "a.db", max_page_size=2000)["/big"].status == 200


@pytest.mark.parametrize("headers", [{"X-Big": "x" * 40_000}, {f"X-{n}": n for n in range(300)}])
def test_large_headers(serve, fates, headers):
    assert fates(serve({"/": Reply("<title>Here", headers=headers)}))["/"].title == "Here"


def test_early_hints_and_bare_line_feeds(serve, fates):
    answer = raw(
        b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\nHTTP/1.0 200\ncontent-type:text/html\n\n<title>Here"
    )
    assert fates(serve({"/": answer}))["/"].title == "Here"


def test_a_connection_closed_as_we_use_it_costs_no_retry_and_keeps_the_pace(serve, fates):
    server = serve({"/": page("/a"), "/a": [raw(), "<title>Here"]})
    assert fates(server, retries=0, delay=0.1)["/a"].title == "Here"
    check_manners(server.log, robots={server.origin: ""}, delay=0.1)


def test_retries_are_counted_and_retry_failed_tries_again(serve, fates):
    server = serve(
        {
            "/": page("/a", "/b", "/c"),
            "/a": [Reply(status=500)] * 2 + [page("/d")],
            "/b": [reset] * 3 + [""],
            "/d": "",
        }
    )
    rows = fates(server, "a.db", retries=1)
    assert (rows["/a"].status, rows["/b"].state, server.targets.count("/a")) == (500, "failed", 2)
    server.log.clear()
    fates(server, "a.db")
    assert server.log == []
    rows = fates(server, "a.db", retry_failed=True)
    assert [rows[path].status for path in ("/a", "/b", "/d")] == [
        200
    ] * 3 and "/c" not in server.targets


@pytest.mark.parametrize(
    ("status", "headers", "seconds"),
    [
        (429, {"Retry-After": 1}, 1),
        (
            429,
            {
                "Date": formatdate(10**9, usegmt=True),
                "Retry-After": formatdate(10**9 + 5, usegmt=True),
            },
            5,
        ),
        (503, {}, 1),
        (503, {"Retry-After": "soon"}, 1),
    ],
)
def test_the_whole_host_pauses_then_goes_slowly_then_recovers(
    serve, fates, status, headers, seconds
):
    server = serve(
        {"/": page(*range(30)), "/0": [Reply(status=status, headers=headers), ""], "*": ""}
    )
    assert fates(server, "a.db", connections=1)["/0"].status == 200
    check_manners(server.log, robots={server.origin: ""}, pauses=[(server.log[2], seconds)])
    assert server.log[4].began - server.log[3].ended >= 0.05
    assert query("a.db", "SELECT pauses, round(paused_seconds) FROM host") == [(1, seconds)]


def test_a_long_pause_leaves_the_queue_for_a_later_run(serve):
    server = serve({"/": page("/a", "/b"), "/a": Reply(status=429, headers={"Retry-After": 3600})})
    for _ in range(2):
        assert "asked for a pause" in run("crawl", server.url, "-o", "a.db", "--connections", 1).err
        assert server.targets == ["/robots.txt", "/", "/a"]
    assert query("a.db", "SELECT count(*) FROM pages WHERE state = 'queued'") == [(2,)]
    assert run("crawl", server.url, "-o", "a.db", "--fresh").status == 2 and len(server.log) == 3


def test_a_stored_pause_binds_the_next_run(serve, fates):
    server = serve({"/": page("/a"), "/a": [Reply(status=503, headers={"Retry-After": 4}), ""]})
    fates(server, "a.db", max_time=2)
    assert fates(server, "a.db")["/a"].status == 200
    check_manners(server.log, robots={server.origin: ""}, pauses=[(server.log[2], 4)])


def test_a_pause_counts_before_its_body_has_come(serve, fates):
    head = b"HTTP/1.1 429 No\r\nRetry-After: 3600\r\nContent-Length: 99\r\n\r\nx"
    server = serve({"/": page("/a"), "/a": raw(head, pause=30)})
    assert fates(server, "a.db", max_time=10)["/a"].state == "queued"
    assert query("a.db", "SELECT pauses, round(paused_seconds) FROM host") == [(1, 3600)]


@pytest.mark.parametrize("outage", ["refuses", "resets"])
def test_an_outage_stops_the_crawl_with_its_queue_intact(serve, fates, outage):
    def go_away(_hit):
        server.routes.update({"/robots.txt": reset, "*": reset})
        if outage == "refuses":
            server.routes["*"] = later = Held(None)  # so that none is answered while it stops
            server.stop()
            later.release()
        return ""

    server = serve({"/": page(*range(500)), "/20": go_away, "*": ""})
    with pytest.raises(CrawlError, match=r"stopped answering.*queue is kept"):
        fates(server, "a.db", retries=1)
    states = dict(query("a.db", "SELECT state, count(*) FROM pages GROUP BY 1"))
    assert states["queued"] > 400 and states.get("failed", 0) <= (0 if outage == "refuses" else 10)
    server.stop()
    back = serve({"*": ""}, port=server.port)
    assert {row.status for row in fates(back, "a.db", retry_failed=True).values()} == {200}


def test_a_broken_section_is_not_taken_for_an_outage(serve, fates):
    bad = {f"/api/{n}": Reply(status=502) for n in range(9)}
    rows = fates(serve({"/": page(*bad, "/z"), **bad, "/z": ""}), retries=0, connections=1)
    assert [row.status for row in rows.values()] == [200, *[502] * 9, 200]


def test_dead_strangers_fail_when_the_network_is_known_to_work(serve, fates):
    dead = [f"http://127.0.1.{n}:9/" for n in range(1, 30)]
    rows = fates(serve({"/": page(*dead)}), external=True, retries=0)
    assert {rows[url].reason for url in dead} == {"connect"}
