"""One URL of a crawl: a row of the `url` table. Only `frontier.py` changes an entry.

The numbers of `Part`, `Role` and `Task` are stored, and so are part of the file's format.
"""

from dataclasses import dataclass
from enum import IntEnum, IntFlag, StrEnum

from sitewalk.policy.traps.leads import Lead
from sitewalk.web.headers import HTML_TYPES
from sitewalk.web.levels import NO_LEVEL
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure, Skip, Want


class State(StrEnum):
    QUEUED = "queued"
    FETCHED = "fetched"
    FAILED = "failed"
    SKIPPED = "skipped"


class Part(IntFlag):
    """What the crawl needs of a URL, and what the file has of it."""

    NOTHING = 0
    STATUS = 1
    BODY = 2
    LINKS = 4  # as a page
    LISTING = 8  # as a sitemap
    ALL = 15


class Role(IntFlag):
    """The ways in which a URL was met. Options decide which of them make it work."""

    NONE = 0
    PAGE = 1  # a start URL, or the target of a link that may be followed
    LISTED = 2  # in a sitemap
    SITEMAP = 4
    IMAGE = 8
    ASSET = 16  # any other file that a page or a style sheet uses
    RESOURCE = 32  # a rendered page asked for it
    EXTERNAL = 64  # a link leads to it off the start sites
    UNFOLLOWED = 128  # the target of a link that we were told not to follow
    ACTING_LINK = 256  # the target of a link that acts; a plain link may still lead to it
    ACTS = 512  # a link says that the URL itself acts
    STYLE = 1024  # with ASSET: it is a style sheet
    PICTURE = 2048  # with ASSET: it is an image, but not the one that an `img` shows
    VERSION = 4096  # a page names it as its canonical, or as its version in another language
    REVISITED = 8192  # with LISTED: an earlier crawl had its path, so it is never cut as a trap
    VARIANT = 16384  # with RESOURCE: a page gave headers, so its stored answer may not suit another


class Task(IntEnum):
    """The two queues that each site has."""

    FETCH = 1
    REVIEW = 2  # judge it again and follow its stored links, with no request


@dataclass(slots=True, eq=False)
class Entry:
    id: int
    url: str
    state: State = State.QUEUED
    verdict: Failure | Skip | None = None
    depth: int | None = None
    have: Part = Part.NOTHING
    roles: Role = Role.NONE
    level: int = NO_LEVEL
    hops: int = 0  # the redirects and imports in a row at the end of the shortest way to it
    lead: Lead | None = None  # for the trap rule, until it has an answer
    blame: str | None = None  # the page to name if its path proves to grow without end
    referrer: str | None = None  # the first page that embeds it, as in web/referrers.py
    task: Task | None = None
    priority: int = 0
    sort_key: str = ""  # among those of one priority; where it is empty, the first met goes first
    redirect: str | None = None
    sign: Skip | None = None  # why a link to it seems to act
    is_sequel: bool = False  # it differs only in a number from the page that led to it
    is_out: bool = False  # it has left its queue, and the result has not come

    @property
    def is_start(self) -> bool:
        return self.level == 0 and self.hops == 0

    @property
    def is_file(self) -> bool:
        """Whether it was met as anything but a page."""
        return bool(self.roles & (Role.IMAGE | Role.ASSET | Role.SITEMAP | Role.EXTERNAL))

    @property
    def is_known_to_act(self) -> bool:
        is_refused = self.verdict is not None and self.verdict.reason is Reason.ACTION
        return is_refused and Role.ACTS in self.roles


def want_for(missing: Part, roles: Role, *, keeps_files: bool) -> Want:
    """The request that brings these parts, or most of them."""
    if Part.LISTING in missing:
        return Want.SITEMAP
    if Part.LINKS in missing:
        return Want.PAGE_OR_FILE if Part.BODY in missing else Want.PAGE
    if Part.BODY not in missing:
        return Want.STATUS
    if Role.STYLE in roles and Role.IMAGE not in roles:
        return Want.STYLE
    return Want.FILE if keeps_files else Want.IMAGE


def parts_in(answer: Answer, want: Want) -> Part:
    """The parts that no further request could add to this answer."""
    if want is Want.VARIANT:  # a link to the URL may yet bring a page
        return Part.STATUS | Part.BODY
    if answer.page or answer.status != 200:
        return Part.ALL
    parts = Part.STATUS
    if answer.has_body or want in (Want.IMAGE, Want.FILE, Want.PAGE_OR_FILE):
        parts |= Part.BODY
    if answer.content_type not in HTML_TYPES or want in (Want.PAGE, Want.PAGE_OR_FILE):
        parts |= Part.LINKS
    if want is Want.SITEMAP:
        parts |= Part.LISTING
    return parts
