"""Every robots.txt answer of a crawl. Origins whose redirects meet share one request."""

from collections.abc import Iterable

from sitewalk.policy.rules import OriginRules
from sitewalk.settings import Settings
from sitewalk.web.bodies import unpack
from sitewalk.web.hosts import RobotsFile
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure, Result

LIFETIME = 24 * 3600.0  # RFC 9309 section 2.4
_MOST_REDIRECTS = 5  # section 2.3.1.2


class RobotsCache:
    def __init__(self, settings: Settings, files: Iterable[RobotsFile]) -> None:
        self._settings = settings
        self._files = {file.url: file for file in files}
        self._rules: dict[str, tuple[OriginRules, float]] = {}

    def look_up(self, origin: str, now: float) -> OriginRules | str:
        """The origin's rules, or the URL that must be fetched to get nearer to them."""
        known = self._rules.get(origin)
        if known and now < known[1]:
            return known[0]
        url, expires = f"{origin}/robots.txt", now + LIFETIME
        for _ in range(_MOST_REDIRECTS + 1):
            file = self._files.get(url)
            if file is None or now >= file.fetched_at + LIFETIME:
                return url
            expires = min(expires, file.fetched_at + LIFETIME)
            if file.redirect is None:
                break
            url = file.redirect
        # After too many redirects `file` is still one, and has no rules: as if unavailable.
        assert file is not None
        rules = OriginRules(origin, file, self._settings)
        self._rules[origin] = rules, expires
        return rules

    def last_known(self, origin: str) -> OriginRules | None:
        """The rules as last read, however old."""
        first = self._files.get(f"{origin}/robots.txt")
        rules = self.look_up(origin, first.fetched_at) if first else None
        return rules if isinstance(rules, OriginRules) else None

    def add(self, file: RobotsFile) -> None:
        self._files[file.url] = file

    def forget(self, origin: str) -> None:
        """Have the origin's robots.txt fetched again before anything else is."""
        self._rules.pop(origin, None)
        self._files.pop(f"{origin}/robots.txt", None)


def robots_file(url: str, result: Result, now: float) -> RobotsFile:
    """Read a result as RFC 9309 section 2.3.1 does."""
    if not isinstance(result, Answer):
        return RobotsFile(url, now, None, failure=Failure(*result))
    if result.status == 429 or result.status >= 500:
        failure = Failure(Reason.ROBOTS, f"it answered {result.status}")
        return RobotsFile(url, now, result.status, failure=failure)
    body = unpack(result.body) if result.body else b""
    return RobotsFile(url, now, result.status, result.redirect, body)
