"""The entries that are in memory: a bounded cache in front of the file's index of URLs."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse

from sitewalk.schedule.entries import Entry
from sitewalk.web.redirects import MOST_REDIRECTS

CAPACITY = 30_000


class KnownUrls:
    """A URL has one entry at most. With an entry, it holds those that its redirects lead to."""

    def __init__(self, last_id: int) -> None:
        self._entries: dict[str, Entry] = {}
        self._last_id = last_id
        self._holds_all = last_id == 0
        self._limit = CAPACITY
        self.get = self._entries.get

    def __getitem__(self, url: str) -> Entry:
        return self._entries[url]

    def missing(self, urls: Iterable[str]) -> Iterable[str]:
        """Those that only the file can say anything of."""
        return () if self._holds_all else filterfalse(self._entries.__contains__, urls)

    def add(self, row: Entry) -> Entry:
        """An entry in memory is at least as new as its row, and so wins."""
        return self._entries.setdefault(row.url, row)

    def create(self, url: str) -> Entry:
        """For a URL that the file was asked for, and did not have."""
        self._last_id += 1
        entry = self._entries[url] = Entry(self._last_id, url)
        return entry

    def chain(self, entry: Entry) -> Iterator[Entry]:
        """The entry, and where its redirects lead, up to the end or until they loop."""
        seen: set[Entry] = set()
        while entry not in seen and len(seen) <= MOST_REDIRECTS:
            yield entry
            if entry.redirect is None:
                return
            seen.add(entry)
            entry = self._entries[entry.redirect]

    @property
    def is_full(self) -> bool:
        return len(self._entries) > self._limit

    def keep_only(self, in_use: Iterable[Entry]) -> None:
        """Call when the file has every change. What is linked often is soon read again."""
        kept: dict[str, Entry] = {}
        for first in in_use:
            entry: Entry | None = first
            while entry and entry.url not in kept:
                kept[entry.url] = entry
                entry = self._entries[entry.redirect] if entry.redirect else None
        self._entries.clear()
        self._entries.update(kept)
        self._holds_all = False
        self._limit = len(kept) + CAPACITY
