"""The site that the kept crawl files are of. Any server can stand in for it, as a proxy.

To write the files of a release: PYTHONPATH=RELEASED/src python -m tests.released.kept_site FORMAT
"""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import sitewalk
from tests.support.server import Reply, Server, page, redirect, text

START = "http://released.test/"
OPTIONS = {"images": True, "sitemaps": True, "depth": 4, "delay": 0}
PAGES = {
    "/robots.txt": text("User-agent: *\nDisallow: /private"),
    "/sitemap.xml": text(f"{START}lonely\n{START}a"),
    "/": page("/a", "/b", "/moved", "/private", "http://other.test/", title="Home"),
    "/a": page("/c", "/gone", title="A", extra="<p>An otter</p><img src=/i.png>"),
    "/b": page("/d", title="B", extra="<script src=/s.js></script>"),
    "/moved": redirect("/d", 301),
    "/c": page("/e", title="C"),
    "/d": page("/", "/f", title="D"),
    "/e": page("/g", title="E"),
    "/f": page(title="F"),
    "/g": page("/too-deep", title="G"),
    "/lonely": page(title="Lonely", extra="Alone"),
    "/i.png": Reply(b"picture", type="image/png"),
}
ROUTES = {START + path[1:]: reply for path, reply in PAGES.items()}


def _interrupt(progress):
    if progress.pages >= 3:
        signal.raise_signal(signal.SIGINT)


if __name__ == "__main__":
    os.environ["http_proxy"] = Server(ROUTES).origin
    stem = Path(__file__).with_name(f"format-{sys.argv[1]}")
    sitewalk.crawl(START, f"{stem}-finished.db", **OPTIONS).close()
    with suppress(KeyboardInterrupt):
        sitewalk.crawl(START, f"{stem}-interrupted.db", progress=_interrupt, **OPTIONS)
