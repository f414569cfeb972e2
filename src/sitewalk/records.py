"""The records that questions yield. Their fields are the columns of the commands' output."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

PageProgress = Callable[[int, int], None] | None  # it is told how many pages of how many are done


@dataclass(frozen=True, slots=True)
class Progress:
    """How a running crawl stands."""

    pages: int
    queued: int
    failed: int
    requests: int  # in this run
    seconds: float
    waiting: str | None  # why no request is under way
    remaining: float | None = None  # about how many seconds the known queue will take


@dataclass(frozen=True, slots=True)
class Download:
    """What came of `Crawl.fetch`. Without an answer it has no status, and `error` says why."""

    status: int | None
    body: bytes | None = field(repr=False)  # only of a success
    error: str | None


@dataclass(frozen=True, slots=True)
class Trap:
    """A family of URLs that was cut, since its pages brought nothing new."""

    pattern: str
    tried: int | None  # None if the file does not say
    left: int
    example: str  # of those left
    option: str  # that brings them back
    note: str | None  # a fault of the site that made the trap


@dataclass(frozen=True, slots=True)
class Summary:
    """A crawl in a few numbers."""

    pages: int
    links: int
    statuses: dict[int, int]
    failed: dict[str, int]  # by reason, most first
    skipped: dict[str, int]
    queued: int
    first_trap: str | None
    first_action: str | None
    traps: tuple[Trap, ...] = ()
    files: int = 0  # the bodies that are kept beside the pages
    file_bytes: int = 0
    first_too_large: str | None = None
    incomplete: int = 0  # rendered pages that may have more than was stored
    first_incomplete: str | None = None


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
    fetched_at: str | None = None  # such as 2026-12-29T14:03:59Z
    seconds: float | None = None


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


@dataclass(frozen=True, slots=True)
class Location:
    """Where to fix a problem. `file` is a source file if `is_source`, and else the built one."""

    file: str | None
    line: int | None
    is_source: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    """One place where a text was found: its source line, and the words around it."""

    url: str
    depth: int | None
    line: int
    text: str
    page: int | None = None  # in a PDF, from 1; `line` then counts from the top of that page


@dataclass(frozen=True, slots=True)
class SearchResult:
    """A page that has all the words. The best page scores 1."""

    url: str
    title: str | None
    score: float
    snippet: str
    section: str | None = None  # the URL of the heading under which it has them best
    page: int | None = None  # in a PDF, the best one, from 1; `section` then opens it


@dataclass(frozen=True, slots=True)
class PageText:
    """A page's own content. `hash` is that of its plain text."""

    url: str
    title: str | None
    description: str | None
    lang: str | None
    fetched_at: str
    words: int
    markdown: str
    hash: str


@dataclass(frozen=True, slots=True)
class SectionText(PageText):
    """What stands under one heading of a page. Its `url` leads to the heading."""

    headings: list[str]  # those that it stands under; its own comes last
    part: int  # from 1, if it was split
    page: int | None = None  # from 1: each page of a PDF is a section


@dataclass(frozen=True, slots=True)
class TableInfo:
    """A table, numbered from 0 in its page. One that is past the limit has no size."""

    url: str
    index: int
    id: str | None
    caption: str | None
    rows: int | None
    columns: int | None
    heading: str | None = None  # what stands above it


@dataclass(frozen=True, slots=True)
class ImageInfo:
    """An image and the first page that shows it; if it was saved, the file and that file's size."""

    url: str
    page: str
    alt: str | None
    width: int | None
    height: int | None
    file: str | None
    error: str | None


@dataclass(frozen=True, slots=True)
class Rank:
    """A page's PageRank. A site's ranks add up to 1."""

    url: str
    rank: float


@dataclass(frozen=True)
class Rows:
    """Records whose columns are known only at run time. Iterating yields one dict for each."""

    columns: list[str]
    records: Iterable[dict[str, Any]]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.records)


@dataclass(frozen=True, slots=True)
class Problem:
    """One place that needs a fix. `url` is the target, and `page` is where the link stands."""

    problem: str
    severity: str
    url: str
    page: str | None
    line: int | None
    text: str | None
    detail: str | None


@dataclass(frozen=True, slots=True)
class Finding(Problem):
    """A problem as `audit` gives it. One in the template stands for all its places."""

    fix: str
    priority: float  # from 0 to 100, the most pressing
    pages: int  # that have this problem with this target


@dataclass(frozen=True, slots=True)
class RuleInfo:
    """A rule of `audit`. Those whose group is `check` are also that command's."""

    id: str
    severity: str
    group: str
    reason: str
    fix: str
    threshold: float | None
    unit: str | None
    title: str  # in plain words, such as "Broken link"


@dataclass(frozen=True, slots=True)
class PageDetails:
    """The facts of a page. `words` are of its own content, and `inlinks` counts other pages."""

    url: str
    title: str | None
    description: str | None
    h1: str | None
    words: int
    canonical: str | None
    indexable: bool
    why_not: str | None
    inlinks: int
    depth: int | None
    bytes: int
    seconds: float | None


@dataclass(frozen=True, slots=True)
class Change:
    """One way in which a URL differs between two crawls."""

    change: str
    url: str
    old: str | None
    new: str | None
    suggestion: str | None = None  # the new page with a removed or misdirected page's content
