"""The type and charset that `Content-Type` states (Fetch, "extract a MIME type")."""

import re
from functools import lru_cache
from typing import NamedTuple

INSIDE_QUOTES = r'(?:[^"\\]|\\.)*+'  # of a quoted string, in any header

_TOKEN = r"[!#$%&'*+.^_`|~0-9A-Za-z-]++"
_VALUE = re.compile(rf'(?:[^,"]++|"{INSIDE_QUOTES}"?)++')
# Browsers also end a type at a space, as in `text/html charset=utf-8`.
_MEDIA_TYPE = re.compile(rf"[ \t]*+({_TOKEN}/{_TOKEN})(?![^ \t;(])")
_PARAMETER = re.compile(rf';[ \t]*+([^;=]*+)=(?:"({INSIDE_QUOTES})|([^;]*+))')
_PLACEHOLDERS = ("unknown/unknown", "application/unknown")


class ContentType(NamedTuple):
    media_type: str | None = None
    charset: str | None = None


@lru_cache(64)
def read_content_type(values: str) -> ContentType:
    """Of several values the last valid one counts. A repeat of a type keeps its charset."""
    media_type, charset, inherited = None, None, None
    for value in _VALUE.findall(values):
        found = _MEDIA_TYPE.match(value)
        if found is None or found[1] == "*/*":
            continue
        charset = _charset_in(value)
        if found[1].lower() != media_type:
            media_type, inherited = found[1].lower(), charset
        charset = charset or inherited
    return ContentType(None if media_type in _PLACEHOLDERS else media_type, charset)


def _charset_in(value: str) -> str | None:
    for name, quoted, plain in _PARAMETER.findall(value):
        if name.lower() == "charset" and (label := (quoted.replace("\\", "") or plain).strip()):
            return str(label)
    return None
