"""What the questions read beyond a page's markup, and whole archives asked every question."""

import logging
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import sitewalk
from bench.fuzz import spelt
from sitewalk.questions.pdfs.titles import file_name
from sitewalk.report.edges import read_edges
from sitewalk.text import harmless
from sitewalk.web.headers import Headers

logging.getLogger("sitewalk").disabled = True

HEADS = [
    *("Content-Type: text/html", "Content-Type: text/css", "Content-Type: application/pdf"),
    *("Transfer-Encoding: chunked", "Content-Encoding: gzip", "Content-Length: 9"),
    *("Location: /1", "Location: /0#a", "Refresh: 0;/2", "X-Robots-Tag: noindex"),
    *("Link: </1>; rel=canonical", "Content-Disposition: a; filename="),
]
MARKUP = [
    *("<a href=/1>", "<a href=/2#a>", "<a href=", "<img src=", "<h1>", "<title>", "</title>"),
    *("<link rel=canonical href=", "<link rel=alternate href=/1 hreflang=", "<base href="),
    *("<script type=application/ld+json>", "<meta http-equiv=refresh content=0;", "<li>", "é"),
]


def download_names(data):
    """Whatever a server offers, a PDF gets a name that can be shown."""
    words = ["; filename", "*=", "*0=", "*1*=", "utf-8''", "idna''", "%ff", "%00", '="']
    headers = Headers.of("HTTP/1.1 200 OK", [("Content-Disposition", spelt(data, words))])
    name = file_name("http://a.test/a.pdf", headers)
    assert name and name == harmless(name)


def edges_files(data):
    """A file is refused, or else it has pairs of texts and is read the same as UTF-16."""
    text = spelt(data, ['{"edges":[', '["a","b"]', "]}", ',"base_url":', "null", "\\ud800"])
    with TemporaryDirectory() as folder, suppress(sitewalk.InputError):
        path = Path(folder, "edges.json")
        path.write_text(text, "utf-8")
        found = read_edges(path)
        assert all(list(map(type, edge)) == [str, str] for edge in found.edges)
        path.write_text(text, "utf-16")
        assert read_edges(path) == found


def _archive(data):
    """A byte 255 begins another record, and 254 its body. Its first byte chooses its status."""
    for number, part in enumerate(data.split(b"\xff")[:4]):
        head, _, body = part.partition(b"\xfe")
        status = (200, 200, 301, 404, 304, 206)[int.from_bytes(head[:1]) % 6]
        fields = spelt(head[1:], [f"\r\n{each}" for each in HEADS])
        block = f"HTTP/1.1 {status} X\r\n{HEADS[0]}{fields}\r\n\r\n{spelt(body, MARKUP)}".encode()
        yield b"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.test/%d\r\n" % number
        yield b"Content-Length: %d\r\n\r\n%s\r\n\r\n" % (len(block), block)


def whole_archives(data):
    """An archive is refused, or else its export has the same pages and the same problems."""
    with TemporaryDirectory() as folder:
        source, copy = Path(folder, "a.warc"), Path(folder, "b.warc")
        source.write_bytes(b"".join(_archive(data)))
        try:
            site = sitewalk.open_warc(source)
        except sitewalk.InputError:
            return
        with site:
            site.export("mirror", Path(folder, "mirror"))
            site.export("warc", copy)
            with sitewalk.open_warc(copy) as again:
                assert again.summary().pages == site.summary().pages
                assert not site.summary().pages or not list(again.audit(baseline=site))


TARGETS = (download_names, edges_files, whole_archives)
