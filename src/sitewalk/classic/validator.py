"""robots.txt as the courses read it: a plain list of paths that must not be entered."""

from collections.abc import Iterable

from sitewalk import Crawl, CrawlError
from sitewalk.boundary import raises_only_ours
from sitewalk.policy.robots import read_directives
from sitewalk.urls.globs import Wildcard, comparable
from sitewalk.urls.parts import origin_of, path_of
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.typed import typed_url


@raises_only_ours
class LinkValidator:
    """Tells whether a URL lies under a domain and outside its disallowed paths."""

    def __init__(self, domain: str, disallowed: Iterable[str]) -> None:
        self.domain = domain
        self.disallowed = list(disallowed)
        self._root = comparable(typed_url(domain).removesuffix("/"))
        self._patterns = [Wildcard(path, whole=False) for path in self.disallowed if path]

    def can_follow_link(self, url: str) -> bool:
        """It makes no request."""
        address = comparable(try_resolve(url) or "")
        rest = address.removeprefix(self._root)
        if rest == address or rest[:1] not in ("", "/", "?"):
            return False
        return not any(pattern.matches(rest or "/") for pattern in self._patterns)


@raises_only_ours
def parse_robots(domain: str) -> list[str]:
    """The path of every Disallow line of `DOMAIN/robots.txt`, whatever its user agent."""
    with Crawl(domain) as crawl:
        return disallowed_paths(crawl, crawl.starts[0])


def disallowed_paths(crawl: Crawl, folder_url: str) -> list[str]:
    origin, folder = origin_of(folder_url), path_of(folder_url).removesuffix("/")
    url = f"{origin}{folder}/robots.txt"
    if folder:
        download = crawl.fetch(url)
        if download.status is None:
            raise CrawlError(f"{url} could not be read: {download.error}.")
        if download.status == 429 or download.status >= 500:
            raise CrawlError(f"{url} could not be read: it answered {download.status}.")
        body = download.body or b""
    else:
        body = crawl.robots_txt(url)
    return [each.value for each in read_directives(body) if each.key == "disallow" and each.value]
