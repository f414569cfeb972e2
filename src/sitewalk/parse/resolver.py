"""Resolves a crawl's millions of hrefs. Pages of one folder share most of theirs."""

import re
from collections.abc import Callable
from functools import lru_cache

from sitewalk.model.urls import try_resolve

_MOST_CACHED = 50_000
_ANY_PAGE = "~any~page~"  # an answer that contains it depends on the page, not just the folder
_FRAGMENT = re.compile("#[^\0]+")
_CLIMB = re.compile(r"(?:\.\./)+")

_Resolve = Callable[[str, str, str], str | None]


class Targets(dict[str, str | None]):
    """Maps the hrefs of one page to their URLs, or to None for what is no link."""

    def __init__(self, folder: str, encoding: str, resolve: _Resolve) -> None:
        self._folder = folder
        self._height = folder.count("/") - 2
        self._encoding = encoding
        self._resolve = resolve
        self._base = ""

    def turn_to(self, base: str, its_url: str) -> None:
        self._base = base
        self[""] = self["#"] = its_url

    def of_all(self, hrefs: list[str]) -> list[str | None]:
        """As one lookup each would give, but with no Python run for an href seen before."""
        # No parsed attribute holds a NUL. The bare `#` stays: it keeps spaces before it alive.
        bare = _FRAGMENT.sub("#", "\0".join(hrefs)).split("\0") if hrefs else []
        return [*map(self.__getitem__, bare)]

    def __missing__(self, href: str) -> str | None:
        if climb := _CLIMB.match(href):  # from the folder above, many folders' hrefs are the same
            above = self._folder.rsplit("/", min(climb.end() // 3, self._height))[0]
            url = self._resolve(f"./{href[climb.end() :]}", f"{above}/", self._encoding)
        else:
            url = self._resolve(href, f"{self._folder}/{_ANY_PAGE}", self._encoding)
            if url and _ANY_PAGE in url:
                return self._resolve(href, self._base, self._encoding)
        self[href] = url
        return url


class Resolver:
    def __init__(self, rewrite: Callable[[str], str] = str) -> None:
        @lru_cache(_MOST_CACHED // 2)
        def resolve(href: str, base: str, encoding: str) -> str | None:
            url = try_resolve(href, base, encoding)
            return url and rewrite(url)

        self._resolve = resolve
        self._rewrite = rewrite
        self._folders: dict[tuple[str, str], Targets] = {}
        self._cached = 0
        self._last = Targets("", "", resolve), 0  # and its size when it was handed out

    def at(self, base: str, encoding: str) -> Targets:
        """The mapping for one page. It is good until the next call."""
        self._cached += len(self._last[0]) - self._last[1] + 1
        if self._cached > _MOST_CACHED:
            self._folders, self._cached = {}, 0
        key = base.partition("?")[0].rpartition("/")[0], encoding
        if key not in self._folders:
            self._folders[key] = Targets(*key, self._resolve)
        targets = self._folders[key]
        targets.turn_to(base, self._rewrite(base))
        self._last = targets, len(targets)
        return targets
