"""Each site's two queues. The `url` table holds them, and memory only a window on each head."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator

from sitewalk.policy.pace import connections_for
from sitewalk.policy.scope import Scope
from sitewalk.schedule.entries import Entry, Task
from sitewalk.schedule.rows import Place, Refill
from sitewalk.settings import Settings
from sitewalk.urls.parts import host_of_site
from sitewalk.web.levels import NO_LEVEL

WIDEST_WINDOW = 1000
_ALL_WINDOWS = 20_000  # entries in the windows of all sites together
_BEFORE_ALL: Place = (-1, "", 0)


def place_of(entry: Entry) -> Place:
    return entry.priority, entry.sort_key, entry.id


class Window:
    """Holds every waiting entry of one queue up to the place `_last`. The file has the rest."""

    def __init__(self, task: Task, size: int) -> None:
        self.size = size  # of the whole queue, with the entries that are out
        self._task = task
        self._heap: list[tuple[Place, Entry]] = []
        self._last: Place | None = _BEFORE_ALL if size else None  # None: it holds the whole queue

    def __iter__(self) -> Iterator[Entry]:
        return (entry for _, entry in self._heap)

    def add(self, entry: Entry, width: int) -> None:
        self.size += 1
        place = place_of(entry)
        if self._last is None or place <= self._last:
            heapq.heappush(self._heap, (place, entry))
        if len(self._heap) > 2 * width:
            self._heap = sorted(self._heap)[:width]
            self._last = self._heap[-1][0]

    def head(self) -> Entry | None:
        """An entry that has moved or left is not sought in the heap, but dropped here."""
        while self._heap:
            place, entry = self._heap[0]
            if entry.task is self._task and not entry.is_out and place == place_of(entry):
                return entry
            heapq.heappop(self._heap)
        return None

    @property
    def is_head_unknown(self) -> bool:
        return self._last is not None and self.head() is None

    def refill_from(self, width: int) -> Place | None:
        """The place after which it needs more rows, if it is running low."""
        self.head()
        return self._last if len(self._heap) <= width // 2 else None

    def refill(self, entries: list[Entry], last: Place | None) -> None:
        for entry in entries:
            heapq.heappush(self._heap, (place_of(entry), entry))
        self._last = last


class SiteQueue:
    def __init__(self, site: str, home: str | None, backlog: int, fetches: int, reviews: int):
        self.site = site
        self.home = home  # None off the start sites
        self.backlog = backlog  # how many requests are kept waiting at the gate
        self.fetches, self.reviews = Window(Task.FETCH, fetches), Window(Task.REVIEW, reviews)
        self.windows = {Task.FETCH: self.fetches, Task.REVIEW: self.reviews}
        self.reviewing: set[Entry] = set()  # out, for a review
        self.fetching: set[Entry] = set()  # out, for a request
        self.at_gate: set[str] = set()  # the URLs of those whose request has not begun

    def lowest_level_to_fetch(self) -> int:
        head = self.fetches.head()
        return min((each.level for each in (*self.fetching, head) if each), default=NO_LEVEL)

    def may_lead_further(self, priority: int) -> bool:
        """Whether a review, or a request that went before this priority, has yet to end."""
        return self.reviews.size > 0 or any(each.priority < priority for each in self.fetching)

    def has_unread_page_above(self, level: int) -> bool:
        """Whether a request or a review may yet bring the links of a shallower page."""
        pending = filter(None, (*self.fetching, *self.reviewing, self.reviews.head()))
        return self.reviews.is_head_unknown or any(each.level < level for each in pending)


class Queues:
    """A site is *awake* from any change in its queues until the frontier has looked at it."""

    def __init__(self, settings: Settings, scope: Scope, sizes: dict[tuple[Task, str], int]):
        self._settings = settings
        self._scope = scope
        self._saved_sizes = sizes
        self._sites: dict[str, SiteQueue] = {}
        self._by_home: dict[str | None, list[SiteQueue]] = {}
        self.fetching_by_home: Counter[str | None] = Counter()
        self._awake: dict[SiteQueue, None] = {}
        self._refills: dict[tuple[Task, str], Refill] = {}
        self._rearranged: set[str] = set()

    def __iter__(self) -> Iterator[SiteQueue]:
        return iter(self._sites.values())

    def of(self, url: str) -> SiteQueue:
        return self.of_site(self._scope.roots.site_of(url))

    def of_site(self, site: str) -> SiteQueue:
        return self._sites.get(site) or self._open(site)

    def find(self, url: str) -> SiteQueue | None:
        return self._sites.get(self._scope.roots.site_of(url))

    def adopt(self, url: str) -> None:
        """Its site has just become part of a home."""
        if queue := self.find(url):
            self._by_home[queue.home].remove(queue)
            self.fetching_by_home[queue.home] -= len(queue.fetching)
            queue.home = self._scope.home_of(url)
            self.fetching_by_home[queue.home] += len(queue.fetching)
            self.wake(queue)
            self._by_home.setdefault(queue.home, []).append(queue)

    def of_home(self, home: str) -> list[SiteQueue]:
        return self._by_home.get(home, [])

    def open_saved(self) -> None:
        """Call once the scope is known."""
        for _, site in self._saved_sizes:
            self.wake(self.of_site(site))

    def add(self, entry: Entry) -> None:
        assert entry.task is not None
        queue = self.of(entry.url)
        queue.windows[entry.task].add(entry, self._width(queue))
        self.wake(queue)

    def remove(self, entry: Entry) -> None:
        assert entry.task is not None
        queue = self.of(entry.url)
        queue.windows[entry.task].size -= 1
        self.wake(queue)

    def begin_fetch(self, entry: Entry) -> None:
        queue = self.of(entry.url)
        queue.fetching.add(entry)
        queue.at_gate.add(entry.url)
        self.fetching_by_home[queue.home] += 1

    def end_fetch(self, entry: Entry) -> None:
        queue = self.of(entry.url)
        queue.fetching.remove(entry)
        self.fetching_by_home[queue.home] -= 1

    def wake(self, queue: SiteQueue) -> None:
        self._awake[queue] = None

    def take_awake(self) -> Iterable[SiteQueue]:
        awake, self._awake = self._awake, {}
        return awake

    def top_up(self, queue: SiteQueue) -> None:
        """Ask for rows where a window runs low."""
        width = self._width(queue)
        for task, window in queue.windows.items():
            if after := window.refill_from(width):
                self._refills[task, queue.site] = Refill(task, queue.site, after, width)

    def take_refills(self) -> list[Refill]:
        refills, self._refills = self._refills, {}
        rearranged, self._rearranged = self._rearranged, set()
        for site in rearranged:
            self.wake(self._sites[site])
        return [each for each in refills.values() if each.site not in rearranged]

    def note_rearranged(self, queue: SiteQueue) -> None:
        """An entry has a place that the file does not know yet, so a refill would miss it."""
        self._rearranged.add(queue.site)

    def refill(self, refill: Refill, entries: list[Entry], last: Place | None) -> None:
        queue = self._sites[refill.site]
        queue.windows[refill.task].refill(entries, last)
        self.wake(queue)

    @property
    def is_busy(self) -> bool:
        return bool(self._awake or self._refills)

    def in_use(self) -> Iterator[Entry]:
        for queue in self:
            yield from (*queue.fetches, *queue.reviews, *queue.fetching, *queue.reviewing)

    def _width(self, queue: SiteQueue) -> int:
        return min(max(_ALL_WINDOWS // len(self._sites), 4 * queue.backlog), WIDEST_WINDOW)

    def _open(self, site: str) -> SiteQueue:
        home = self._scope.home_of_site(site)
        backlog = connections_for(host_of_site(site), self._settings)
        sizes = (self._saved_sizes.get((task, site), 0) for task in (Task.FETCH, Task.REVIEW))
        queue = self._sites[site] = SiteQueue(site, home, backlog, *sizes)
        self._by_home.setdefault(home, []).append(queue)
        return queue
