"""A page as two crawls of it are compared: what it shows, and which of that is its own."""

from collections import Counter
from typing import NamedTuple

from sitewalk.content.selection import Selectors, own_content
from sitewalk.content.template.places import Template
from sitewalk.parse.document import Document, Element, base_url, parse_page
from sitewalk.parse.visible import block_lines
from sitewalk.questions.diff.entries import Line, lines_with_entries
from sitewalk.urls.parts import site_of
from sitewalk.web.results import StoredPage


class Lines(NamedTuple):
    own: list[Line]
    shown: Counter[str]  # all that the page shows, its own content too


class PageReader(NamedTuple):
    """For the pages of one crawl."""

    templates: dict[str, Template]  # by site
    selectors: Selectors

    def shown(self, document: Document) -> Element:
        """The body, less what is hidden or dropped. This changes the document."""
        return own_content(document, Template(), Selectors(("body",), self.selectors.drop))

    def own(self, page: StoredPage, shown: Document | None = None) -> Element:
        """`shown` saves parsing again, unless a selector might match what was taken from it."""
        document = parse_page(page) if shown is None or any(self.selectors) else shown
        return own_content(document, self.templates[site_of(page.url)], self.selectors)

    def lines(self, page: StoredPage) -> Lines:
        document = parse_page(page)
        base = base_url(document, page.url)
        shown = Counter(block_lines(self.shown(document)))
        return Lines(lines_with_entries(self.own(page), page.url, base), shown)


def pieces_of(root: Element) -> Counter[str]:
    """Its runs of text between tags, which are far cheaper to list than its lines."""
    return Counter(root.stripped_strings)


def comparable(old: Lines, new: Lines) -> tuple[list[Line], list[Line]]:
    """The own lines of each, less those that the other has too but counts as its template's.

    Each crawl learns its template from its own sample, so they may split a page differently.
    """
    return _without_disputed(old, new), _without_disputed(new, old)


def _without_disputed(ours: Lines, theirs: Lines) -> list[Line]:
    only_ours = Counter(line.text for line in ours.own) - Counter(line.text for line in theirs.own)
    disputed = {text for text in only_ours if 0 < ours.shown[text] <= theirs.shown[text]}
    room = Counter(line.text for line in theirs.own if line.text in disputed)
    kept = []
    for line in ours.own:
        if line.text not in disputed or room[line.text] > 0:
            room[line.text] -= 1
            kept.append(line)
    return kept
