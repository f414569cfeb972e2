"""What a crawl logs of each run, and of each request."""

from enum import StrEnum
from typing import Any, NamedTuple

ABANDONED = "abandoned"  # the failure of a request that was under way when its run ended

# The options that a run is remembered with. None of them can hold a credential.
MANNERS_OPTIONS = (
    *("user_agent", "ignore_robots", "robots", "delay", "connections", "timeout", "retries"),
    *("max_wait", "follow_actions", "follow_traps", "obey_nofollow", "allow_private", "insecure"),
    *("subdomains", "sitemaps", "assets", "external", "images", "files", "render"),
)


class Run(NamedTuple):
    number: int
    began_at: float
    ended_at: float | None  # None, like `ended`, while it runs and after a kill
    ended: str | None
    options: dict[str, Any]
    access: list[str]  # of "login", "password", "cookies", "headers", "certificate" and "proxy"


class Delivery(StrEnum):
    """Whether a server got the request. The values are public, in the view `requests`."""

    SENT = "sent"
    UNSURE = "unsure"  # its worker or its connection was lost before we could know
    UNSENT = "unsent"  # there was no connection to send it on
    DISK = "disk"  # a folder answered it


class RequestRecord(NamedTuple):
    url: str | None  # None for the steps of a login, whose URLs may hold secrets
    began_at: float  # when the gate let it go
    seconds: float  # that it took, as its worker measured
    status: int | None  # as it was sent, even if the body was then of no use
    host: str
    delivery: str
    failure: str | None  # a `Reason`, or `ABANDONED`
    forbidden_by: str | None  # the rule of the robots.txt in force, for the run's user agent
    rules_unknown: bool  # that robots.txt could not be read
    crawl_delay: float | None  # that it asked for, obeyed or not
    retry_after: float | None
    ended_at: float  # when the gate learnt that its connection was free
    received: int
