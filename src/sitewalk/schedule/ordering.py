"""Which queued URL goes next: as soon as its site has room, or level by level."""

import heapq
import math
from dataclasses import dataclass, field

from sitewalk.plan import Plan
from sitewalk.policy.url_parts import UrlParts
from sitewalk.schedule.entries import Entry, Part, Role
from sitewalk.schedule.patience import was_turned_away
from sitewalk.schedule.queues import Queues, SiteQueue, place_of
from sitewalk.schedule.rows import Place
from sitewalk.urls.parts import natural_key
from sitewalk.web.levels import NO_LEVEL, UNCLICKED
from sitewalk.web.redirects import MOST_REDIRECTS

_MOST_FETCHING = 10_000  # of one site
_MOST_FETCHING_TO_RENDER = 16  # more would only pile up in front of the browser


def _priority(level: int, hops: int = 0) -> int:
    """Within a level, the targets of links come first, then where those redirect, and so on."""
    return level * (MOST_REDIRECTS + 1) + hops


_SITEMAPS = _priority(UNCLICKED)
_BACK = _priority(NO_LEVEL // 2)  # pages of unpromising families, from here on by their level
_LAST = _priority(NO_LEVEL)
_POSTPONED = _LAST + 1


def postponed_place(entry: Entry) -> tuple[int, str]:
    """Behind all else, and behind the URLs that were postponed less often."""
    times = int(entry.sort_key) if entry.priority == _POSTPONED else 0
    return _POSTPONED, f"{times + 1:09}"


class ShallowestFirst:
    """Nothing waits for another URL's answer. A page's images go before further pages."""

    was_stopped = False

    def __init__(self, plan: Plan, queues: Queues) -> None:
        self._queues = queues
        self._most_fetching = _MOST_FETCHING_TO_RENDER if plan.settings.render else _MOST_FETCHING
        self._reviews_wait = True
        self._has_credentials = plan.uses_credentials

    def place(self, entry: Entry, missing: Part) -> tuple[int, str]:
        """The priority and sort key of an entry that lacks these parts."""
        if was_turned_away(entry.verdict):
            return postponed_place(entry)
        if Part.LINKS in missing:
            # A list's next page goes before its items, or the queue would run dry at each one.
            # The rest go by folder, whose pages share most of their links.
            folder = entry.url.rpartition("/")[0]
            return _priority(entry.level, entry.hops), "" if entry.is_sequel else folder
        if Role.VERSION in entry.roles and not entry.is_file:
            return _LAST, ""  # a link may yet lead to it, and then one request does for both
        return (_SITEMAPS if Part.LISTING in missing else 0), ""

    def place_at_back(self, entry: Entry) -> tuple[int, str] | None:
        """Where a page waits for all others, unless it is there already."""
        if self._has_credentials:
            return None  # its markup may say that a deeper URL acts, so it must be read first
        return (_BACK + entry.priority, "") if 0 < entry.priority < _BACK else None

    def note_change(self, queue: SiteQueue) -> None:
        """Called for all queues that have changed, before any is asked for its next URL."""

    def next_fetch(self, queue: SiteQueue, pages: int) -> Entry | None:
        has_room = len(queue.at_gate) < queue.backlog and len(queue.fetching) < self._most_fetching
        entry = queue.fetches.head() if has_room else None
        if entry and entry.priority == _POSTPONED and (queue.fetching or queue.reviewing):
            return None  # what is under way may yet lead to URLs that go before it
        if entry and entry.priority == _LAST and queue.may_lead_further(_LAST):
            return None
        return None if entry is None or self._must_wait(entry, queue) else entry

    def _must_wait(self, entry: Entry, queue: SiteQueue) -> bool:
        """With credentials, a page that is still unread may show that a request would act."""
        if not self._has_credentials or entry.is_sequel or entry.level == NO_LEVEL:
            return False
        return queue.has_unread_page_above(entry.level) and UrlParts(entry.url).names_an_object

    def next_review(self, queue: SiteQueue) -> Entry | None:
        """A fetched page waits while a shallower one may still lower it again.

        Otherwise each late shortcut would be passed on through all the pages below it again.
        """
        entry = queue.reviews.head()
        if entry and entry.have and self._reviews_wait:
            return None if entry.priority > queue.lowest_level_to_fetch() else entry
        return entry

    def count_page(self, queue: SiteQueue) -> None:
        """Only a page limit needs to know."""

    def go_on(self, pages: int) -> bool:
        """Call when nothing is under way. Returns whether there is more to do."""
        waiting = [queue for queue in self._queues if queue.reviews.size]
        # These wait for a shallower page that will not come, since its host is parked.
        for queue in waiting:
            self._reviews_wait = False
            self._queues.wake(queue)
        return bool(waiting)


@dataclass(slots=True)
class _Home:
    name: str
    priority: int = -1  # of the level under way
    allowance: float = 0  # how many more pages it may fetch in this round
    last_level: int = NO_LEVEL
    heads: list[tuple[Place, str]] = field(default_factory=list)  # a heap, with stale items
    head_places: dict[str, Place] = field(default_factory=dict)  # the current one of each site
    unsure: set[str] = field(default_factory=set)  # sites whose head may yet change


class LevelByLevel(ShallowestFirst):
    """For a crawl that is cut short, at the same place whatever order the answers arrive in.

    A level is sorted, and begins only when its site's last one has ended. The crawl goes in
    *rounds*, which begin when nothing is under way anywhere. Each shares out what is left of the
    page limit, and a site uses its share at its own speed. Past the clicks, one site can give
    another work, so there a round is one level. Files that are no pages go last.
    """

    def __init__(self, plan: Plan, queues: Queues) -> None:
        super().__init__(plan, queues)
        self._reviews_wait = False
        self._max_pages = plan.settings.max_pages or math.inf
        self._homes: dict[str, _Home] = {}
        self._last_priority = _SITEMAPS - 1  # of this round
        if plan.in_order:
            self._most_fetching = 1

    def place(self, entry: Entry, missing: Part) -> tuple[int, str]:
        priority, sort_key = super().place(entry, missing)
        if priority == _POSTPONED:
            return priority, sort_key
        if entry.is_start:
            return priority, ""  # in the order given
        if missing & (Part.LINKS | Part.LISTING):
            return priority, natural_key(entry.url)
        return _LAST, ""

    def place_at_back(self, entry: Entry) -> None:
        """No page may leave its level."""

    def note_change(self, queue: SiteQueue) -> None:
        if queue.home is None:
            return
        home, head = self._home(queue.home), queue.fetches.head()
        if queue.reviews.size or queue.fetches.is_head_unknown:
            home.unsure.add(queue.site)
            self._queues.top_up(queue)
        else:
            home.unsure.discard(queue.site)
        if head and home.head_places.get(queue.site) != place_of(head):
            home.head_places[queue.site] = place_of(head)
            heapq.heappush(home.heads, (place_of(head), queue.site))

    def next_fetch(self, queue: SiteQueue, pages: int) -> Entry | None:
        if queue.home is None:
            return super().next_fetch(queue, pages)
        home = self._home(queue.home)
        entry, fetching = self._head(home), self._fetching(home)
        if entry is None or entry.priority > self._last_priority:
            return None
        if fetching and entry.priority != home.priority:
            return None
        may_be_page = entry.priority not in (_SITEMAPS, _LAST) and pages < self._max_pages
        if fetching >= self._most_fetching or (may_be_page and fetching >= home.allowance):
            return None
        home.priority = entry.priority
        return entry

    def count_page(self, queue: SiteQueue) -> None:
        if queue.home is not None:
            self._home(queue.home).allowance -= 1

    def go_on(self, pages: int) -> bool:
        idle = [home for _, home in sorted(self._homes.items()) if not self._fetching(home)]
        heads = [(home, head.priority) for home in idle if (head := self._head(home))]
        # A host that is left for a later run keeps the share that it has taken.
        left = self._max_pages - pages - sum(map(self._fetching, self._homes.values()))
        if not heads or (left <= 0 and pages < self._max_pages):
            return False
        self._last_priority = max(min(priority for _, priority in heads), _SITEMAPS - 1)
        self._share(left, [home for home, priority in heads if priority <= self._last_priority])
        return True

    def stop_after(self, page: str, level: int) -> None:
        """End its site now. The other sites finish its level, which may hold a match as near."""
        self.was_stopped = True
        own = self._queues.of(page).home
        for home in self._homes.values():
            home.last_level = -1 if home.name == own else min(level, home.last_level)

    def _share(self, pages: float, homes: list[_Home]) -> None:
        for home in self._homes.values():
            home.allowance = 0
        each, extra = (pages, 0) if pages == math.inf else divmod(pages, len(homes))
        for number, home in enumerate(homes):
            home.allowance = each + 1 if number < extra else each
            self._queues.wake(self._queues.of_home(home.name)[0])

    def _head(self, home: _Home) -> Entry | None:
        """The first of all its sites' queues, if that is known yet."""
        while home.heads:
            place, site = home.heads[0]
            queue = self._queues.of_site(site)
            entry = queue.fetches.head()
            if entry and place_of(entry) == place:
                return None if home.unsure or entry.level > home.last_level else entry
            heapq.heappop(home.heads)
            if home.head_places.get(site) == place:
                del home.head_places[site]
                self.note_change(queue)
        return None

    def _fetching(self, home: _Home) -> int:
        return self._queues.fetching_by_home[home.name]

    def _home(self, name: str) -> _Home:
        return self._homes.setdefault(name, _Home(name))
