"""One site's pages, level by level.

A level is a series of waves: first the URLs that the level before linked to, then where those
redirect, and so on. A wave is sorted, and begins only when the one before has been settled. So
depth is the true fewest clicks, and a page limit cuts at the same place in every run.
"""

from collections import deque
from dataclasses import dataclass

from sitewalk.policy.traps import Family, Traps
from sitewalk.schedule.entries import Entry
from sitewalk.schedule.requests import Request
from sitewalk.urls.parts import natural_key


class Ladder:
    def __init__(self, home: str, traps: Traps | None) -> None:
        self.home = home
        self.traps = traps
        self.level = 0
        self.by_clicks = True  # False once only sitemaps and other sites still lead to pages
        self.wave: deque[Entry] = deque()
        self.pending = 0  # jobs handed out and not yet settled
        self.allowance: float = 0  # how many more pages it may fetch in this round
        self.redirected: list[Entry] = []
        self.upcoming: dict[Entry, Family | None] = {}
        self.families: dict[Entry, Family | None] = {}  # of the present level
        self.sitemap_origins: dict[str, None] = {}
        self.errands: list[Entry] = []  # they wait for the pages, which may turn out to be them

    def depth_at(self, level: int) -> int | None:
        return level if self.by_clicks else None

    def climb(self) -> bool:
        """Begin the next wave, if there is one."""
        if self.redirected:
            entries, self.redirected = self.redirected, []
        elif self.upcoming:
            self.level += 1
            self.families, self.upcoming = self.upcoming, {}
            entries = list(self.families)
        else:
            self.by_clicks = False
            return False
        entries.sort(key=lambda entry: natural_key(entry.url))
        self.wave = deque(entries)
        return True


@dataclass(slots=True, eq=False)
class Job(Request):
    """The frontier's request."""

    entry: Entry
    ladder: Ladder | None  # None off-site
