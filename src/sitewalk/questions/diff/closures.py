"""The pages that robots.txt closes in one crawl and not in the other."""

from collections.abc import Iterator

from sitewalk.questions.diff.heads import indexing
from sitewalk.questions.diff.sides import Side
from sitewalk.records import Change
from sitewalk.schedule.robots_cache import RobotsCache
from sitewalk.store.queries.versions import Version

_CLOSED = "closed by robots.txt"


class Closures:
    def __init__(self, old: Side, new: Side) -> None:
        self._old, self._new = old, new
        settings = new.reader.plan.settings  # for both, or a new --user-agent would be a change
        self._rules = {
            side: RobotsCache(settings, side.versions.robots_files()) for side in (old, new)
        }

    def closed(self, page: Version) -> Iterator[Change]:
        """Of an old page that the new crawl did not request."""
        if url := self._closed_url(self._old, self._new, page):
            yield Change("indexing", url, indexing(self._old, page), _CLOSED)

    def opened(self, page: Version) -> Iterator[Change]:
        """Of a new page that the old crawl met, and did not request."""
        if self._closed_url(self._new, self._old, page):
            yield Change("indexing", page.url, _CLOSED, indexing(self._new, page))

    def _closed_url(self, side: Side, other: Side, page: Version) -> str | None:
        url = other.url(side.name(page.url))
        is_closed = self._allows(side, page.url) and self._allows(other, url) is False
        return url if is_closed and side.original(page) is None else None

    def _allows(self, side: Side, url: str) -> bool | None:
        """None if the crawl could not read the rules."""
        rules = self._rules[side].last_known(side.folders.origin_of(url))
        return None if rules is None or rules.file.failure else rules.decide(url).allowed
