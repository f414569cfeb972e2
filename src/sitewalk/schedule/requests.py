"""What waits at the gate. Each attempt at a request takes a permit of its own."""

from dataclasses import dataclass, field
from typing import Self

from sitewalk.schedule.entries import Entry, Role
from sitewalk.urls.parts import origin_of
from sitewalk.web.results import Result, Want


@dataclass(slots=True, eq=False)
class Request:
    """A URL to fetch. Requests are told apart by identity."""

    url: str
    want: Want
    roles: Role = field(default=Role.NONE, kw_only=True)  # the ways in which its URL was met
    referrer: str | None = field(default=None, kw_only=True)  # as in web/referrers.py
    page_headers: tuple[str, ...] = field(default=(), kw_only=True, repr=False)  # a script's


@dataclass(slots=True, eq=False)
class QueuedRequest(Request):
    """It comes from the frontier's queue, and its result goes back there."""

    is_start: bool = False

    @classmethod
    def of(cls, entry: Entry, want: Want) -> Self:
        return cls(entry.url, want, entry.is_start, roles=entry.roles, referrer=entry.referrer)


@dataclass(slots=True, eq=False)
class SingleRequest(Request):
    """The program that runs the crawl made it. The file learns nothing of it."""

    result: Result | None = None


@dataclass(slots=True, eq=False)
class SessionRequest(Request):
    """A step in opening or testing a session. It goes first, and alone."""

    want: Want = Want.SESSION
    is_login: bool = False  # the user named it, so neither robots.txt nor a sign of acting bars it
    form: bytes | None = None
    form_page: str | None = None

    @property
    def headers(self) -> tuple[str, ...]:
        """Sites check that a form comes from their own page."""
        page = self.form_page
        return (f"Origin: {origin_of(page)}", f"Referer: {page}") if page else ()
