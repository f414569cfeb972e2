"""Keeps a page from being named again under each of its other addresses."""

from functools import lru_cache

from sitewalk.parse.visible import block_lines
from sitewalk.questions.copies import is_mostly_in
from sitewalk.questions.diff.sides import Side
from sitewalk.records import Change
from sitewalk.store.queries.versions import Version

_PAGES_CACHED = 16


class Copies:
    """Of one crawl."""

    def __init__(self, side: Side) -> None:
        self._side = side
        self._known: dict[int, Version | None] = {}
        self._lines = lru_cache(_PAGES_CACHED)(self._read)

    def original(self, page: Version) -> Version | None:
        """The page that it repeats. Unlike `Side.original`, this reads both."""
        if page.id not in self._known:
            original = self._side.original(page)
            self._known[page.id] = original if original and self._repeats(page, original) else None
        return self._known[page.id]

    def _repeats(self, page: Version, original: Version) -> bool:
        reader = self._side.reader
        if reader.packed_body(page.id) == reader.packed_body(original.id):
            return True
        return is_mostly_in(self._lines(page), self._lines(original))

    def _read(self, page: Version) -> set[str]:
        return set(block_lines(self._side.pages.own(self._side.load(page))))


def without_repeats(changes: list[Change], originals: dict[str, str]) -> list[Change]:
    """Less the rows of a copy that its original has too."""
    rows = {(each.change, each.url, each.old, each.new) for each in changes}
    return [
        each
        for each in changes
        if (each.change, originals.get(each.url), each.old, each.new) not in rows
    ]
