"""`crawl_page`: a site's links as a list of edges, in a file that is current while it runs."""

import logging
import time
from dataclasses import replace

from sitewalk.classic.paths import as_written, tidy
from sitewalk.crawling.planning import make_plan
from sitewalk.crawling.running import run_crawl
from sitewalk.crawling.visits import Advice, Visit
from sitewalk.errors import CrawlError
from sitewalk.export.graph_formats import write_edges
from sitewalk.files.paths import StrPath, scratch_file
from sitewalk.parse.document import parse_html
from sitewalk.parse.references import References
from sitewalk.parse.resolver import Resolver
from sitewalk.urls.parts import site_of
from sitewalk.urls.resolving import resolve
from sitewalk.urls.typed import typed_password

log = logging.getLogger("sitewalk")

_SECONDS_PER_EDGE = 2e-5  # between writes, so that a large file is not rewritten for every page


def crawl_page(
    base_url: str, max_clicks: int, filename: StrPath, *, delay: float = 1.0
) -> list[list[str]]:
    """Crawl breadth first, and return each on-site link as `[from, to]` in tidy names."""
    plan = make_plan([base_url], {"depth": max_clicks, "delay": delay, "retries": 0})
    name = tidy(plan.starts[0]) if typed_password(base_url) else base_url
    graph = _Graph(name, plan.starts[0], max_clicks, filename)
    graph.write()
    try:
        with scratch_file() as path:
            run_crawl(
                replace(plan, in_order=True, follows_links=False),
                path,
                visitor=graph.visit,
                watcher=graph.keep_current,
            )
    except CrawlError as error:
        log.warning(str(error))
    finally:
        graph.write()
    return [list(edge) for edge in graph.edges]


class _Graph:
    def __init__(self, name: str, start: str, max_clicks: int, filename: StrPath) -> None:
        self.edges: dict[tuple[str, str], None] = {}
        self._name = name
        self._sites = {site_of(start)}
        self._max_clicks = max_clicks
        self._filename = filename
        self._visited: set[str] = set()
        self._written, self._written_at = 0, 0.0

    def visit(self, visit: Visit) -> Advice:
        page, source = visit.page, tidy(visit.page.url)
        self._visited.add(source)
        self._sites.add(site_of(page.url))  # the start may have moved to its `www.` twin
        if (visit.depth or 0) >= self._max_clicks:
            return Advice(links=[])
        references = References(parse_html(page.body, page.charset), page.url, Resolver())
        follow = []
        for href in references.hrefs:
            written = as_written(references.base, href)
            if written and site_of(written) in self._sites:
                target = tidy(written)
                self.edges[source, target] = None
                # The crawl itself asks robots.txt about the tidy name.
                if target not in self._visited and visit.allows(written):
                    follow.append(resolve(target) or target)
        return Advice(links=follow)

    def keep_current(self, _progress: object) -> None:
        is_due = time.monotonic() - self._written_at >= self._written * _SECONDS_PER_EDGE
        if len(self.edges) > self._written and (is_due or self._written < 1000):
            self.write()

    def write(self) -> None:
        write_edges(self._name, self.edges, self._filename)
        self._written, self._written_at = len(self.edges), time.monotonic()
