"""What names a mirror's files, and rewrites the URLs in them."""

import atexit
import re
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urljoin

import turbohtml

import sitewalk
from bench.fuzz import spelt
from sitewalk.export.mirror.layout import Layout
from sitewalk.export.mirror.links import MirrorLinks
from sitewalk.export.mirror.markup import MarkupMirror
from sitewalk.export.mirror.names import ENTRY, WantedName, folded, paths_for
from sitewalk.export.mirror.sheets import mirrored_sheet
from sitewalk.export.short_names import LONGEST_PATH
from sitewalk.parse.css import MAY_HOLD_URL
from sitewalk.parse.css_places import places_in_css
from sitewalk.parse.document import base_url
from sitewalk.store.reader import Reader
from sitewalk.urls.resolving import try_resolve
from sitewalk.web.headers import Headers

SITE = "http://site.test"
PAGE, SHEET = f"{SITE}/d/page", f"{SITE}/s/a.css"
TYPES = {
    PAGE: "text/html",
    f"{SITE}/": "text/html",
    SHEET: "text/css",
    f"{SITE}/i?a&b": "image/png",
}
HREFS = ["/d/page", "/s/a.css", "/i?a&b", "../", SITE, "#", "é"]
UNSAFE = re.compile(r'^\.|[. ]$|^$|[\x00-\x1f<>:"\\|?*]|^(aux|con|nul|com1) *(\.|$)', re.IGNORECASE)


@cache
def _site():
    """The links of a small site's mirror, and one of its pages."""
    folder = TemporaryDirectory()
    atexit.register(folder.cleanup)
    archive, crawl = Path(folder.name, "a.warc"), Path(folder.name, "a.db")
    with archive.open("w", newline="") as file:
        for url, type in TYPES.items():
            fields = f"WARC-Type: resource\r\nWARC-Target-URI: {url}\r\nContent-Type: {type}"
            file.write(f"WARC/1.1\r\n{fields}\r\nContent-Length: 1\r\n\r\nx\r\n\r\n")
    sitewalk.open_warc(archive, crawl).close()
    reader = Reader(crawl)
    return MirrorLinks(reader, Layout(reader)), reader.load(reader.page(reader.id_of(PAGE)))


def _check_link(old, new, url, base):
    """An href of the file for `url` leads to its target's file, if the mirror has one."""
    paths = _site()[0].paths
    target = try_resolve(old, base)
    if target in paths and not old.strip().startswith("#") and old.strip():
        followed = urljoin(f"file:///{paths[url]}", new.strip()).partition("#")[0]
        assert unquote(followed) == f"file:///{paths[target]}", (old, new)


def mirror_names(data):
    """Each URL gets a short path that every disk allows, and takes for no other."""
    words = ["/", "\n", ".html", "%2e", "%20", "con", "?", "É", "e\u0301", "\u200c", "x" * 60, "#/"]
    urls = {try_resolve(f"{SITE}/{line}") for line in spelt(data, words).split("\n")} - {None}
    paths = paths_for(WantedName(url, ".html" * (len(url) % 2), len(url) % 3 == 0) for url in urls)
    files = [ENTRY, *paths.values()]
    folders = {str(folder) for path in files for folder in PurePosixPath(path).parents}
    assert len({*map(folded, files), *map(folded, folders)}) == len(files) + len(folders)
    for path in files:
        assert len(path.encode()) <= LONGEST_PATH
        assert not any(map(UNSAFE.search, path.split("/")))


def mirror_markup(data):
    """The elements and their text stay, and each link still leads to its target."""
    words = ["<a href=", '<a href="', "<img srcset='", "<p style=", "<base href=", "url(", " src="]
    words += [
        "<svg>",
        "<table>",
        "<style>",
        "</style>",
        "<iframe srcdoc='",
        " crossorigin",
        "&amp;",
    ]
    text = spelt(data, [*words, "<meta http-equiv=refresh content='0;url=", "<body ", *HREFS])
    if "<body" in text.lower().partition("<svg")[2]:
        return  # a browser ends the drawing there, and `Tags` does not
    links, page = _site()
    body = f"\ufeff{text}".encode()
    mirrored = MarkupMirror(links, lends_encoding=False)(page._replace(body=body)).body
    before, after = turbohtml.parse(body), turbohtml.parse(mirrored)
    for old, new in zip(before.select("*"), after.select("*"), strict=True):
        assert old.tag == new.tag
        assert old.text == new.text or "<style" in text.lower()
        if old.tag == "a" and old.attr("href"):
            _check_link(old.attr("href"), new.attr("href"), PAGE, base_url(before, PAGE))


def mirror_sheets(data):
    """No URL comes or goes, and each still leads to its target."""
    words = ["url(", 'url("', "@import ", "a{b:", "image-set(", "/*", "*/", "\\\n", "\r\n", *HREFS]
    css = spelt(data, words)
    mirrored = mirrored_sheet(SHEET, css.encode(), Headers(), _site()[0]).decode()
    places = places_in_css(css)
    if any(MAY_HOLD_URL.search(each.href) for each in places):
        return  # once that is escaped, the reader may pass over the whole rule
    for old, new in zip(places, places_in_css(mirrored), strict=True):
        if not new.href.startswith("data:"):
            _check_link(old.href, new.href, SHEET, SHEET)


TARGETS = (mirror_names, mirror_markup, mirror_sheets)
