"""Response headers, kept as the block of text that the server sent."""

import re
from datetime import UTC
from functools import lru_cache
from typing import Self

from sitewalk.web.content_type import read_content_type

XHTML = "application/xhtml+xml"
HTML_TYPES = ("text/html", XHTML)
# These describe a body as it travelled, and we keep bodies decoded.
TRANSFER_FIELDS = frozenset(
    {"content-encoding", "transfer-encoding", "content-length"}
    | {"content-md5", "content-digest", "repr-digest", "digest"}
)
# A 304 has no body, so these would be untrue of the stored one, or concern only its connection.
_KEPT_ON_REVALIDATION = (
    TRANSFER_FIELDS
    | {"content-type", "content-range"}
    | {"connection", "keep-alive", "proxy-connection", "upgrade", "trailer"}
)
_SECRET_FIELD = re.compile(
    r"\r\n(?i:(?:set-)?cookie2?|(?:proxy-)?authorization|authentication-info):"
    r"[^\n]*(?:\n[ \t][^\n]*)*(?=\r\n)"  # a value may be folded over several lines
)
_PASSWORD_IN_URL = re.compile(r"://[^/?#\s]*@")


class Headers(str):
    """A status line and header lines, decoded as Latin-1 so that no byte is lost."""

    __slots__ = ()

    def fields(self) -> list[tuple[str, str]]:
        lines = (line.partition(":") for line in self.split("\r\n")[1:])
        return [(name, value.strip(" \t")) for name, colon, value in lines if colon]

    def get_all(self, name: str) -> list[str]:
        """The values of the field `name`, which is given in lower case."""
        return [*_values_by_name(self).get(name, ())]

    def get(self, name: str) -> str | None:
        """The last value of the field `name`."""
        values = _values_by_name(self).get(name)
        return values[-1] if values else None

    @classmethod
    def of(cls, status_line: str, fields: list[tuple[str, str]]) -> Self:
        return cls("".join([f"{status_line}\r\n", *(f"{k}: {v}\r\n" for k, v in fields)]))

    def without_secrets(self) -> Self:
        return type(self)(_PASSWORD_IN_URL.sub("://", _SECRET_FIELD.sub("", self)))

    def updated_by(self, not_modified: "Headers") -> Self:
        """A field that a 304 brings replaces all stored ones of its name (RFC 9111, 3.2)."""
        new = [(k, v) for k, v in not_modified.fields() if k.lower() not in _KEPT_ON_REVALIDATION]
        replaced = {name.lower() for name, _ in new}
        kept = [(k, v) for k, v in self.fields() if k.lower() not in replaced]
        return self.of(self.status_line, kept + new)

    @property
    def status_line(self) -> str:
        return self.partition("\r\n")[0].rstrip()

    @property
    def media_type(self) -> str | None:
        """As stated. `sniffing.type_of` knows what to do where none is."""
        return read_content_type(",".join(self.get_all("content-type"))).media_type

    @property
    def charset(self) -> str | None:
        return read_content_type(",".join(self.get_all("content-type"))).charset

    @property
    def codings(self) -> list[str]:
        """The content codings, in the order in which they are undone."""
        values = self.get_all("content-encoding")
        return [each.strip().lower() for value in values for each in value.split(",")][::-1]

    @property
    def content_length(self) -> int | None:
        value = self.get("content-length") or ""
        return int(value) if value.isascii() and value.isdigit() and len(value) < 19 else None

    def retry_after(self, now: float) -> float | None:
        """Seconds to wait. A date is read against the answer's own, since clocks differ."""
        value = self.get("retry-after") or ""
        if value.isascii() and value.replace(".", "", 1).isdigit():
            return min(float(value), 1e9)
        until = timestamp_of(value)
        if until is None:
            return None
        return max(0.0, until - (timestamp_of(self.get("date") or "") or now))


@lru_cache(maxsize=32)
def _values_by_name(headers: Headers) -> dict[str, list[str]]:
    """Each answer's headers are asked a dozen questions."""
    values: dict[str, list[str]] = {}
    for name, value in headers.fields():
        values.setdefault(name.lower(), []).append(value)
    return values


def is_cookie_header(line: str) -> bool:
    return line[:7].lower() == "cookie:"


def timestamp_of(http_date: str) -> float | None:
    from email.utils import parsedate_to_datetime  # slow to import, and seldom needed

    try:
        moment = parsedate_to_datetime(http_date)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
