"""Where `Refresh` and `Link` headers point. A page's `base` element has no say in that."""

import re
from collections.abc import Iterator

from sitewalk.urls.resolving import try_resolve
from sitewalk.web.content_type import INSIDE_QUOTES
from sitewalk.web.headers import Headers

_REFRESH = re.compile(
    r"\s*+[0-9.]++(?=[;,\s])\s*+[;,]?+\s*+(?:url\s*=\s*)?+(?:'([^']*)|\"([^\"]*)|(.+))",
    re.IGNORECASE | re.DOTALL,
)
_PROMPT = re.compile(r"\s*+0*(?:[0-9]?|10)(?:\.[0-9.]*)?[;,\s]")
_LINK = re.compile(rf'<([^<>]*+)>((?:[^,"]++|"{INSIDE_QUOTES}"?)*+)')
_PARAMETER = re.compile(rf';\s*+([^\s;=]++)\s*+=\s*+(?:"({INSIDE_QUOTES})|([^;]*+))')


def refresh_href(value: str) -> str | None:
    """The address in `5; url=/next`, whether a header or a `meta` element says it."""
    found = _REFRESH.match(value)
    return found[1] or found[2] or found[3] if found else None


def is_prompt_refresh(value: str) -> bool:
    """Whether it waits ten seconds at most. A later one ends a session, or turns a slide."""
    return bool(_PROMPT.match(value))


def refresh_target(value: str | None, url: str) -> str | None:
    href = value and refresh_href(value)
    return try_resolve(_as_sent(href), url) if href else None


def canonical_target(headers: Headers, url: str) -> str | None:
    return next((target for _, target, _ in header_links(headers, url, "canonical")), None)


def header_links(
    headers: Headers, url: str, relation: str
) -> Iterator[tuple[str, str | None, dict[str, str]]]:
    """Href, target and parameters of each link that is about the response itself (RFC 8288)."""
    for value in headers.get_all("link"):
        for href, rest in _LINK.findall(value):
            parameters: dict[str, str] = {}
            for name, quoted, plain in _PARAMETER.findall(rest):
                parameters.setdefault(name.lower(), quoted or plain)
            relations = parameters.get("rel", "").lower().split()
            if relation in relations and try_resolve(parameters.get("anchor", ""), url) == url:
                yield href, try_resolve(_as_sent(href), url), parameters


def _as_sent(href: str) -> str:
    """Headers are kept as Latin-1, but a server that puts raw bytes in a URL means those bytes."""
    return re.sub("[\x80-\xff]", lambda found: f"%{ord(found[0]):02X}", href)
