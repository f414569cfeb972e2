"""`--to warc`, read back as plain bytes and checked by warcio and FastWARC."""

import gzip
import random
import shutil
import sqlite3
import tracemalloc
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import fastwarc.warc
import pytest
import warcio
from hypothesis import given
from hypothesis import strategies as st

import sitewalk
from sitewalk.export.warc_heads import http_head
from sitewalk.web.bodies import PIECE_SIZE
from sitewalk.web.headers import Headers
from sitewalk.web.results import NOT_RENDERED
from tests.support.formats import turn_back
from tests.support.server import Reply, page, raw


class Record(NamedTuple):
    fields: dict
    block: bytes

    @property
    def body(self):
        return self.block.partition(b"\r\n\r\n")[2]


def exported(site, name="a.warc"):
    """The records by type and URL, once both libraries have accepted their digests."""
    site.export("warc", name)
    with Path(name).open("rb") as file:
        for record in warcio.ArchiveIterator(file, check_digests="raise"):
            record.raw_stream.read()
            assert record.digest_checker.passed
    records = {}
    with Path(name).open("rb") as file:
        for record in fastwarc.warc.ArchiveIterator(file, parse_http=False):
            assert record.verify_block_digest()
            fields = record.headers.asdict()
            key = fields["WARC-Type"], fields.get("WARC-Target-URI")
            records[key] = Record(fields, record.reader.read())
    return records


def responses(site, origin, name="a.warc"):
    records = exported(site, name).items()
    return {url.removeprefix(origin): each for (kind, url), each in records if kind == "response"}


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_it_has_the_files(serve, crawl, name):
    bodies = {
        "/a.css": b"a { background: url(b.png) }",
        "/b.png": b"picture",
        "/empty.js": b"",
        "/large.bin": random.Random(1).randbytes(2 * PIECE_SIZE + 5),
    }
    home = page(
        "/large.bin", extra="<link rel=stylesheet href=a.css><script src=empty.js></script>"
    )
    routes = {path: Reply(body, type="application/x-any") for path, body in bodies.items()}
    server = serve(routes | {"/": home, "/a.css": Reply(bodies["/a.css"], type="text/css")})
    records = responses(crawl(server.url, files=True), server.origin, name)
    assert {path: each.body for path, each in records.items()} == bodies | {"/": home.encode()}


def test_a_large_body_is_never_whole_in_memory(crawl):
    Path("build").mkdir()
    Path("build/index.html").write_text(page("large.bin"))
    Path("build/large.bin").write_bytes(bytes(40 * PIECE_SIZE))
    site = crawl("build", files=True)
    tracemalloc.start()
    site.export("warc", "a.warc")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * PIECE_SIZE < 40 * PIECE_SIZE < Path("a.warc").stat().st_size


def test_heads_are_as_received_but_for_what_was_undone(serve, crawl):
    html, zipped = b"Content-Type:text/html\r\n", gzip.compress(b"hi")
    ok = b"HTTP/1.1 200 OK\r\n" + html
    unchanged = {
        "/moved": b"HTTP/1.1 302 Voil\xc3\xa0\r\nLocation: /caf\xe9\r\nContent-Length: 0\r\n\r\n",
        "/odd": b"HTTP/1.0 200\r\ncontent-length:  2\r\n" + html + b"X: \xff\r\nX: \x85\r\n\r\nhi",
        "/digest": ok + b"Content-MD5: x\r\nContent-Encoding: none\r\nContent-Length: 2\r\n\r\nhi",
        "/nothing": b"HTTP/1.1 204 No Content\r\n\r\n",
    }
    undone = {
        "/chunked": ok + b"Transfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n",
        "/zipped": ok + b"Content-Encoding: gzip\r\nContent-MD5: x\r\n\r\n" + zipped,
    }
    routes = {path: raw(sent) for path, sent in (unchanged | undone).items()}
    server = serve(routes | {"/": page(*routes)})
    records = responses(crawl(server.url, connections=1), server.origin)
    assert {path: records[path].block for path in routes} == unchanged | dict.fromkeys(
        undone, ok + b"Content-Length: 2\r\n\r\nhi"
    )
    assert not any("WARC-Truncated" in records[path].fields for path in routes)


@pytest.mark.parametrize(
    ("status", "line"), [(200, b"HTTP/1.1 200 OK"), (599, b"HTTP/1.1 599 Unknown")]
)
def test_a_status_line_of_http_2_becomes_one_that_tools_read(status, line):
    head = http_head(status, Headers(f"HTTP/2 {status} \r\nserver: x\r\n"), 1)
    assert head == line + b"\r\nserver: x\r\nContent-Length: 1\r\n\r\n"


@given(st.lists(st.binary().filter(lambda value: b"\n" not in value)))
def test_any_bytes_in_other_fields_stay(values):
    kept = b"HTTP/1.1 200 OK\r\n" + b"".join(b"X:%s\r\n folded\r\n" % each for each in values)
    headers = Headers((kept + b"Content-Encoding: br,\r\n gzip\r\n").decode("latin-1"))
    assert http_head(200, headers, None) == kept + b"\r\n"


def test_an_answer_without_its_body_never_passes_for_an_empty_one(serve, crawl, caplog):
    routes = {
        "/599": Reply("Down", 599),
        "/299": Reply("Odd", 299),
        "/a.pdf": Reply("%PDF", type="application/pdf"),
        "/docs/": page(),
    }
    server = serve(routes | {"/": page(*routes, "/gone", "/Docs")})
    records = responses(crawl(server.url, retries=0), server.origin)
    assert set(records) == {"/", "/599", "/gone", "/docs/"}  # in pywb, `/Docs` would hide `/docs/`
    assert records["/gone"].block == b"HTTP/1.1 404 X\r\nContent-Type: text/html\r\n\r\n"
    truncated = {path for path, each in records.items() if "WARC-Truncated" in each.fields}
    assert truncated == {"/599", "/gone"}
    assert "an error such as 404 for 3 URLs" in caplog.text and "without --files" in caplog.text


def test_a_file_that_was_too_large_is_named_with_its_option(serve, crawl, caplog):
    server = serve({"/": page("/a.zip"), "/a.zip": Reply(bytes(2000), type="application/zip")})
    site = crawl(server.url, files=True, max_file_size=1000)
    caplog.clear()
    assert set(responses(site, server.origin)) == {"/"}
    assert "a.zip" in caplog.text and "--max-file-size" in caplog.text
    assert "--files" not in caplog.text


def test_it_names_each_start_url(serve, crawl):
    server = serve({"*": page()})
    starts = [f"{server.url}b", f"{server.url}a"]
    lines = exported(crawl(starts))["warcinfo", None].block.decode().splitlines()
    assert lines[2:] == [f"sitewalk-start: {url}" for url in starts]


def test_a_rendered_page_is_a_response_and_a_conversion(serve, program, caplog):
    program("chromium")
    sent = b"<p>caf\xe9<script src=a.js></script>"
    script = Reply("document.body.append('ma' + 'de')", type="text/javascript")
    home = Reply(sent, type="text/html; charset=latin-1", headers={"ETag": "1"})
    server = serve({"/": home, "/a.js": script})
    with sitewalk.crawl(server.url, "a.db", render=True) as site:
        records = exported(site)
    page_keys = [("response", server.url), ("conversion", server.url)]
    assert list(records)[1:] == [*page_keys, ("response", f"{server.url}a.js")]
    response, dom = (records[key] for key in page_keys)
    assert response.body == sent and b"ETag: 1\r\n" in response.block
    assert dom.fields["WARC-Refers-To"] == response.fields["WARC-Record-ID"]
    assert dom.fields["Content-Type"] == "text/html; charset=utf-8"
    assert "café".encode() in dom.block and b"made" in dom.block

    def kinds_in_old_file():
        with sitewalk.open("a.db") as site:
            return [kind for kind, url in exported(site) if url == server.url]

    turn_back("a.db", 5)
    assert kinds_in_old_file() == ["conversion"] and "1 rendered page" in caplog.text
    with closing(sqlite3.connect("a.db")) as database, database:
        database.execute("UPDATE url SET reason = 'warning', detail = ?", (NOT_RENDERED,))
    assert kinds_in_old_file() == ["response"]


def test_a_released_file_is_archived_as_it_is():
    shutil.copy(Path(__file__).parents[1] / "released/format-1-finished.db", "old.db")
    with sitewalk.open("old.db") as site:
        records = responses(site, "http://released.test")
    assert records["/i.png"].body == b"picture" and b"An otter" in records["/a"].body


def test_a_record_has_the_address_that_answered(serve, crawl, caplog):
    Path("build").mkdir()
    Path("build/index.html").write_text(page())
    public = "https://live.test/docs/"
    assert (
        list(responses(crawl("build", site_url=public, files=True), "")) == [public]
        and not caplog.text
    )
    assert list(responses(crawl("build"), "")) == ["http://folder.localhost/"]
    assert "--site-url" in caplog.text
    server = serve({"/": page()})
    assert list(responses(crawl(server.url, site_url=public), "")) == [server.url]
    assert f"links to {public}" in caplog.text
