"""The crawl's cookies. libcurl judges which to accept, and we choose which to send.

Left to itself, it would silently cut the header at 8 KB, which single sign-on often exceeds.
"""

import math
from collections.abc import Iterable, Iterator

from sitewalk.schedule.messages import Outcome, Permit
from sitewalk.urls.parts import bare_host_of, host_of, path_of
from sitewalk.web.cookies import LARGEST_COOKIE, Cookie, CookieKey, NewCookies, is_secure_origin
from sitewalk.web.headers import is_cookie_header

_MOST_PER_DOMAIN = 180  # as in browsers
_LONG_HEADER = 8000  # about where servers begin to refuse one
_REFUSALS_OF_SIZE = (400, 413, 431, 494)


class Cookies:
    """One jar for the start sites, and one for all others, so that no cookie can cross."""

    def __init__(self, given: Iterable[str], hosts_with_cookies: Iterable[str]) -> None:
        self._trusted_jar, self._strangers_jar = CookieJar(given), CookieJar()
        self._hosts = set(hosts_with_cookies)
        self._has_new_host = False
        self._notices: list[str] = []
        self._noticed: set[tuple[str, str]] = set()

    def of_start_site(self, url: str) -> frozenset[Cookie]:
        return frozenset(self._trusted_jar.for_host(host_of(url)))

    def add_to(
        self, headers: tuple[str, ...], url: str, now: float, *, is_trusted: bool
    ) -> tuple[str, ...]:
        """One `Cookie` header. The jar's value wins over one that the user gave in a header."""
        given = [line for line in headers if is_cookie_header(line)]
        in_jar = self._jar(is_trusted).for_url(url, now)
        if not given and not in_jar:
            return headers
        if in_jar and is_trusted:
            self._note_host(url)
        names = {cookie.name for cookie in in_jar}
        typed = (pair.strip() for line in given for pair in line.partition(":")[2].split(";"))
        pairs = [f"{cookie.name}={cookie.value}" for cookie in in_jar]
        pairs += [pair for pair in typed if pair and pair.partition("=")[0] not in names]
        others = tuple(line for line in headers if not is_cookie_header(line))
        return (*others, f"Cookie: {'; '.join(pairs)}") if pairs else others

    def update(self, permit: Permit, outcome: Outcome, *, is_trusted: bool) -> bool:
        """Returns whether the answer changed any cookie."""
        if is_trusted:
            self._explain_sizes(permit, outcome)
        has_changed = bool(
            outcome.cookies and self._jar(is_trusted).update(permit.url, outcome.cookies)
        )
        if has_changed and is_trusted:
            self._note_host(permit.url)
        return has_changed

    def take_hosts(self) -> list[str] | None:
        """The start hosts that have had cookies, if there is a new one since the last call."""
        has_new_host, self._has_new_host = self._has_new_host, False
        return sorted(self._hosts) if has_new_host else None

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return notices

    def _jar(self, is_trusted: bool) -> "CookieJar":
        return self._trusted_jar if is_trusted else self._strangers_jar

    def _note_host(self, url: str) -> None:
        host = bare_host_of(url)
        self._has_new_host |= host not in self._hosts
        self._hosts.add(host)

    def _explain_sizes(self, permit: Permit, outcome: Outcome) -> None:
        if outcome.cookies and outcome.cookies.too_large:
            self._notice_once(
                permit.url,
                "set",
                f"set the cookie {outcome.cookies.too_large[0][:60]}, which is over "
                f"{LARGEST_COOKIE:,} bytes. It is not sent back, since browsers drop such a "
                "cookie too. One that you give with --cookies or --header may be larger.",
            )
        if outcome.status in _REFUSALS_OF_SIZE:
            size = sum(len(line) for line in permit.headers if is_cookie_header(line))
            if size > _LONG_HEADER:
                self._notice_once(
                    permit.url,
                    "refused",
                    f"answered {outcome.status} to a request with {size:,} bytes of cookies, "
                    "which may be more than it takes. Give only those that the login needs.",
                )

    def _notice_once(self, url: str, topic: str, what_it_did: str) -> None:
        host = host_of(url)
        if (host, topic) not in self._noticed:
            self._noticed.add((host, topic))
            self._notices.append(f"{host} {what_it_did}")


class CookieJar:
    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._domains: dict[str, dict[CookieKey, Cookie]] = {}
        given = list(map(Cookie.from_line, lines))
        self._given = {cookie.key for cookie in given}
        for cookie in given:
            self._domains.setdefault(cookie.domain, {})[cookie.key] = cookie

    def for_host(self, host: str) -> Iterator[Cookie]:
        """The cookies of `host` and of the domains above it."""
        domain = host.strip("[]")
        while domain:
            yield from self._domains.get(domain, {}).values()
            domain = domain.partition(".")[2]

    def for_url(self, url: str, now: float) -> list[Cookie]:
        """Those to send, in the order of RFC 6265, section 5.4."""
        if not self._domains:
            return []
        host, path, is_secure = host_of(url), path_of(url), is_secure_origin(url)
        fitting = (each for each in self.for_host(host) if each.fits(host, path, is_secure, now))
        return sorted(fitting, key=lambda cookie: -len(cookie.path))

    def update(self, url: str, new: NewCookies) -> bool:
        """With what `url` answered. Returns whether anything changed."""
        protected = set()
        if not is_secure_origin(url):
            protected = {each.name for each in self.for_host(host_of(url)) if each.is_secure}
        deleted = [key for key in new.deleted if key.name not in protected]
        removed = [self._domains.get(key.domain, {}).pop(key, None) for key in deleted]
        added = [self._add(cookie) for cookie in new.accepted if cookie.name not in protected]
        return any(removed) or any(added)

    def _add(self, cookie: Cookie) -> bool:
        cookies = self._domains.setdefault(cookie.domain, {})
        is_new = cookies.get(cookie.key) != cookie
        cookies[cookie.key] = cookie
        from_site = [each for each in cookies.values() if each.key not in self._given]
        if len(from_site) > _MOST_PER_DOMAIN:  # a login's cookie outlasts those that track a page
            del cookies[min(from_site, key=lambda each: each.expires or math.inf).key]
        return is_new
