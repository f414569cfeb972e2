"""A caller's look at each page while the crawl runs: to stop there, or to choose its links."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sitewalk.web.results import StoredPage


class Visit(NamedTuple):
    page: StoredPage
    depth: int | None
    allows: Callable[[str], bool]  # what robots.txt says of a URL of this site


class Advice(NamedTuple):
    stop: bool = False
    links: Sequence[str] | None = None  # to follow in place of the page's own


Visitor = Callable[[Visit], Advice]
