"""Tells whether two crawls have the same problem."""

import logging
from collections.abc import Iterable

from sitewalk.questions.aliases import without_optional_ending
from sitewalk.questions.paths import path_namer
from sitewalk.settings import flag
from sitewalk.store.fault_table import Ranked
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import path_of

log = logging.getLogger("sitewalk")

_OF_PAGES = ("missing-anchor", "orphan", "duplicate")  # the kinds whose target is a page


def options_only_in(one: Reader, other: Reader, names: Iterable[str]) -> list[str]:
    """Those of these flags that only the first crawl was made with."""
    if other.archives:  # it was read with every option that could apply
        return []
    ours, theirs = one.plan.settings, other.plan.settings
    return [flag(name) for name in names if getattr(ours, name) and not getattr(theirs, name)]


def warn_of_other_root(reader: Reader, baseline: Reader) -> None:
    """A folder's pages lie below the path of --site-url, so with another path none is the same."""
    ours, theirs = ({path_of(root) for root in each.folders} for each in (reader, baseline))
    if ours and theirs and ours != theirs:
        log.warning("The baseline was made with another --site-url, so old problems may seem new.")


class Identity:
    """What stays the same when lines move, or a page goes by another host or by its alias."""

    def __init__(self, reader: Reader, other: Reader) -> None:
        self.path = path_namer(reader, other)

    def __call__(self, rule: str, url: str, page: str | None) -> tuple[str, str, str]:
        target = self.path(url)
        if rule in _OF_PAGES or url == page:
            target = without_optional_ending(target)
        return rule, target, without_optional_ending(self.path(page or ""))


class Known:
    """A baseline's faults. One that its template has is known on every page, new ones too."""

    def __init__(self, reader: Reader, baseline: Reader, old: Iterable[Ranked]) -> None:
        self._identity, identity = Identity(reader, baseline), Identity(baseline, reader)
        self._keys = {
            identity(each.rule, each.thing, "*" if each.template_pages else each.page)
            for each in old
        }

    def has(self, rule: str, url: str, page: str | None, pattern: str | None) -> bool:
        places = [(url, page), (url, "*")]
        places += [] if pattern is None else [(pattern, "*")]
        return any(self._identity(rule, thing, page) in self._keys for thing, page in places)
