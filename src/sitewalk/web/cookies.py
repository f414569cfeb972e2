"""A cookie, the requests that it fits, and what one answer does to a jar. See RFC 6265."""

import re
import time
from collections.abc import Iterable
from typing import NamedTuple, Self

from sitewalk.urls.addresses import is_address, is_loopback
from sitewalk.urls.parts import host_of, path_of
from sitewalk.web.headers import timestamp_of

LARGEST_COOKIE = 4096  # bytes of name and value that browsers and libcurl accept from a site

_SECONDS_TO_COME = re.compile(r"0*[1-9][0-9]*")


class CookieKey(NamedTuple):
    """A cookie replaces the one with the same key."""

    domain: str
    path: str
    name: str


class Cookie(NamedTuple):
    domain: str
    covers_subdomains: bool
    path: str
    is_secure: bool
    expires: float  # 0 for one that lasts the session
    name: str
    value: str

    @classmethod
    def from_line(cls, line: str) -> Self:
        """A line of a Netscape cookie file, with all seven fields."""
        domain, subdomains, path, secure, expires, name, value = line.split("\t", 6)
        domain = _domain(domain.removeprefix("#HttpOnly_"))
        is_wide, is_secure = subdomains.upper() == "TRUE", secure.upper() == "TRUE"
        return cls(domain, is_wide, _path(path), is_secure, float(expires), name, value)

    @property
    def key(self) -> CookieKey:
        return CookieKey(self.domain, self.path, self.name)

    def fits(self, host: str, path: str, is_secure: bool, now: float) -> bool:
        """`host` is the cookie's domain, or lies below it."""
        if self.expires and self.expires < now:
            return False
        if self.is_secure and not is_secure:
            return False
        if host.strip("[]") != self.domain and (is_address(host) or not self.covers_subdomains):
            return False
        return self.path in ("/", path) or path.startswith(f"{self.path}/")


class NewCookies(NamedTuple):
    accepted: list[Cookie]
    deleted: list[CookieKey]
    too_large: list[str]  # names


def is_secure_origin(url: str) -> bool:
    """Only such a one may be sent a `Secure` cookie, or change one."""
    return url.startswith("https:") or is_loopback(host_of(url))


def new_cookies(url: str, fields: Iterable[str], accepted_lines: Iterable[str]) -> NewCookies:
    """From an answer's `Set-Cookie` fields, and the cookies that libcurl made of them.

    It keeps none whose date has passed, and that is how a site deletes one.
    """
    new = NewCookies(list(map(Cookie.from_line, accepted_lines)), [], [])
    accepted = {cookie.key for cookie in new.accepted}
    host = _domain(host_of(url))
    for field in fields:
        (name, value), *others = map(_name_and_value, field.split(";"))
        attributes = {attribute.lower(): text for attribute, text in others}
        domain = _domain(attributes.get("domain") or host)
        path = attributes.get("path", "").strip('"')
        folder = path if path.startswith("/") else path_of(url).rpartition("/")[0]
        key = CookieKey(domain, _path(folder), name)
        if key in accepted or not f".{host}".endswith(f".{domain}"):
            continue
        if len(name) + len(value) > LARGEST_COOKIE - 2:  # libcurl stops two bytes short
            new.too_large.append(name)
        elif _has_expired(attributes):
            new.deleted.append(key)
    return new


def _has_expired(attributes: dict[str, str]) -> bool:
    """libcurl also refuses cookies for other reasons, and those delete nothing."""
    if "max-age" in attributes:
        return not _SECONDS_TO_COME.fullmatch(attributes["max-age"])
    return "expires" in attributes and (timestamp_of(attributes["expires"]) or 0) < time.time()


def _name_and_value(pair: str) -> tuple[str, str]:
    name, _, value = pair.partition("=")
    return name.strip(" \t"), value.strip(" \t")


def _domain(text: str) -> str:
    return text.strip(".[]").lower()


def _path(text: str) -> str:
    """libcurl takes `/app/` and `/app` for one path."""
    return text.rstrip("/") if text.startswith("/") and text.strip("/") else "/"
