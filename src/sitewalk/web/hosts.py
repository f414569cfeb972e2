"""What a crawl remembers of each host, across runs too."""

from dataclasses import dataclass
from typing import NamedTuple

from sitewalk.web.results import Failure


@dataclass(slots=True)
class HostRecord:
    """The running account of our manners towards one host."""

    host: str
    requests: int = 0
    received: int = 0
    smallest_gap: float | None = None  # from an answer to the next request; 0 if any overlapped
    pauses: int = 0
    paused_seconds: float = 0.0
    paused_until: float = 0.0
    crawl_delay: float = 0.0
    address: str = ""
    last_seconds: float = 0.0  # that its latest answer took


class RobotsFile(NamedTuple):
    """One answer on the way to an origin's rules."""

    url: str
    fetched_at: float
    status: int | None
    redirect: str | None = None
    body: bytes = b""
    failure: Failure | None = None  # set if the rules could not be learnt
