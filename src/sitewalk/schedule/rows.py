"""What passes between the scheduler and the file. The loop carries it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sitewalk.schedule.entries import Entry, State, Task
from sitewalk.web.hosts import HostRecord, RobotsFile
from sitewalk.web.links import Links
from sitewalk.web.results import Answer
from sitewalk.web.runs import RequestRecord

Place = tuple[int, str, int]  # in a queue: priority, sort key and id
Targets = list[tuple[Links, list[Entry]]]  # an answer's links, with the entry of each URL


@dataclass(slots=True)
class Saved:
    """What a run must know of earlier ones before it begins. It holds no queue."""

    resumed: bool = False
    last_id: int = 0
    pages: int = 0
    states: Counter[State] = field(default_factory=Counter)
    queue_sizes: dict[tuple[Task, str], int] = field(default_factory=dict)  # by task and site
    hosts: list[HostRecord] = field(default_factory=list)
    robots: list[RobotsFile] = field(default_factory=list)
    hosts_with_cookies: frozenset[str] = frozenset()  # the cookies themselves are never stored
    lessons: dict[str, Any] = field(default_factory=dict)  # of the trap rule
    probes: list[tuple[str, Answer]] = field(default_factory=list)  # pages to test a session with


class Refill(NamedTuple):
    """The next rows of one queue."""

    task: Task
    site: str
    after: Place
    limit: int


@dataclass(slots=True)
class Lookups:
    """What the scheduler asks of the file."""

    urls: set[str] = field(default_factory=set)
    refills: list[Refill] = field(default_factory=list)
    links: list[Entry] = field(default_factory=list)  # whose stored links are to be followed again
    bodies: list[Entry] = field(default_factory=list)  # for pages in a browser
    twins: list[str] = field(default_factory=list)  # sites that the crawl has just adopted
    revived: list[str] = field(default_factory=list)  # families whose cut URLs are work again


@dataclass(slots=True)
class Found:
    """The file's reply."""

    entries: list[Entry] = field(default_factory=list)  # of `urls`, and where any entry redirects
    refills: dict[Refill, list[Entry]] = field(default_factory=dict)
    links: dict[Entry, Answer] = field(default_factory=dict)
    # Those of `links` that have no rows yet, as the answer was first read without --assets.
    new_links: dict[Entry, list[Links]] = field(default_factory=dict)
    bodies: dict[Entry, Answer | None] = field(default_factory=dict)
    # URLs of the twins that were met before their adoption, the URLs that led to them, and
    # the cut URLs of the revived families.
    to_review: list[str] = field(default_factory=list)


class Answered(NamedTuple):
    answer: Answer
    redirect: Entry | None
    targets: Targets


@dataclass(slots=True)
class Changes:
    """What the file must learn, all in one transaction, and what the user must be told."""

    entries: dict[Entry, None] = field(default_factory=dict)
    outdated: list[int] = field(default_factory=list)  # URLs whose stored answer must go
    answers: dict[Entry, Answered] = field(default_factory=dict)
    new_links: dict[Entry, Targets] = field(default_factory=dict)  # of answers that are stored
    lessons: dict[str, Any] = field(default_factory=dict)
    requests: list[RequestRecord] = field(default_factory=list)
    hosts: list[HostRecord] = field(default_factory=list)
    robots: list[RobotsFile] = field(default_factory=list)
    hosts_with_cookies: list[str] | None = None  # all of them, if there is a new one
    urgent: bool = False  # a restart that missed this could be impolite
    notices: list[str] = field(default_factory=list)
