"""The crawl's cookies, as lines of a Netscape cookie file. libcurl does the matching."""

from collections.abc import Iterable

from sitewalk.schedule.messages import Outcome, Permit
from sitewalk.urls.parts import bare_host_of, host_of
from sitewalk.web.headers import is_cookie_header

_MOST_PER_DOMAIN = 180  # as in browsers


class Cookies:
    """One jar for the start sites, and one for all others, so that no cookie can cross."""

    def __init__(self, given: Iterable[str], hosts_with_cookies: Iterable[str]) -> None:
        self._jars = {True: CookieJar(given), False: CookieJar()}
        self._hosts = set(hosts_with_cookies)
        self._has_new_host = False

    def for_url(self, url: str, *, is_trusted: bool) -> tuple[str, ...]:
        return self._jars[is_trusted].for_host(host_of(url))

    def update(self, permit: Permit, outcome: Outcome, *, is_trusted: bool) -> None:
        if outcome.cookies is not None:
            self._jars[is_trusted].update(permit.cookies, outcome.cookies)
        if is_trusted and (permit.cookies or outcome.cookies):
            host = bare_host_of(permit.url)
            self._has_new_host |= host not in self._hosts
            self._hosts.add(host)

    def take_hosts(self) -> list[str] | None:
        """The start hosts that have had cookies, if there is a new one since the last call."""
        has_new_host, self._has_new_host = self._has_new_host, False
        return sorted(self._hosts) if has_new_host else None


class CookieJar:
    def __init__(self, lines: Iterable[str] = ()) -> None:
        self._domains: dict[str, dict[tuple[str, str], str]] = {}
        for line in lines:
            self._add(line)

    def for_host(self, host: str) -> tuple[str, ...]:
        """The cookies of `host` and of the domains above it."""
        lines: list[str] = []
        domain = host.strip("[]")
        while domain and self._domains:
            lines.extend(self._domains.get(domain, {}).values())
            domain = domain.partition(".")[2]
        return tuple(lines)

    def update(self, sent: tuple[str, ...], returned: tuple[str, ...]) -> None:
        """Apply one request's changes, leaving alone what other requests changed meanwhile."""
        for line in set(sent).difference(returned):
            domain, key = _identify(line)
            self._domains[domain].pop(key, None)
        for line in returned:
            if line not in sent:
                self._add(line)

    def _add(self, line: str) -> None:
        domain, key = _identify(line)
        cookies = self._domains.setdefault(domain, {})
        cookies[key] = line
        if len(cookies) > _MOST_PER_DOMAIN:
            del cookies[next(iter(cookies))]


def with_one_cookie_header(
    headers: tuple[str, ...], cookies: tuple[str, ...], path: str
) -> tuple[str, ...]:
    """Join the user's `Cookie` headers, less the cookies for which the jar has a newer value."""
    given = [line for line in headers if is_cookie_header(line)]
    if not given:
        return headers
    keys = (_identify(line)[1] for line in cookies)
    in_jar = {name for folder, name in keys if path.startswith(folder)}
    pairs = (pair.strip() for line in given for pair in line.partition(":")[2].split(";"))
    kept = [pair for pair in pairs if pair and pair.partition("=")[0] not in in_jar]
    others = [line for line in headers if not is_cookie_header(line)]
    return (*others, f"Cookie: {'; '.join(kept)}") if kept else tuple(others)


def _identify(line: str) -> tuple[str, tuple[str, str]]:
    domain, _, path, _, _, name, *_ = line.split("\t")
    return domain.removeprefix("#HttpOnly_").lstrip(".").lower(), (path, name)
