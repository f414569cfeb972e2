"""Style sheets and scripts, as they work from a disk."""

import re
from collections.abc import Iterator

from turbohtml import unescape

from sitewalk.export.mirror.links import SPACES, Linker, MirrorLinks
from sitewalk.parse.css import VARIABLE
from sitewalk.parse.css_places import escape_css, places_in_css
from sitewalk.parse.encodings import encoding_name
from sitewalk.parse.splicing import BYTE_ORDER_MARKS, Edit, Source
from sitewalk.parse.style_sheets import sheet_encoding
from sitewalk.web.headers import Headers

# What these load needs CORS, which no file on a disk passes.
_MASK = re.compile(r"(?:-webkit-)?mask(?:-|$)|shape-outside|filter|clip-path", re.IGNORECASE)
_MASK_VALUE = re.compile(r"mask(?:-image)?\s*+:([^;{}]*+)")
_FROM_ROOT = re.compile(r"/|https?:", re.IGNORECASE)
_CHARSET_RULE = re.compile(r'@charset "[^"]*";')


def css_edits(css: str, linker: Linker, *, has_references: bool = False) -> Iterator[Edit]:
    """`has_references` is for a `style` element in which `&amp;` means `&`, as in XHTML."""
    places = places_in_css(css)
    used_variables = set(VARIABLE.findall(css)) if places else ()
    own_masks = _mask_variables(css) if used_variables else ()
    for start, end, written, property in places:
        href = (unescape(written) if has_references else written).strip(SPACES)
        if href[:1] in ("", "#"):
            continue
        new = linker.link(href).href
        if (
            _MASK.match(property)
            or property in own_masks
            or property in linker.links.mask_variables
        ):
            new = linker.inlined(href) or new
        elif property.startswith("--"):
            users = linker.links.variable_users.get(property, set())
            if property in used_variables:
                users = users | {linker.folder}
            if users - {linker.folder}:
                new = _for_other_sheets(href, users, linker) or new
        if new != href:
            escaped = escape_css(new)
            yield Edit(start, end, escaped.replace("&", "\\000026") if has_references else escaped)


def _mask_variables(css: str) -> set[str]:
    return {name for value in _MASK_VALUE.findall(css) for name in VARIABLE.findall(value)}


def _for_other_sheets(href: str, folders: set[str], linker: Linker) -> str | None:
    """A URL in a custom property is resolved against each sheet that uses the property."""
    if not _FROM_ROOT.match(href):
        return href
    return linker.href_from(min(folders), href) if len(folders) == 1 else linker.inlined(href)


def note_variables(url: str, body: bytes, headers: Headers, links: MirrorLinks) -> None:
    """Call it for every sheet, before any is mirrored."""
    css = Source(body, sheet_encoding(body, headers)).text
    links.mask_variables |= _mask_variables(css)
    for name in VARIABLE.findall(css):
        links.variable_users.setdefault(name, set()).add(links.folder_of(url))


def mirrored_sheet(url: str, body: bytes, headers: Headers, links: MirrorLinks) -> bytes:
    source = Source(body, sheet_encoding(body, headers))
    edits = [*css_edits(source.text, Linker(links, url, url, "utf-8"))]
    rule = _CHARSET_RULE.match(source.text)
    own_rule = f'@charset "{source.encoding}";'
    if not _needs_header(source, headers) or (rule and rule[0].lower() == own_rule):
        return source.edited(edits)
    if source.encoding in BYTE_ORDER_MARKS:
        return BYTE_ORDER_MARKS[source.encoding] + source.edited(edits)
    return source.edited([Edit(0, rule.end() if rule else 0, own_rule), *edits])


def mirrored_script(body: bytes, headers: Headers) -> bytes:
    return with_own_encoding(body, headers.charset) if headers.charset else body


def with_own_encoding(body: bytes, charset: str) -> bytes:
    """Only a byte-order mark can say it, so a legacy encoding gives way to UTF-8."""
    source = Source(body, charset)
    if source.mark or not encoding_name(charset) or is_plain(source):
        return body
    if source.encoding in BYTE_ORDER_MARKS:
        return BYTE_ORDER_MARKS[source.encoding] + body
    return BYTE_ORDER_MARKS["utf-8"] + source.text.encode()


def follows_its_page(body: bytes, headers: Headers) -> bool:
    """Whether a sheet or script is read in the encoding of the page, and that matters."""
    says_its_own = body.startswith((b'@charset "', *BYTE_ORDER_MARKS.values()))
    return not (says_its_own or encoding_name(headers.charset) or body.isascii())


def is_plain(source: Source) -> bool:
    """Whether it reads the same in whichever encoding a browser may guess."""
    return source.text.isascii() and not source.encoding.startswith("utf-16")


def _needs_header(source: Source, headers: Headers) -> bool:
    return bool(encoding_name(headers.charset)) and not source.mark and not is_plain(source)
