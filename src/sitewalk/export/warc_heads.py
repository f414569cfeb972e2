"""A stored status line and headers, as the head of a WARC's response record."""

import re
from http.client import responses

from sitewalk.parse.compression import Decoder
from sitewalk.web.headers import TRANSFER_FIELDS, Headers

_FIELD_END = re.compile(r"\r\n(?![ \t])")  # a line that begins with a space goes on with a field
_OF_FRAMING = frozenset({"transfer-encoding", "content-length"})


def http_head(status: int, headers: Headers, size: int | None) -> bytes:
    """The bytes as received, less the fields that are untrue of the `size` bytes that follow.

    If the body was not kept, `size` is None and no length is stated. pywb would wait for the real
    one, and pass on one of 0 with its own additions behind it, which breaks the next response.
    """
    status_line, _, rest = headers.partition("\r\n")
    if not status_line.startswith("HTTP/1."):  # later versions have no form as text
        status_line = f"HTTP/1.1 {status} {responses.get(status, 'Unknown')}"
    untrue = _untrue_fields(headers, size)
    fields = [field for field in _FIELD_END.split(rest) if field and _name(field) not in untrue]
    if "content-length" in untrue and size is not None:
        fields.append(f"Content-Length: {size}")
    return "\r\n".join([status_line, *fields, "", ""]).encode("latin-1")


def _untrue_fields(headers: Headers, size: int | None) -> frozenset[str]:
    if any(Decoder(coding).is_known for coding in headers.codings):
        return TRANSFER_FIELDS
    is_length_true = size is not None and headers.content_length == size
    return frozenset() if is_length_true and not headers.get("transfer-encoding") else _OF_FRAMING


def _name(field: str) -> str:
    return field.partition(":")[0].rstrip(" \t").lower()
