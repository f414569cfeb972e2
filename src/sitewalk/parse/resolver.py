"""Resolves a crawl's millions of hrefs. Most are plain paths, and most have been seen before."""

import re
from collections.abc import Callable
from functools import lru_cache

from sitewalk.urls.resolving import try_resolve

_MOST_CACHED = 20_000
_ANY_PAGE = "~any~page~"  # an answer that contains it depends on the page, not just the folder
# A way to a folder, and then segments that the URL standard leaves as they are.
_PLAIN = re.compile(r"(/|(?:\.\./)*+)((?:[\w~-][\w.~-]*+/?)*+)#?", re.ASCII)
_SAME_IN_EVERY_FOLDER = ("/", "https://", "http://")

_Resolve = Callable[[str, str, str], str | None]


class Targets(dict[str, str | None]):
    """Maps the hrefs of one page to their URLs, or to None for what is no link."""

    def __init__(
        self, folder: str, encoding: str, resolve: _Resolve, rewrite: Callable[[str], str]
    ) -> None:
        self._folder = folder
        self._encoding = encoding
        self._resolve = resolve
        self._rewrite = rewrite
        self._base = ""

    def turn_to(self, base: str) -> None:
        self._base = base
        self[""] = self["#"] = self._rewrite(base)

    def of_all(self, hrefs: list[str]) -> list[str | None]:
        """Fragments are cut, for more hits. The `#` stays: it keeps spaces before it alive."""
        return [self[href[: href.find("#") + 1] if "#" in href else href] for href in hrefs]

    def __missing__(self, href: str) -> str | None:
        if plain := _PLAIN.fullmatch(href):
            folder = self._resolve(plain[1] or ".", self._folder, self._encoding)
            url = folder and folder + plain[2]
        elif href.startswith(_SAME_IN_EVERY_FOLDER):
            root = self._resolve("/", self._folder, self._encoding)
            url = self._resolve(href, root or self._folder, self._encoding)
        else:
            url = self._resolve(href, self._folder + _ANY_PAGE, self._encoding)
            if url and _ANY_PAGE in url:
                url = try_resolve(href, self._base, self._encoding)
                return url and self._rewrite(url)
        self[href] = url = url and self._rewrite(url)
        return url


class Resolver:
    def __init__(self, rewrite: Callable[[str], str] = str) -> None:
        self._resolve = lru_cache(_MOST_CACHED // 4)(try_resolve)
        self._rewrite = rewrite
        self._folders: dict[tuple[str, str], Targets] = {}
        self._cached = 0
        self._last: tuple[dict[str, str | None], int] = {}, 0  # and its size when handed out

    def at(self, base: str, encoding: str) -> Targets:
        """The mapping for one page. It is good until the next call."""
        self._cached += len(self._last[0]) - self._last[1] + 1
        if self._cached > _MOST_CACHED:
            self._folders, self._cached = {}, 0
        key = f"{base.partition('?')[0].rpartition('/')[0]}/", encoding
        if key not in self._folders:
            self._folders[key] = Targets(*key, self._resolve, self._rewrite)
        targets = self._folders[key]
        targets.turn_to(base)
        self._last = targets, len(targets)
        return targets
