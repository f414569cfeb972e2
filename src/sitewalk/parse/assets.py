"""The files that a page uses beyond `References.embedded`. Only `--assets` reads these."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from sitewalk.parse.css import urls_in_css
from sitewalk.parse.document import Document, Element
from sitewalk.parse.images import addresses_of, other_candidates
from sitewalk.parse.references import References

_ICONS = frozenset({"icon", "apple-touch-icon", "apple-touch-icon-precomposed", "mask-icon"})
_SOCIAL_IMAGES = frozenset(
    {"og:image", "og:image:url", "og:image:secure_url", "twitter:image", "twitter:image:src"}
)
_POSTER_ATTRIBUTES = ("data-poster", "poster")


class Asset(NamedTuple):
    element: Element
    kind: str
    href: str
    lines_below: int = 0  # how far below the start of its element it stands

    @property
    def names_a_file(self) -> bool:
        return self.href.strip()[:1] not in ("", "#")


def further_assets(references: References) -> list[Asset]:
    """An element that names a URL twice gives it once."""
    document = references.document
    found = chain(
        _candidates(references),
        _media(document),
        _icons(document),
        _social_images(document),
        _in_styles(document),
    )
    first: dict[tuple[Element, str], Asset] = {}
    for each in found:
        if each.names_a_file:
            first.setdefault((each.element, references.targets[each.href] or each.href), each)
    return [*first.values()]


def _candidates(references: References) -> Iterator[Asset]:
    for image in references.document.select("img"):
        for element, href in other_candidates(image, references.targets):
            yield Asset(element, "srcset", href)


def _media(document: Document) -> Iterator[Asset]:
    for player in (*document.select("video"), *document.select("audio")):
        parts = [each for each in player.children if isinstance(each, Element)]
        for element in (player, *(each for each in parts if each.tag in ("source", "track"))):
            for href in addresses_of(element):
                yield Asset(element, "media", href)
        for href in addresses_of(player, _POSTER_ATTRIBUTES):
            yield Asset(player, "poster", href)


def _icons(document: Document) -> Iterator[Asset]:
    for link in document.select("link[rel*=icon i]"):
        if _ICONS.intersection((link.attr("rel") or "").lower().split()):
            yield Asset(link, "icon", link.attr("href") or "")


def _social_images(document: Document) -> Iterator[Asset]:
    """Sites mix up `property` and `name`, and those who read them take either."""
    for meta in document.select("meta:is([property*=image i], [name*=image i])"):
        names = {(meta.attr(each) or "").strip().lower() for each in ("property", "name")}
        if names & _SOCIAL_IMAGES:
            yield Asset(meta, "social-image", meta.attr("content") or "")


def _in_styles(document: Document) -> Iterator[Asset]:
    for style in document.select("style"):
        if (style.attr("type") or "text/css").lower() == "text/css":
            for href, kind, line in urls_in_css(style.text):
                yield Asset(style, kind, href, line - 1)
    for element in document.select('[style*="("]'):
        for href, kind, _ in urls_in_css(element.attr("style") or "", is_attribute=True):
            if kind == "style-image":  # an attribute can hold no rule
                yield Asset(element, kind, href)
