"""Tells whether two crawls have the same problem."""

from sitewalk.questions.aliases import without_optional_ending
from sitewalk.questions.paths import path_namer
from sitewalk.store.reader import Reader

_OF_PAGES = ("missing-anchor", "orphan", "duplicate")  # the kinds whose target is a page


class Identity:
    """What stays the same when lines move, or a page goes by another host or by its alias."""

    def __init__(self, reader: Reader, other: Reader) -> None:
        self._path_of = path_namer(reader, other)

    def __call__(self, rule: str, url: str, page: str | None) -> tuple[str, str, str]:
        target = self._path_of(url)
        if rule in _OF_PAGES or url == page:
            target = without_optional_ending(target)
        return rule, target, without_optional_ending(self._path_of(page or ""))
