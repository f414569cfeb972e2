"""What a style sheet in a file of its own points to."""

import re

import webencodings

from sitewalk.parse.css import spare_urls_in_css, urls_in_css
from sitewalk.parse.resolver import Resolver
from sitewalk.web.headers import Headers
from sitewalk.web.links import Links

_CHARSET_RULE = re.compile(rb'@charset "([ -!#-~]{1,40})";')


def places_in_sheet(
    url: str, body: bytes, headers: Headers, resolver: Resolver
) -> list[tuple[str, str, int]]:
    """Each target once, with its kind and its first line."""
    targets = resolver.at(url, "utf-8")
    places: dict[str, tuple[str, str, int]] = {}
    for href, kind, line in urls_in_css(_css(body, headers)):
        if target := targets[href]:
            places.setdefault(target, (target, kind, line))
    return [*places.values()]


def read_style_sheet(
    url: str, body: bytes, headers: Headers, resolver: Resolver, *, files: bool = False
) -> list[Links]:
    """`files` adds the links that only `--files` needs."""
    by_kind: dict[str, list[str]] = {}
    for target, kind, _ in places_in_sheet(url, body, headers, resolver):
        by_kind.setdefault(kind, []).append(target)
    if files:
        targets = resolver.at(url, "utf-8")
        spare = (targets[href] for href in spare_urls_in_css(_css(body, headers)))
        by_kind["file"] = [target for target in spare if target]
    return [Links.to(kind, urls) for kind, urls in by_kind.items() if urls]


def _css(body: bytes, headers: Headers) -> str:
    if headers.media_type not in ("text/css", None):  # a browser refuses it
        return ""
    return str(webencodings.decode(body, sheet_encoding(body, headers))[0])


def sheet_encoding(body: bytes, headers: Headers) -> str:
    """A byte-order mark wins over this. A rule that could be read as ASCII is not in UTF-16."""
    if headers.charset and webencodings.lookup(headers.charset):
        return headers.charset
    rule = _CHARSET_RULE.match(body)
    named = webencodings.lookup(rule[1].decode()) if rule else None
    return str(named.name) if named and not named.name.startswith("utf-16") else "utf-8"
