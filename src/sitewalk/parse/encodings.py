"""Which encoding a browser reads markup in, with the server's headers and without them."""

import re
from typing import NamedTuple

import turbohtml
import webencodings

_XML_DECLARATION = re.compile(rb"<\?xml\s[^>]*?encoding\s*=\s*[\"']([\w.:-]+)")
_PRESCAN = 1024  # bytes, in which browsers look for a declaration first


class MarkupEncoding(NamedTuple):
    name: str
    needs_header: bool  # the body alone would be read in another, or would leave it to a guess


def encoding_name(label: str | None) -> str | None:
    """None also for those that browsers have given up, such as ISO-2022-KR."""
    found = webencodings.lookup(label) if label else None
    return str(found.name) if found and found.name != "replacement" else None


def decoded(body: bytes, encoding: str) -> str:
    """With one kind of line break. A byte-order mark wins over the `encoding`."""
    text: str = webencodings.decode(body, encoding)[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")


def declared_in_xml(body: bytes) -> str | None:
    """The label in `<?xml encoding="…"?>`, in lower case."""
    declaration = _XML_DECLARATION.match(body)
    return declaration[1].decode().lower() if declaration else None


def markup_encoding(body: bytes, charset: str | None, *, is_xml: bool) -> MarkupEncoding:
    """`charset` is the header's. A byte-order mark wins over the answer."""
    stated = encoding_name(charset)
    if is_xml:
        own = encoding_name(declared_in_xml(body))
        if own is None or own.startswith("utf-16"):  # in UTF-16, the pattern would not match
            own = "utf-8"
        return MarkupEncoding(stated or own, stated not in (None, own))
    document = turbohtml.parse(body[:_PRESCAN], positions=False)
    if document.encoding_confidence != "certain":
        document = turbohtml.parse(body, positions=False)
    own = encoding_name(document.encoding) or "utf-8"
    is_declared = document.encoding_confidence == "certain" and own == stated
    return MarkupEncoding(stated or own, stated is not None and not is_declared)
