"""Where a section stands in its page."""

from collections.abc import Iterable, Iterator
from urllib.parse import quote

from sitewalk.content.markdown import Section
from sitewalk.urls.routes import document_of, has_route

_SAFE_IN_FRAGMENT = "!$&'()*+,/:;=?@[]"


def with_trails(sections: Iterable[Section]) -> Iterator[tuple[Section, list[Section]]]:
    """Each section, and the headings that it stands under. Its own comes last."""
    trail: list[Section] = []
    for section in sections:
        if section.level:
            trail = [*(each for each in trail if each.level < section.level), section]
        yield section, trail


def section_url(page_url: str, trail: list[Section]) -> str:
    """A heading without an anchor is reached by the nearest one above it that has one."""
    for section in reversed(trail):
        if section.anchor and has_route(f"#{section.anchor}"):
            return f"{document_of(page_url)}#{quote(section.anchor, safe=_SAFE_IN_FRAGMENT + '#')}"
        if section.anchor:
            return f"{page_url}#{quote(section.anchor, safe=_SAFE_IN_FRAGMENT)}"
    return page_url
