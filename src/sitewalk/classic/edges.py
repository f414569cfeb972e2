"""`crawl_page`: a site's links as a list of edges, in a file that is current while it runs."""

import logging
import time
from contextlib import suppress

from sitewalk import Crawl, CrawlError, CrawlOptions, Page
from sitewalk.boundary import raises_only_ours
from sitewalk.classic.paths import as_written, tidy
from sitewalk.export.graph_formats import write_edges
from sitewalk.files.paths import StrPath
from sitewalk.parse.document import parse_page
from sitewalk.parse.references import References
from sitewalk.parse.resolver import Resolver
from sitewalk.urls.parts import origin_of, site_of, target_of
from sitewalk.urls.typed import typed_password
from sitewalk.web.results import StoredPage

log = logging.getLogger("sitewalk")

_SECONDS_PER_EDGE = 2e-5  # between writes, so that a large file is not rewritten for every page


@raises_only_ours
def crawl_page(
    base_url: str, max_clicks: int, filename: StrPath, *, delay: float = 1.0
) -> list[list[str]]:
    """Crawl breadth first, and return each on-site link as `[from, to]` in tidy names."""
    options: CrawlOptions = {"depth": max_clicks, "delay": delay, "retries": 0}
    with Crawl(base_url, follow_links=False, **options) as crawl:
        name = tidy(crawl.starts[0]) if typed_password(base_url) else base_url
        graph = _Graph(name, crawl, max_clicks, filename)
        graph.write()
        try:
            for page in crawl:
                crawl.follow(page, graph.add(page))
                graph.keep_current()
        except CrawlError as error:
            log.warning(str(error))
        finally:
            graph.write()
    return [list(edge) for edge in graph.edges]


class _Graph:
    def __init__(self, name: str, crawl: Crawl, max_clicks: int, filename: StrPath) -> None:
        self.edges: dict[tuple[str, str], None] = {}
        self._name = name
        self._crawl = crawl
        self._sites = {site_of(crawl.starts[0])}
        self._origins: set[str] = set()
        self._max_clicks = max_clicks
        self._filename = filename
        self._visited: set[str] = set()
        self._written, self._written_at = 0, 0.0

    def add(self, page: Page) -> list[str]:
        """Note the page's edges. Returns the URLs to go on to."""
        source = tidy(page.url)
        self._origins.add(origin_of(page.url))
        self._visited.add(source)
        self._sites.add(site_of(page.url))  # the start may have moved to its `www.` twin
        if (page.depth or 0) >= self._max_clicks:
            return []
        stored = StoredPage(page.url, page.body, page.charset, page.content_type)
        references = References(parse_page(stored), page.url, Resolver())
        follow = []
        for href in references.hrefs:
            written = as_written(references.base, href)
            if written and site_of(written) in self._sites:
                target = tidy(written)
                self.edges[source, target] = None
                # The crawl itself asks robots.txt about the tidy name.
                if target not in self._visited and self._is_allowed(written, page):
                    follow.append(target)
        return follow

    def _is_allowed(self, url: str, page: Page) -> bool:
        """An origin that has given no page is judged by this page's robots.txt, with no request."""
        origin = origin_of(url if origin_of(url) in self._origins else page.url)
        return self._crawl.robots(origin + target_of(url)).allowed

    def keep_current(self) -> None:
        is_due = time.monotonic() - self._written_at >= self._written * _SECONDS_PER_EDGE
        if len(self.edges) > self._written and (is_due or self._written < 1000):
            with suppress(PermissionError):  # Windows replaces no file that a reader has open
                self.write()

    def write(self) -> None:
        write_edges(self._name, self.edges, self._filename)
        self._written, self._written_at = len(self.edges), time.monotonic()
