"""The records that questions yield. Their fields are the columns of the commands' output."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Progress:
    """How a running crawl stands."""

    pages: int
    queued: int
    failed: int
    requests: int  # in this run
    seconds: float
    waiting: str | None  # why no request is under way


@dataclass(frozen=True, slots=True)
class PageRow:
    """A URL that the crawl met, and what became of it: a row of the `pages` view."""

    url: str
    state: str
    status: int | None
    depth: int | None
    content_type: str | None
    title: str | None
    description: str | None
    canonical: str | None
    noindex: int | None
    bytes: int | None
    redirect_to: str | None
    final_url: str | None
    final_status: int | None
    reason: str | None
    detail: str | None


@dataclass(frozen=True, slots=True)
class LinkCount:
    """How often a URL is linked: in all, and from how many pages."""

    url: str
    count: int
    pages: int


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why a URL is as it is, a shortest click path to it, and the pages that point to it."""

    url: str
    state: str
    reason: str | None
    detail: str | None
    path: list[str]
    referrers: list[str]


@dataclass(frozen=True, slots=True)
class RobotsAnswer:
    """Whether a URL may be fetched, and the line of robots.txt that decided."""

    url: str
    allowed: bool
    rule: str | None
    line: int | None
    crawl_delay: float | None


@dataclass(frozen=True)
class Rows:
    """Records whose columns are known only at run time. Iterating yields one dict for each."""

    columns: list[str]
    records: Iterable[dict[str, Any]]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.records)
