"""What a body is to a browser, and the extension that says so on a disk, which has no headers."""

import mimetypes
import re
from functools import cache

from sitewalk.questions.downloads import offered_name
from sitewalk.store.queries.kept import Body
from sitewalk.urls.parts import path_of
from sitewalk.web.headers import XHTML, Headers

HTML, CSS, SCRIPT, SVG = "text/html", "text/css", "text/javascript", "image/svg+xml"
MARKUP = (HTML, XHTML, SVG)

# A browser takes these from a disk under no other names.
_STRICT = {
    HTML: (".html", ".htm"),
    XHTML: (".xhtml",),
    CSS: (".css",),
    SVG: (".svg",),
    "application/pdf": (".pdf",),
}
SHOWN_AS_MARKUP = (".html", ".htm", ".shtml", ".xhtml", ".xht", ".svg", ".svgz")
_OF_PROGRAMS = re.compile(r"\.(?:php[0-9]?|aspx?|as[hm]x|axd|jspx?|cfm|cgi|do|action)")
_EXTENSION = re.compile(r"(?:\.tar)?\.(?=[0-9]?[a-z])[a-z0-9]{1,12}\Z", re.IGNORECASE | re.ASCII)
_UNKNOWN = "application/octet-stream"
_VAGUE = (None, _UNKNOWN, "text/plain")
# What Python's own table lacks in some versions, or answers oddly.
_USUAL = {
    SCRIPT: ".js",
    "application/xml": ".xml",
    "application/rss+xml": ".xml",
    "application/atom+xml": ".xml",
    "application/gzip": ".gz",
    "application/x-gzip": ".gz",
    "image/webp": ".webp",
    "image/x-icon": ".ico",
    **{f"font/{name}": f".{name}" for name in ("woff", "woff2", "ttf", "otf")},
}


def type_of(body: Body, use: str | None) -> str | None:
    """`use` is `script` or `style` if pages load it so. Browsers forgive those a wrong type."""
    stated = body.content_type
    if body.is_page:
        return XHTML if stated == XHTML else HTML
    if use == "script" or (stated or "").endswith(("javascript", "ecmascript")):
        return SCRIPT
    if stated in _VAGUE and (use == "style" or path_of(body.url).lower().endswith(".css")):
        return CSS
    return stated


def extension_of(name: str) -> str:
    """`v1.2` has none."""
    found = _EXTENSION.search(name)
    return found[0] if found else ""


def fits(extension: str, media_type: str | None) -> bool:
    extension = extension.lower().removeprefix(".tar") or extension
    if media_type in _STRICT:
        return extension in _STRICT[media_type]
    return bool(extension) and not (
        extension in SHOWN_AS_MARKUP or _OF_PROGRAMS.fullmatch(extension)
    )


def strict_extension(media_type: str | None) -> str | None:
    return _STRICT[media_type][0] if media_type in _STRICT else None


def extension_for(media_type: str | None, url: str, headers: Headers) -> str:
    """What to add to a name whose own extension does not fit. It may be nothing."""
    if fits(offered := extension_of(offered_name(headers)), media_type):
        return offered
    if media_type not in _VAGUE:
        usual = _USUAL.get(media_type or "") or _known_types().guess_extension(media_type or "")
        if usual and fits(usual, media_type):
            return usual
    if "?" in url and fits(in_query := extension_of(url), media_type):  # `get.php?file=a.zip`
        return in_query
    if extension_of(path_of(url)).lower() in SHOWN_AS_MARKUP:
        return ".txt" if (media_type or "").startswith("text/") else ".bin"
    return ""


@cache
def _known_types() -> mimetypes.MimeTypes:
    """Python's table without the system's, so that every machine gives the same names."""
    return mimetypes.MimeTypes()
