"""Finds the anchor that leads to each heading, and removes the links that only repeat it."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from turbohtml import Node, Text

from sitewalk.content.markdown.drafts import printable
from sitewalk.content.markdown.links import Links
from sitewalk.parse.document import Element
from sitewalk.parse.visible import ANY_HEADING, HEADINGS
from sitewalk.urls.routes import has_route, route_in

_PERMALINK_CLASS = re.compile(r"anchor|permalink|hash-?link|head(?:er|ing)-?link", re.IGNORECASE)
_PERMALINK_TEXT = re.compile(
    r"(?:[\s¶#§🔗⚓◆∞\ue000-\uf8ff\ufe0e\ufe0f]|permalink)*+", re.IGNORECASE
)
# These change when the page is built again: DocBook's, and those of docutils.
_GENERATED_ID = re.compile(r"(?:id[mp]?|index)-?[0-9][-.0-9]*")


def prepare_headings(root: Element, links: Links) -> dict[Element, str]:
    """Returns the anchors of those headings that have one."""
    for link in root.select(":is(dt, caption, figcaption) a[href*='#'], a.headerlink"):
        if _PERMALINK_TEXT.fullmatch(link.text) and not link.closest(ANY_HEADING):
            link.clear()
    anchors = {}
    for heading in list(root.iter_elements(HEADINGS, include_self=True)):
        if heading.select_one(ANY_HEADING):  # it was never closed
            heading.tag = "div"
        elif _has_text(heading):
            _move_link_inside(heading)
            permalinks = _remove_permalinks(heading, links)
            if anchor := _best_anchor(_candidates(heading, root, permalinks)):
                anchors[heading] = anchor
    return anchors


def _move_link_inside(heading: Element) -> None:
    """In Markdown a heading can hold a link, but a link cannot hold a heading."""
    if link := heading.closest("a[href]"):
        heading.wrap_children(Element("a", {"href": link.attrs.pop("href") or ""}))


def _remove_permalinks(heading: Element, links: Links) -> list[str]:
    """Returns their fragments."""
    fragments = []
    inside = heading.select("a[href*='#']")
    whole = heading.text.strip() if inside else ""
    for link in inside:
        href, text = link.attr("href") or "", link.text.strip()
        is_sign = _PERMALINK_TEXT.fullmatch(text)
        if not is_sign and not (links.stays_on_page(href) and _names_no_other_page(href, heading)):
            continue
        if text == whole:
            del link.attrs["href"]
        elif is_sign or _PERMALINK_CLASS.search(link.attr("class") or ""):
            del link.attrs["href"]
            link.clear()
        else:
            continue
        if not link.has_class("toc-backref"):  # that one leads to the table of contents
            fragments.append(unquote(href.partition("#")[2]))
    return fragments


def _names_no_other_page(href: str, heading: Element) -> bool:
    """A link to a route does, unless it leads to this very heading."""
    place = route_in(href, ids_are_places=True)[1]
    return not has_route(href) or unquote(place) == heading.attr("id")


def _candidates(heading: Element, root: Element, permalinks: list[str]) -> Iterator[str | None]:
    """Every id between the text before the heading and the heading's end, the best first."""
    yield from filter(_is_place_in_route, permalinks)
    yield heading.attr("id")
    yield from (each for each in permalinks if not has_route(f"#{each}"))
    yield from map(_name, heading.select("[id], a[name]"))
    opened = heading
    while opened != root:
        for sibling in opened.previous_siblings:
            if _has_text(sibling):
                return
            if isinstance(sibling, Element):
                yield _name(sibling)
        assert isinstance(opened.parent, Element)  # the root is still above
        opened = opened.parent
        yield _name(opened)


def _is_place_in_route(fragment: str) -> bool:
    """Only the page knows how its router spells that, so the whole fragment is the anchor."""
    return has_route(f"#{fragment}") and bool(route_in(f"#{fragment}", ids_are_places=True)[1])


def _best_anchor(candidates: Iterator[str | None]) -> str | None:
    generated = None
    for name in candidates:
        if name and printable(name) == name:
            if not _GENERATED_ID.fullmatch(name):
                return name
            generated = generated or name
    return generated


def _name(element: Element) -> str | None:
    return element.attr("id") or (element.attr("name") if element.tag == "a" else None)


def _has_text(node: Node) -> bool:
    if isinstance(node, Text):
        return bool(node.data.strip())
    return any(node.stripped_strings)
