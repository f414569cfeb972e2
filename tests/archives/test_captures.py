"""What becomes of each kind of record."""

import gzip
import random
import zlib
from pathlib import Path

import brotli
import zstandard

import sitewalk
from tests.support.server import page
from tests.support.warcs import SITE, http, record, response, write

TITLED = b"<title>Whole</title><p>Some words, so that there is something to compress."
CHUNKED = "Transfer-Encoding: chunked"


def in_chunks(body):
    parts = (body[at : at + 7] for at in range(0, len(body), 7))
    return (
        b"".join(b"%x;a=b\r\n%s\r\n" % (len(each), each) for each in parts) + b"0\r\nX: y\r\n\r\n"
    )


def test_bodies_are_read_as_they_travelled_or_as_a_tool_left_them(read):
    codings = {
        "gzip": gzip.compress(TITLED),
        "br": brotli.compress(TITLED),
        "zstd": zstandard.compress(TITLED),
        "deflate": zlib.compress(TITLED, wbits=-15),
    }
    records = [
        response("/chunked", in_chunks(TITLED), CHUNKED),
        response("/dechunked", TITLED, CHUNKED),
        response("/sniffed", TITLED, type=None),
        record("response", "/h2", b"HTTP/2 200\ncontent-type:\n text/html\n\n" + TITLED),
        record("response", "/hints", b"HTTP/1.1 103 Early\r\nLink: </a>\r\n\r\n" + http(TITLED)),
        record("resource", "/resource", TITLED, type="text/html"),
        response(f"<{SITE}/brackets>", TITLED),
        response("/range", TITLED, f"Content-Range: bytes 0-{len(TITLED) - 1}/{len(TITLED)}", status="206 Partial"),
    ]  # fmt: skip
    for name, coded in codings.items():
        claim = f"Content-Encoding: {name}"
        records += [
            response(f"/{name}", coded, claim),
            response(f"/{name}-chunked", in_chunks(coded), claim, CHUNKED),
            response(f"/{name}-decoded", TITLED, claim, f"Content-Length: {len(coded)}"),
        ]
    passed_over = [
        record("response", "dns:site.test", "20200101000000\nsite.test. 1 IN A 127.0.0.1"),
        record("resource", "urn:screenshot:http://site.test/", "png", type="image/png"),
        record("metadata", "/", "outlink: /x"),
    ]
    site, rows = read(*records, *passed_over)
    assert len(rows) == len(records)
    assert {site.page(path).body for path in rows} == {TITLED}


def test_a_part_of_a_body_is_never_taken_for_the_whole(read, caplog):
    lacking = {
        "/marked": response("/marked", TITLED, Truncated="length"),
        "/segment": response("/segment", TITLED, Segment_Number=1),
        "/range": response("/range", TITLED, status="206 Partial"),
        "/unchanged": response("/unchanged", status="304 Not Modified"),
        "/head": response("/head", "", "Content-Length: 9"),
        "/lost": record("revisit", "/lost", http(), Payload_Digest="sha1:GONE"),
        "/cookie": response("/cookie", "", "Location: /cookie", "Set-Cookie: a=b", status="302 Found"),
    }  # fmt: skip
    broken = {
        "/short": response("/short", TITLED, "Content-Length: 999"),
        "/chunks": response("/chunks", in_chunks(TITLED)[:40], CHUNKED),
        "/gzip": response("/gzip", gzip.compress(TITLED)[:40], "Content-Encoding: gzip"),
    }
    site, rows = read(response("/", page(*lacking, *broken)), *lacking.values(), *broken.values())
    assert {rows[path].reason for path in lacking} == {"not-archived"}
    assert {rows[path].reason for path in broken} == {"truncated"}
    assert {each.url.removeprefix(SITE) for each in site.check()} == set(broken)
    assert all(SITE + path in caplog.text for path in lacking)


def test_a_revisit_finds_its_original_in_any_file_and_order():
    coded = gzip.compress(TITLED), "Content-Encoding: gzip"
    original = response("/", *coded, Record_ID="<urn:uuid:1>", Payload_Digest="sha1:AB", second=1)
    by_date = {"Refers_To_Target_URI": f"{SITE}/", "Refers_To_Date": "2020-01-01T00:00:01Z"}
    write("b.warc", original)
    write(
        "a.warc",
        record("revisit", "/id", http(), Refers_To="<urn:uuid:1>", Truncated="length", second=2),
        record("revisit", "/digest", b"", Payload_Digest="sha1:AB", second=2),
        record("revisit", "/date", http(), **by_date, second=2),
        record("revisit", "/", http(status="304 Not Modified"), **by_date, second=9),
    )
    with sitewalk.open_warc(["a.warc", "b.warc"]) as site:
        rows = list(site.pages())
    assert [(row.status, row.title) for row in rows] == [(200, "Whole")] * 4
    assert (rows[0].url, rows[0].depth) == (f"{SITE}/", 0)
    assert "2020-01-01" in str(rows[0].fetched_at) and "00:00:09" in str(rows[0].fetched_at)


def test_a_revisit_does_not_take_another_urls_redirect_for_its_equal_body(read):
    empty, usual = {"Payload_Digest": "sha1:EMPTY"}, {"Payload_Digest": "sha1:USUAL"}
    _, rows = read(
        response("/", TITLED),
        response("/a", "", "Location: /x", status="301 Moved", **empty),
        response("/b", "Moved", "Location: /x", status="301 Moved", **usual),
        response("/c", "Moved", "Location: /", status="301 Moved", **usual),
        record("revisit", "/", http(status="304 Not Modified"), **empty, second=9),
        record("revisit", "/c", b"", **usual, second=9),
    )
    assert (rows["/"].title, rows["/c"].redirect_to) == ("Whole", f"{SITE}/")


def test_the_latest_good_capture_counts(read, caplog):
    def later(body="<title>Later</title>", *headers, **fields):
        return response("/", body, *headers, second=9, **fields)

    _, rows = read(
        *(later(status=f"{status} No") for status in (206, 304, 403, 429, 503)),
        later("<title>Cut</title>", "Content-Length: 999"),
        later("", "Location: /", "Set-Cookie: a=b", status="302 Found"),
        record("request", "/", "POST / HTTP/1.1\r\n\r\n", Record_ID="<urn:1>"),
        later(Concurrent_To="<urn:1>"),
        later(Record_ID="<urn:2>"),
        record("request", "/", "OPTIONS / HTTP/1.1\r\n\r\n", Concurrent_To="<urn:2>"),
        response("/", "<title>Good</title>", second=5),
        response("/", "<title>Old</title>", second=1),
        response("/gone", status="404 Not Found", second=5),
        response("/gone", TITLED, second=2),
        record("request", "/form", "POST /form HTTP/1.1\r\n\r\n"),
        response("/form", TITLED),
    )
    assert (rows["/"].title, rows["/gone"].status) == ("Good", 404)
    assert "/form" not in rows and "1 URL that the archive has only for a POST" in caplog.text


def test_a_conversion_is_the_rendered_page_and_secrets_are_dropped(read):
    site, rows = read(
        response("/", "<script></script>", "Set-Cookie: a=b;\r\n hunter2", Record_ID="<urn:1>"),
        record("conversion", "/", page("/next", title="Drawn"), Refers_To="<urn:1>", type="text/html; charset=utf-8"),
        record("conversion", "/", "Only text", Refers_To="<urn:1>", type="text/plain"),
        file="saved.db",
    )  # fmt: skip
    assert rows["/"].title == "Drawn" and "/next" in rows and site.options["render"]
    assert b"hunter2" not in Path("saved.db").read_bytes()


def test_files_are_kept_up_to_the_limits(read):
    large = random.Random(1).randbytes(2_500_000)
    site, rows = read(
        response("/", page("/a.bin", "/b.bin", "/long")),
        response("/a.bin", large, type="application/zip"),
        response("/b.bin", large * 2, type="application/zip"),
        response("/long", "x" * 2000),
        max_file_size=3_000_000,
        max_page_size=1000,
    )
    assert (site.summary().files, site.summary().file_bytes) == (1, len(large))
    assert "--max-file-size" in rows["/b.bin"].detail and "--max-page-size" in rows["/long"].detail


def test_everything_counts_and_what_is_absent_is_not_broken(read):
    links = page("/closed", "/logout?action=delete", "/absent", "/a|b", "http://other.test/")
    site, rows = read(
        response("/robots.txt", "User-agent: *\nDisallow: /\nSitemap: /map.xml", type="text/plain"),
        response("/", links + '<img src="/absent.png">'),
        response("/closed", page("/deep")),
        response("/deep", TITLED),
        response("/logout?action=delete", TITLED),
        response("/a%7Cb", TITLED),
        response("/map.xml", f"<urlset><url><loc>{SITE}/listed</loc></url></urlset>", type="text/xml"),
        response("/listed", TITLED),
        response("/cdn-cgi/lone", page("/deep", "/beyond")),
        response("/lone.css", "a { background: url(lone.png) }", type="text/css"),
    )  # fmt: skip
    depths = {path: row.depth for path, row in rows.items() if row.content_type == "text/html"}
    assert depths == {
        "/": 0,
        "/closed": 1,
        "/logout?action=delete": 1,
        "/a|b": 1,
        "/deep": 2,
        "/listed": None,
        "/cdn-cgi/lone": None,
    }
    skipped = {path: row.reason for path, row in rows.items() if row.state != "fetched"}
    absent = dict.fromkeys(["/absent", "/absent.png", "/beyond", "/lone.png"], "not-archived")
    assert skipped == {**absent, "http://other.test/": "off-site"}
    assert "/robots.txt" not in rows and site.options["sitemaps"]
    assert {each.severity for each in site.check()} <= {"warning"}
    assert site.why("/absent").detail == "the archive does not hold it"
    assert len(site.unchecked()) == 2 and "--" not in "".join(site.unchecked())
    assert [row["url"] for row in site.sql("SELECT url FROM robots")] == [f"{SITE}/robots.txt"]


def starts(rows):
    return {path for path, row in rows.items() if row.depth == 0}


def test_each_site_starts_at_its_first_page_but_a_frame_starts_none(read):
    _, rows = read(
        response("http://short.test/x", "", f"Location: {SITE}/docs", status="301 Moved"),
        response("/docs", "", "Location: /docs/", status="301 Moved"),
        response("/docs/", page("/") + '<iframe src="http://video.test/embed"></iframe>'),
        response("/", TITLED, second=1),
        response("http://video.test/embed", TITLED, second=1),
        record("request", "http://ads.test/", "GET / HTTP/1.1\r\nSec-Fetch-Dest: iframe\r\n\r\n"),
        response("http://ads.test/", TITLED),
        response("http://second.test/b", TITLED, second=2),
        response("http://second.test/", TITLED, second=2),
    )
    assert starts(rows) == {"/docs", "/docs/", "http://second.test/"}
    frame = rows["http://video.test/embed"]
    assert (frame.title, frame.depth) == ("Whole", None)
    assert {row.state for row in rows.values()} == {"fetched"}


def test_warcinfo_names_the_starts(read):
    pages = [response(url, TITLED) for url in ("/", "/b", "http://other.test/")]
    for info in (f"sitewalk-start: {SITE}/b", f'wget-arguments: "--referer" "{SITE}/" "{SITE}/b"'):
        _, rows = read(record("warcinfo", None, f"software: x\r\n{info}\r\n"), *pages)
        assert starts(rows) == {"/b"} and len(rows) == 3
