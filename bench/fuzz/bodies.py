"""What reads a response's codings and links, and the files that describe a site."""

import gzip
import zlib
from contextlib import suppress
from html import escape

import brotli
import zstandard

from bench.fuzz import spelt
from sitewalk.parse.compression import DamagedError, Decoder, decompress
from sitewalk.parse.header_links import header_links, refresh_target
from sitewalk.parse.redirect_rules import RedirectRules
from sitewalk.parse.sitemaps import read_sitemap
from sitewalk.urls.resolving import try_resolve
from sitewalk.web.headers import Headers

_SITE = "https://a.test/"
_CODINGS = [
    ("gzip", gzip.compress),
    ("deflate", zlib.compress),
    ("deflate", lambda data: zlib.compress(data, wbits=-15)),
    ("br", lambda data: brotli.compress(data, quality=1)),
    ("zstd", lambda data: zstandard.compress(data[:3]) + zstandard.compress(data[3:])),
]


def compression(data):
    """What was packed comes back, in whatever steps it arrives. Other bytes keep to the limit."""
    step = len(data) % 7 + 1
    for coding, pack in _CODINGS:
        decoder, packed = Decoder(coding), pack(data)
        steps = (packed[at : at + step] for at in range(0, len(packed), step))
        assert b"".join(part for each in steps for part in decoder.feed(each)) == data
        decoder.finish()
        assert decompress(packed, coding, 10) == data[:11]
        with suppress(DamagedError):
            assert len(decompress(packed[:step] + data, coding, 1000)) <= 1001


def link_headers(data):
    """No quoted text passes for a link or a parameter."""
    words = ["</a>", "; rel=", "canonical", "; anchor=", "; title=", ", ", "0; url=", "é"]
    value = spelt(data, words).replace("\r", "").replace("\n", "")
    for _, url, parameters in _canonical_links(value):
        assert "canonical" in parameters["rel"].lower()
        assert url is None or try_resolve(url) == url
    quoted = value.replace("\\", "\\\\").replace('"', '\\"')
    links = _canonical_links(f'</b>; title="{quoted}"; rel=canonical')
    assert [url for _, url, _ in links] == [f"{_SITE}b"]
    target = refresh_target(value, _SITE)
    assert target is None or try_resolve(target) == target


def _canonical_links(value):
    return list(header_links(Headers.of("HTTP/1.1 200 OK", [("Link", value)]), _SITE, "canonical"))


def sitemaps(data):
    """Its encoding changes nothing, and what a sitemap lists is read as it was written."""
    tags = ["urlset", "sitemapindex", "url", "loc", "sitemap", "item", "entry", "link", "guid"]
    words = [*(f"<{end}{tag}>" for tag in tags for end in ("", "/")), "<link href='/a'/>"]
    words += ["<![CDATA[", "]]>", "&amp;", _SITE, "é", "<?xml version='1.0'?>", "\r\n"]
    text = spelt(data, words)
    found = read_sitemap(_SITE, text.encode())
    assert all(try_resolve(url) == url for url in found.pages + found.sitemaps)
    if "\0" not in text:
        for encoding in ("utf-8-sig", "utf-16"):
            assert read_sitemap(_SITE, text.encode(encoding)) == found
    if text.isprintable() and (url := try_resolve(f"/{text}", _SITE)):
        listed = f"<urlset><url><loc>{escape(url)}</loc></url></urlset>"
        assert read_sitemap(_SITE, listed.encode()).pages == [url]


def redirects_file(data):
    """The first rule that fits wins, whatever the others are."""
    words = ["/a", "/docs", "/*", "/:x", ":splat", " /b", " 302!", " 200", " q=:q", "\n/", _SITE]
    target, *lines = spelt(data, words).replace("\r", "\n").split("\n")
    path, _, query = f"/{target}".partition("?")
    for root in (_SITE, f"{_SITE}docs/"):
        rules = RedirectRules("\r\n".join(lines), root)
        alone = [RedirectRules(line, root) for line in lines]
        matches = (each.match(path, query) for each in alone)
        assert rules.match(path, query) == next(filter(None, matches), None)
        assert len(rules.complaints) == sum(len(each.complaints) for each in alone)


TARGETS = (compression, link_headers, sitemaps, redirects_file)
