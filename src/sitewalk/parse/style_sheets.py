"""What a style sheet in a file of its own points to."""

import re

import webencodings

from sitewalk.parse.css import urls_in_css
from sitewalk.parse.resolver import Resolver
from sitewalk.web.headers import Headers
from sitewalk.web.links import Links

_CHARSET_RULE = re.compile(rb'@charset "([ -!#-~]{1,40})";')


def places_in_sheet(
    url: str, body: bytes, headers: Headers, resolver: Resolver
) -> list[tuple[str, str, int]]:
    """Each target once, with its kind and its first line."""
    if headers.media_type not in ("text/css", None):  # a browser refuses it
        return []
    css, _ = webencodings.decode(body, _encoding(body, headers))
    targets = resolver.at(url, "utf-8")
    places: dict[str, tuple[str, str, int]] = {}
    for href, kind, line in urls_in_css(css):
        if target := targets[href]:
            places.setdefault(target, (target, kind, line))
    return [*places.values()]


def read_style_sheet(url: str, body: bytes, headers: Headers, resolver: Resolver) -> list[Links]:
    by_kind: dict[str, list[str]] = {}
    for target, kind, _ in places_in_sheet(url, body, headers, resolver):
        by_kind.setdefault(kind, []).append(target)
    return [Links.to(kind, urls) for kind, urls in by_kind.items()]


def _encoding(body: bytes, headers: Headers) -> str:
    """A byte-order mark wins over this. A rule that could be read as ASCII is not in UTF-16."""
    if headers.charset and webencodings.lookup(headers.charset):
        return headers.charset
    rule = _CHARSET_RULE.match(body)
    named = webencodings.lookup(rule[1].decode()) if rule else None
    return str(named.name) if named and not named.name.startswith("utf-16") else "utf-8"
