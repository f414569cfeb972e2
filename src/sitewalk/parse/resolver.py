"""Resolves a crawl's millions of hrefs. Most are plain paths, and most have been seen before."""

import re
from collections.abc import Callable
from functools import lru_cache

from sitewalk.urls.parts import site_of
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.routes import document_of, has_route, route_in, route_of

_MOST_CACHED = 20_000
_ANY_PAGE = "~any~page~"  # an answer that contains it depends on the page, not just the folder
# A way to a folder, and then segments that the URL standard leaves as they are.
_PLAIN = re.compile(r"(/|(?:\.\./)*+)((?:[\w~-][\w.~-]*+/?)*+)#?", re.ASCII)
_SAME_IN_EVERY_FOLDER = ("/", "https://", "http://")

_DATA_FILE = re.compile(r"\.(?:json|pdf|svg|xml|ya?ml)$")  # `api.json#/paths` is no route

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
        self.ids_are_places = False  # of routes, as in docsify's `#/guide?id=usage`

    def turn_to(self, base: str) -> None:
        self._base = document_of(base)
        self[""] = self["#"] = self._rewrite(self._base)

    def of_all(self, hrefs: list[str]) -> list[str | None]:
        """Fragments are cut, for more hits. The `#` stays: it keeps spaces before it alive."""
        return [self[href[: href.find("#") + 1] if "#" in href else href] for href in hrefs]

    def page_at(self, href: str) -> str | None:
        """Unlike `self[href]`, it keeps a route in a rendered crawl."""
        return self.of_all([href])[0]

    def place_in(self, href: str) -> str:
        """The fragment that names a part of the target's page."""
        return href.partition("#")[2]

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


class RoutedTargets(Targets):
    """For a rendered crawl, where a link to a route of the page's own site keeps that route."""

    def turn_to(self, base: str) -> None:
        super().turn_to(base)
        self._own_route = route_of(base)

    def of_all(self, hrefs: list[str]) -> list[str | None]:
        urls = super().of_all(hrefs)
        return [url and url + self._route(href, url) for href, url in zip(hrefs, urls, strict=True)]

    def place_in(self, href: str) -> str:
        return route_in(href, ids_are_places=self.ids_are_places)[1]

    def _route(self, href: str, url: str) -> str:
        if not has_route(href):
            return self._own_route if href.strip()[:1] in ("", "#") else ""
        if site_of(url) != site_of(self[""] or url) or _DATA_FILE.search(url):
            return ""
        return route_in(href, ids_are_places=self.ids_are_places)[0]


class Resolver:
    def __init__(self, rewrite: Callable[[str], str] = str, *, keeps_routes: bool = False) -> None:
        self.keeps_routes = keeps_routes
        self._resolve = lru_cache(_MOST_CACHED // 4)(try_resolve)
        self._rewrite = rewrite
        self._folders: dict[tuple[str, str], Targets] = {}
        self._cached = 0
        self._last: tuple[dict[str, str | None], int] = {}, 0  # and its size when handed out

    def at(self, base: str, encoding: str, *, ids_are_places: bool = False) -> Targets:
        """The mapping for one page. It is good until the next call."""
        self._cached += len(self._last[0]) - self._last[1] + 1
        if self._cached > _MOST_CACHED:
            self._folders, self._cached = {}, 0
        key = f"{document_of(base).partition('?')[0].rpartition('/')[0]}/", encoding
        if key not in self._folders:
            kind = RoutedTargets if self.keeps_routes else Targets
            self._folders[key] = kind(*key, self._resolve, self._rewrite)
        targets = self._folders[key]
        targets.turn_to(base)
        targets.ids_are_places = ids_are_places
        self._last = targets, len(targets)
        return targets
