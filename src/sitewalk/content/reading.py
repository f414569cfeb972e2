"""A page's own content, with all that the questions need to know of it."""

import hashlib
import json
from typing import NamedTuple, Self

from sitewalk.content.markdown import Section, count_words, write_sections
from sitewalk.content.selection import Selectors, own_content, pictures_in
from sitewalk.content.template.places import Template
from sitewalk.parse.document import Element, base_url, language_of, one_line, parse_page
from sitewalk.web.bodies import pack, unpack
from sitewalk.web.results import StoredPage

_HASH_LENGTH = 32


class Content(NamedTuple):
    sections: list[Section]
    words: int
    hash: str  # of its plain text
    pictures: str  # their names
    lang: str | None
    terms: list[str]  # that it defines, as a manual does its functions and settings
    linked_words: int  # an index has few others
    selectors: list[str]  # those of the user's that match in the page

    @property
    def markdown(self) -> str:
        return "\n\n".join([section.markdown for section in self.sections])

    @property
    def text(self) -> str:
        return _text_of(self.sections)

    def packed(self) -> bytes:
        """The bulk stays out of the JSON, which would be slow to read. It has no null character."""
        sections, *facts = self
        head = json.dumps([[(s.level, s.heading, s.anchor) for s in sections], facts])
        bulk = [each for section in sections for each in (section.markdown, section.text)]
        return pack("\0".join([head, *bulk]).encode(errors="replace"))

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        head, *bulk = unpack(packed).decode().split("\0")
        headings, facts = json.loads(head)
        parts = zip(headings, bulk[::2], bulk[1::2], strict=True)
        return cls([Section._make([*heading, *texts]) for heading, *texts in parts], *facts)


def read_content(page: StoredPage, template: Template, selectors: Selectors) -> Content:
    document = parse_page(page)
    base = base_url(document, page.url)
    matched = selectors.matching_in(document)
    body = own_content(document, template, selectors)
    terms, pictures = _defined_terms(body), pictures_in(body)
    linked_words = count_words(" ".join([link.text for link in body.select("a[href]")]))
    sections = write_sections(body, base)
    text = _text_of(sections)
    return Content(
        sections=sections,
        words=count_words(text),
        hash=text_hash(text),
        pictures=pictures,
        lang=language_of(document),
        terms=terms,
        linked_words=linked_words,
        selectors=matched,
    )


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_HASH_LENGTH]


def _text_of(sections: list[Section]) -> str:
    return "\n".join([section.text for section in sections if section.text])


def _defined_terms(body: Element) -> list[str]:
    """A term that has an id can be linked to, unlike a label such as "Parameters"."""
    terms = body.select("dt[id], dt:has(> a[id], > a[name])")
    return [one_line(term.text) for term in terms]
