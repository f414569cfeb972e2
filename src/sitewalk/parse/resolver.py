"""Resolves a crawl's millions of hrefs. Pages of one folder share most of theirs."""

from collections.abc import Callable

from sitewalk.model.urls import try_resolve

_MOST_CACHED = 50_000
_ANY_PAGE = "~any~page~"  # an answer that contains it depends on the page, not just the folder


class Resolver:
    def __init__(self, rewrite: Callable[[str], str] = str) -> None:
        self._rewrite = rewrite
        self._folders: dict[tuple[str, str], dict[str, str | None]] = {}
        self._cached = 0

    def at(self, base: str, encoding: str) -> Callable[[str], str | None]:
        """The function that resolves hrefs on one page. It gives None for what is no link."""
        if self._cached > _MOST_CACHED:
            self._folders, self._cached = {}, 0
        folder = base.partition("?")[0].rpartition("/")[0]
        cache = self._folders.setdefault((folder, encoding), {})
        stand_in = f"{folder}/{_ANY_PAGE}"

        def resolve(href: str) -> str | None:
            if "#" in href:
                href = href[: href.index("#") + 1]  # the mark keeps spaces before it alive
            if href in cache:
                url = cache[href]
            else:
                url = cache[href] = self._resolve(href, stand_in, encoding)
                self._cached += 1
            if url is None or _ANY_PAGE not in url:
                return url
            return base if href == "#" else self._resolve(href, base, encoding)

        return resolve

    def _resolve(self, href: str, base: str, encoding: str) -> str | None:
        url = try_resolve(href, base, encoding)
        return url and self._rewrite(url)
