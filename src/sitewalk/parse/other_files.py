"""The files that a page loads beyond its assets. Only `--files` reads these."""

import re
from collections.abc import Iterator

from sitewalk.parse.assets import Asset
from sitewalk.parse.css import spare_urls_in_css
from sitewalk.parse.document import Document
from sitewalk.parse.images import parse_srcset

_OF_SVG = ("use", "image", "feImage", "script")
# One selector a tag, since each is then answered from an index.
_ATTRIBUTES = (
    ("object", "data"),
    ("embed", "src"),
    ("input[type=image i]", "src"),
    *((f"{tag}[background]", "background") for tag in ("body", "table", "tr", "td", "th")),
    *((tag, name) for tag in _OF_SVG for name in ("href", "xlink:href")),
)
_LOADED_BY_LINK = frozenset({"preload", "modulepreload", "manifest"})
# A page that is preloaded is still a page, and what a script will fetch may act.
_NOT_FILES = ("document", "fetch")
# Every WordPress page names this script in JSON, and loads it if the browser lacks some emoji.
EMOJI_SCRIPT = re.compile(r'"concatemoji":"((?:[^"\\]|\\/)++)"')


def other_files(document: Document) -> list[Asset]:
    """As a browser would load them, so a `link` to a feed or to an editor's API gives none."""
    found = [
        Asset(element, "file", element.attr(name) or "")
        for selector, name in _ATTRIBUTES
        for element in document.select(selector)
    ]
    found += _in_link_elements(document)
    found += [
        Asset(script, "file", href.replace("\\/", "/"))
        for script in document.select("script")
        for href in EMOJI_SCRIPT.findall(script.text)
    ]
    return [each for each in found if each.names_a_file]


def spare_files(document: Document) -> list[Asset]:
    """What its `style` elements offer to other browsers, such as a font in a second format."""
    return [
        Asset(style, "file", href)
        for style in document.select("style")
        for href in spare_urls_in_css(style.text)
    ]


def _in_link_elements(document: Document) -> Iterator[Asset]:
    for link in document.select("link"):
        relations = set((link.attr("rel") or "").lower().split())
        loaded_as = (link.attr("as") or "").lower()
        if "stylesheet" in relations or loaded_as in _NOT_FILES:
            continue
        if relations & _LOADED_BY_LINK:
            # A script often turns a preloaded sheet on, and then its own files are needed.
            yield Asset(link, "style" if loaded_as == "style" else "file", link.attr("href") or "")
            for candidate in parse_srcset(link.attr("imagesrcset") or ""):
                yield Asset(link, "file", candidate.url)
