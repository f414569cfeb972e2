"""The addresses of the folders that a crawl reads, and the URLs that lie below them.

A folder may be published as part of a real host. To the crawl it is a site, a host and an origin of
its own, so that it shares no queue, pace, robots.txt or credentials with the rest of that host.
"""

import re
from collections.abc import Iterable

from sitewalk.urls.parts import host_of, origin_of, site_of


def local_root(number: int) -> str:
    """For a crawl's first folder, its second and so on. No such name is ever public (RFC 6761)."""
    return f"http://folder{number if number > 1 else ''}.localhost/"


def is_local_root(url: str) -> bool:
    return re.fullmatch(r"http://folder[0-9]*\.localhost/", url) is not None


def is_folder_name(name: str) -> bool:
    """Whether a site or host is a folder, such as `a.test/docs/`. No real one has a slash."""
    return name.endswith("/")


class Roots:
    """Each root is a URL that ends with a slash. Its http and https spellings are one."""

    def __init__(self, roots: Iterable[str]) -> None:
        self._by_name = {root.partition("://")[2]: root for root in roots}

    def root_of(self, url: str) -> str | None:
        name = self._name_of(url)
        return self._by_name[name] if name else None

    def site_of(self, url: str) -> str:
        return self._name_of(url) or site_of(url)

    def host_of(self, url: str) -> str:
        return self._name_of(url) or host_of(url)

    def origin_of(self, url: str) -> str:
        """What `/robots.txt` and `/sitemap.xml` are added to."""
        root = self.root_of(url)
        return root.removesuffix("/") if root else origin_of(url)

    def _name_of(self, url: str) -> str | None:
        for name in self._by_name:
            address = url.partition("://")[2]
            if address.startswith(name) or f"{address.partition('?')[0]}/" == name:
                return name
        return None
