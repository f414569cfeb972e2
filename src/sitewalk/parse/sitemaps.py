"""Sitemaps as sites really publish them: XML, an index, RSS, Atom or text, perhaps gzipped."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from sitewalk.parse.compression import decompress
from sitewalk.parse.encodings import decoded, markup_encoding
from sitewalk.settings import MAX_SITEMAP_SIZE
from sitewalk.urls.resolving import try_resolve
from sitewalk.web.results import NO_SITEMAP

_ENTRIES = ("url", "sitemap", "item", "entry")
_HEAD_SIZE = 8192
_ROOT = re.compile(
    r"<(?:(?P<html>!doctype\s+html|html|head|body)"
    r"|(?:\w+:)?(?:urlset|sitemapindex|rss|feed|rdf))[\s>/]",
    re.IGNORECASE,
)
_TAG_WITH_CAPITALS = re.compile(rb"<(?![a-z]+>)(?i:url|sitemap|loc)>")
_CDATA_OR_STRAY_AMPERSAND = re.compile(
    rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#[0-9]+|#x[0-9A-Fa-f]+);)", re.DOTALL
)


class Sitemap(NamedTuple):
    pages: list[str]
    sitemaps: list[str]
    warning: str | None = None


def unzipped(body: bytes) -> bytes:
    """A `.gz` file is known by its bytes, since names and headers often lie."""
    return decompress(body, "gzip", MAX_SITEMAP_SIZE) if body.startswith(b"\x1f\x8b") else body


def read_sitemap(url: str, body: bytes) -> Sitemap:
    """Many sites answer 200 for a sitemap that they lack, so its bytes must show that it is one."""
    body = _in_utf8(body)
    root = _ROOT.search(body[:_HEAD_SIZE].decode(errors="replace"))
    if root and root["html"]:
        return Sitemap([], [], f"{NO_SITEMAP}: it is an HTML page")
    found = _read(url, body)
    if found.pages or found.sitemaps:
        return found
    if _TAG_WITH_CAPITALS.search(body):
        return Sitemap([], [], f"{NO_SITEMAP}: its tags must be in lower case, as in <loc>")
    if not root:
        return Sitemap([], [], f"{NO_SITEMAP}: it is neither a sitemap, a feed nor a list of URLs")
    return found


def _in_utf8(body: bytes) -> bytes:
    """A byte-order mark wins over the declaration, which an editor leaves as it was."""
    declared = markup_encoding(body[:_HEAD_SIZE].lstrip(), None, is_xml=True).name
    return decoded(body, declared).encode().lstrip()


def _read(url: str, body: bytes) -> Sitemap:
    if not body.startswith(b"<"):
        lines = (line.strip() for line in body.decode().splitlines())
        return Sitemap([page for line in lines if (page := try_resolve(line))], [])
    # Escaping every other `&` keeps `&copy=2` as it is, and leaves no entity to expand.
    mended = _CDATA_OR_STRAY_AMPERSAND.sub(lambda m: m[1] or b"&amp;", body)
    found = Sitemap([], [])
    for tag, href in _entries(mended):
        if target := try_resolve(href, url):
            (found.sitemaps if tag == "sitemap" else found.pages).append(target)
    if len(mended) > len(body):
        return found._replace(warning="the sitemap has a bare &, which was read as &amp;")
    return found


def _entries(xml: bytes) -> Iterator[tuple[str, str]]:
    tags = [f"{{*}}{name}" for name in _ENTRIES]
    events = etree.iterparse(
        io.BytesIO(xml),
        tag=tags,
        encoding="utf-8",
        recover=True,
        resolve_entities=False,
        no_network=True,
    )
    try:
        for _, entry in events:
            tag = entry.tag.rpartition("}")[2]
            if href := _address(entry, tag).strip():
                yield tag, href
            entry.clear()
            while entry.getprevious() is not None and entry.getparent() is not None:
                del entry.getparent()[0]
    except etree.XMLSyntaxError:
        return  # not even a recovering parser finds an element


def _address(entry: etree._Element, tag: str) -> str:
    own = entry.tag.removesuffix(tag)  # the entry's namespace: an image's `loc` is in another
    if tag == "entry":
        links = (
            link for link in entry.findall(f"{own}link") if link.get("rel") in (None, "alternate")
        )
        return next((link.get("href") or "" for link in links), "")
    if tag == "item":
        guid = (entry.findtext(f"{own}guid") or "").strip()
        return entry.findtext(f"{own}link") or (guid if guid.startswith("http") else "")
    return entry.findtext(f"{own}loc") or (entry.text or "" if tag == "sitemap" else "")
