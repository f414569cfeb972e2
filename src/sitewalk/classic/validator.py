"""robots.txt as the courses read it: a plain list of paths that must not be entered."""

from collections.abc import Iterable

from sitewalk.crawling.crawler import Crawler
from sitewalk.crawling.planning import make_plan
from sitewalk.errors import CrawlError
from sitewalk.files.paths import scratch_file
from sitewalk.policy.robots import read_directives
from sitewalk.urls.globs import Wildcard, comparable
from sitewalk.urls.parts import origin_of, path_of
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.typed import typed_url
from sitewalk.web.bodies import unpack
from sitewalk.web.results import Answer, Want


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


def parse_robots(domain: str) -> list[str]:
    """The path of every Disallow line of `DOMAIN/robots.txt`, whatever its user agent."""
    plan = make_plan([domain], {})
    with scratch_file() as path, Crawler(plan, path) as crawler:
        return disallowed_paths(crawler, plan.starts[0])


def disallowed_paths(crawler: Crawler, folder_url: str) -> list[str]:
    origin, folder = origin_of(folder_url), path_of(folder_url).removesuffix("/")
    url = f"{origin}{folder}/robots.txt"
    if folder:
        result = crawler.single.fetch(url, Want.RESOURCE)
        if not isinstance(result, Answer):
            raise CrawlError(f"{url} could not be read: {result.detail}.")
        if result.status == 429 or result.status >= 500:
            raise CrawlError(f"{url} could not be read: it answered {result.status}.")
        body = unpack(result.body) if result.body else b""
    else:
        file = crawler.single.rules([origin])[origin].file
        if file.failure:
            raise CrawlError(f"{url} could not be read: {file.failure.detail}.")
        body = file.body
    return [each.value for each in read_directives(body) if each.key == "disallow" and each.value]
