"""Reads a report without a browser, and builds the site that the viewer's lists are tried on."""

import base64
import gzip
import html
import json
import re
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from tests.support.healthy import healthy, links
from tests.support.server import redirect

FORMULA = "=cmd|' /C calc'!A0"
DEEP = "/blog/archive/of/every/year/since/the/shop/opened"
LONG_TARGETS = [f"{DEEP}/{name}/with/a/common/ending/index.html" for name in ("spring", "autumn")]
GARDENS = "/blog/g%C3%A4rten"
DOCS = [f"/docs/{number}" for number in range(1, 121)]


class Row(NamedTuple):
    url: str
    path: str
    address: str | None
    depth: int | None
    title: str | None
    kind: str
    status: int | str
    rank: float
    links_in: int
    links_out: int
    parent: int
    is_start: bool
    leads_to: int


class Report:
    def __init__(self, path="report.html"):
        self.html = Path(path).read_text("utf-8")
        packed = re.search(r'<script id="data"[^>]*>([^<]*)', self.html)[1]
        self.data = json.loads(gzip.decompress(base64.b64decode(packed)))
        self.crawl = crawl = self.data["crawl"]
        self.rows = [Row(*url, *row) for url, row in zip(crawl["urls"], crawl["rows"], strict=False)]  # fmt: skip
        self.paths = [url[1] for url in crawl["urls"]]
        self.mapped = self.paths[: len(crawl["links"])]
        self.links = {
            (self.paths[source], self.paths[target])
            for source, gaps in enumerate(crawl["links"])
            for target in accumulate(gaps)
        }

    def row(self, path):
        return self.rows[self.paths.index(path)]

    def parent_of(self, path):
        return self.paths[self.row(path).parent]

    @property
    def words(self):
        """The Overview's text, in the order in which it is read."""
        markup = self.html.partition('<section id="overview"')[2].partition("<footer")[0]
        return " ".join(html.unescape(re.sub(r"^[^>]*>|<[^>]*>", " ", markup)).split())

    @property
    def problems(self):
        """The places of each rule and target, as target, page and line."""
        return {
            (each["rule"], self.paths[each["target"]]): [
                (self.paths[target], self.paths[page], line)
                for target, page, line, *_ in each["places"]
            ]
            for each in self.crawl["problems"]
        }

    def changes(self, group):
        return {(kind, names[1]) for its, kind, _, _, names, *_ in self.crawl["changes"] if its == group}  # fmt: skip


def shop(*, is_earlier=False):
    """Every page's footer has a broken link. The earlier site has one other fault, and less text."""

    def with_footer(name, **parts):
        return healthy(name, footer=links("/gone"), **parts)

    posts = [GARDENS, "/blog/long", "/blog/framing", "/blog/moved", "/blog/forward"]
    formula = f'<a href="/blog/lost">{FORMULA}</a>'
    return {
        "/": with_footer("Home", body=links("/docs/", "/blog/", *["/mended"] * is_earlier)),
        "/docs/": with_footer("Docs", body=links(*DOCS, "/blog/both")),
        **{path: with_footer(f"Doc {path}", body=links("/blog/")) for path in DOCS},
        "/docs/7": with_footer("Doc seven", description=""),
        "/blog/": with_footer("Blog", body=links(*posts, "/blog/both")),
        "/blog/both": with_footer("Linked from both"),
        GARDENS: with_footer("Gardens" if is_earlier else "Our gardens", body=formula),
        "/blog/long": with_footer("Long", body=links(*([] if is_earlier else LONG_TARGETS))),
        "/blog/framing": with_footer("Framing", body='<iframe src="/blog/framed"></iframe>'),
        "/blog/framed": with_footer("Framed"),
        "/blog/moved": redirect("/blog/landed", 301),
        "/blog/landed": with_footer("Landed"),
        "/blog/forward": '<meta http-equiv="refresh" content="0; url=/blog/refreshed">',
        "/blog/refreshed": with_footer("Refreshed"),
    }
