"""Which headers of a request in the browser go on to the server."""

import re
from collections.abc import Mapping

from sitewalk.urls.parts import origin_of

# The browser's own, which the gate and libcurl replace; and those with which a server would take
# a GET for another method, or for a request of another URL than the gate has judged.
_NEVER = re.compile(
    r"user-agent|referer|cookie2?|host|connection|keep-alive|te|upgrade.*|priority|expect"
    r"|accept-encoding|content-length|transfer-encoding|sec-.*|proxy-.*"
    r"|.*method.*|x-(?:original|rewrite|forwarded)-.*|forwarded"
)
_IS_PRINTABLE = re.compile(r"[^\x00-\x1f\x7f]+")


def page_headers(fields: Mapping[str, str], url: str, *, is_for_data: bool) -> tuple[str, ...]:
    """As lines, in one order. There are none if the request is like any other for that URL.

    Only a request for data has headers that a script chose. Any kind may have an `Origin`.
    """
    says_nothing = {("accept", "*/*"), ("origin", origin_of(url))}
    return tuple(
        f"{name}: {value}"
        for name, value in sorted(fields.items(), key=lambda field: field[0].lower())
        if (is_for_data or name.lower() == "origin")
        and not _NEVER.fullmatch(name.lower().replace("_", "-"))
        and (name.lower(), value) not in says_nothing
        and _IS_PRINTABLE.fullmatch(value)
    )


def preflight_fields(fields: Mapping[str, str]) -> list[tuple[str, str]]:
    """Our own yes to a preflight, since only GET is sent. The answer to that GET still decides."""
    asked = {name.lower(): value for name, value in fields.items()}
    allowed = {
        "Access-Control-Allow-Origin": asked.get("origin"),
        "Access-Control-Allow-Methods": asked.get("access-control-request-method"),
        "Access-Control-Allow-Headers": asked.get("access-control-request-headers"),
        "Access-Control-Allow-Credentials": "true",
    }
    return [(name, value) for name, value in allowed.items() if value]
