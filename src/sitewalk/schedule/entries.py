"""One URL of a crawl, as the scheduler tracks it and the file stores it."""

import sys
from dataclasses import dataclass, field
from enum import Enum, auto

from sitewalk.web.headers import HTML_TYPES
from sitewalk.web.hosts import HostRecord, RobotsFile
from sitewalk.web.links import Links
from sitewalk.web.results import Answer, Failure, Skip, Want

QUEUED, FETCHED, FAILED, SKIPPED = "queued", "fetched", "failed", "skipped"
UNPLACED = sys.maxsize


class Holding(Enum):
    """How much of a URL's answer the file holds."""

    PAGE = auto()
    ALL = auto()  # the body, or an answer whose body is of no use
    HEADERS = auto()
    UNREAD_HTML = auto()
    UNPARSED_HTML = auto()  # fetched as something else, an image say

    @staticmethod
    def of(status: int, content_type: str | None, has_body: bool, is_page: bool) -> "Holding":
        if is_page:
            return Holding.PAGE
        if status == 200 and content_type in HTML_TYPES:
            return Holding.UNPARSED_HTML if has_body else Holding.UNREAD_HTML
        return Holding.HEADERS if status == 200 and not has_body else Holding.ALL

    def serves(self, want: Want) -> bool:
        if self in (Holding.PAGE, Holding.ALL) or want is Want.STATUS:
            return True
        return self is (Holding.HEADERS if want is Want.PAGE else Holding.UNPARSED_HTML)


@dataclass(slots=True, eq=False)
class Entry:
    id: int
    url: str
    state: str = QUEUED
    verdict: Failure | Skip | None = None
    depth: int | None = None
    holding: Holding | None = None
    # The rest belongs to one run, and is worked out again when a crawl resumes.
    level: int = UNPLACED  # where it stands as a page of its site
    errand: Want | None = None  # what it is wanted for, if not as a page
    judged: bool = False
    parent: "Entry | None" = None

    @property
    def answered(self) -> bool:
        return self.state in (FETCHED, FAILED)


@dataclass(slots=True)
class Changes:
    """What the file must learn, all in one transaction."""

    entries: dict[Entry, None] = field(default_factory=dict)
    outdated: list[int] = field(default_factory=list)  # URLs whose stored answer must go
    answers: dict[int, tuple[Answer, int | None]] = field(default_factory=dict)  # and redirect
    links: list[tuple[int, Links, list[Entry]]] = field(default_factory=list)  # source, targets
    hosts: list[HostRecord] = field(default_factory=list)
    robots: list[RobotsFile] = field(default_factory=list)
    hosts_with_cookies: list[str] | None = None  # all of them, if there is a new one
    urgent: bool = False  # a restart that missed this could be impolite


@dataclass(slots=True)
class Memory:
    """What earlier runs left in the file."""

    entries: dict[str, Entry] = field(default_factory=dict)
    hosts: list[HostRecord] = field(default_factory=list)
    robots: list[RobotsFile] = field(default_factory=list)
    resumed: bool = False
    hosts_with_cookies: frozenset[str] = frozenset()  # the cookies themselves are never stored
