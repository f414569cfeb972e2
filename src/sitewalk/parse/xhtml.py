"""Respells XHTML, line for line, so that the HTML parser builds what an XML parser would.

A real XML parser would know no `&nbsp;`, and would lose the rest of a page at its first mistake.
"""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

import webencodings

from sitewalk.parse.encodings import declared_in_xml

_PREFIX = re.compile(rb"xmlns:([\w.-]++)\s*=\s*[\"']http://www\.w3\.org/1999/xhtml[\"']")
_MARKUP = re.compile(
    rb"<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)"
    rb"|<!\[CDATA\[(?P<cdata>.*?)(?:\]\]>|\Z)"
    rb"|(?P<doctype><!DOCTYPE[^<>\[]*+)\[(?P<subset>.*?)(?:\]\s*+>|\Z)"
    rb"|<(?P<end>/?)(?P<name>[\w:.-]++)(?P<rest>(?:[^<>\"']++|\"[^<\"]*+\"|'[^<']*+')*+)>",
    re.DOTALL,
)
_VOID = re.compile(rb"area|base|br|col|embed|frame|hr|img|input|link|meta|param|source|track|wbr")


def as_html(body: bytes, charset: str | None) -> tuple[bytes, str | None]:
    """The new markup, and its charset if XML's rules give one."""
    encoding = webencodings.lookup(charset or "")
    is_utf16 = encoding is not None and encoding.name.startswith("utf-16")
    if is_utf16 or body.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        body, charset = webencodings.decode(body, encoding or "utf-8")[0].encode(), "utf-8"
    elif encoding is None:
        charset = _own_charset(body)
    return _MARKUP.sub(_Respeller(body), body), charset


def _own_charset(body: bytes) -> str | None:
    label = declared_in_xml(body) or "utf-8"
    if label.startswith("utf-"):  # a declaration that we could read as ASCII is not in UTF-16
        return "utf-8" if body.decode(errors="replace").encode() == body else None
    return label


class _Respeller:
    def __init__(self, body: bytes) -> None:
        self._prefixes = set(_PREFIX.findall(body))
        self._is_in_code = False  # in a script or a style, where HTML knows no escapes

    def __call__(self, found: re.Match[bytes]) -> bytes:
        if found["name"]:
            return self._tag(found["name"], found["rest"], is_end=bool(found["end"]))
        if found["doctype"]:
            return found["doctype"] + b"\n" * found["subset"].count(b"\n") + b">"
        if (text := found["cdata"]) is None:
            return found[0] if self._is_in_code else _as_one_comment(found[0])
        if self._is_in_code:
            return text.replace(b"</", b"<\\/")
        return text.replace(b"&", b"&amp;").replace(b"<", b"&lt;")

    def _tag(self, name: bytes, rest: bytes, *, is_end: bool) -> bytes:
        prefix, _, local_name = name.rpartition(b":")
        if prefix in self._prefixes:
            name = local_name
        is_void, is_empty = _VOID.fullmatch(name), rest.endswith(b"/")
        self._is_in_code = name in (b"script", b"style") and not is_end and not is_empty
        if is_end:  # to HTML, `</br>` is another line break
            return b"<!--%s-->" % rest if is_void else b"</%s%s>" % (name, rest)
        if is_empty and not is_void:
            return b"<%s%s></%s>" % (name, rest[:-1], name)
        return b"<%s%s>" % (name, rest)


def _as_one_comment(markup: bytes) -> bytes:
    """HTML would end `<?php $a > 1 ?>` or `<!--> a -->` at the first `>`."""
    is_closed = markup.endswith(b"?>" if markup.startswith(b"<?") else b"-->")
    return markup[:-1].replace(b">", b" ") + b">" if is_closed else markup
