"""Resolves a crawl's millions of hrefs. Pages of one folder share most of theirs."""

import re
from collections.abc import Callable

from sitewalk.model.urls import try_resolve

_MOST_CACHED = 50_000
_ANY_PAGE = "~any~page~"  # an answer that contains it depends on the page, not just the folder
_FRAGMENT = re.compile("#[^\0]+")


class Targets(dict[str, str | None]):
    """Maps the hrefs of one page to their URLs, or to None for what is no link."""

    def __init__(self, folder: str, encoding: str, rewrite: Callable[[str], str]) -> None:
        self._stand_in = f"{folder}/{_ANY_PAGE}"
        self._encoding = encoding
        self._rewrite = rewrite
        self._base = ""

    def turn_to(self, base: str) -> None:
        self._base = base
        self[""] = self["#"] = self._rewrite(base)

    def of_all(self, hrefs: list[str]) -> list[str | None]:
        """As one lookup each would give, but with no Python run for an href seen before."""
        # No parsed attribute holds a NUL. The bare `#` stays: it keeps spaces before it alive.
        bare = _FRAGMENT.sub("#", "\0".join(hrefs)).split("\0") if hrefs else []
        return [*map(self.__getitem__, bare)]

    def __missing__(self, href: str) -> str | None:
        url = self._resolve(href, self._stand_in)
        if url and _ANY_PAGE in url:
            return self._resolve(href, self._base)
        self[href] = url
        return url

    def _resolve(self, href: str, base: str) -> str | None:
        url = try_resolve(href, base, self._encoding)
        return url and self._rewrite(url)


class Resolver:
    def __init__(self, rewrite: Callable[[str], str] = str) -> None:
        self._rewrite = rewrite
        self._folders: dict[tuple[str, str], Targets] = {}
        self._cached = 0
        self._last = Targets("", "", rewrite), 0  # and its size when it was handed out

    def at(self, base: str, encoding: str) -> Targets:
        """The mapping for one page. It is good until the next call."""
        self._cached += len(self._last[0]) - self._last[1] + 1
        if self._cached > _MOST_CACHED:
            self._folders, self._cached = {}, 0
        key = base.partition("?")[0].rpartition("/")[0], encoding
        if key not in self._folders:
            self._folders[key] = Targets(*key, self._rewrite)
        targets = self._folders[key]
        targets.turn_to(base)
        self._last = targets, len(targets)
        return targets
