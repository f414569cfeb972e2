"""The selectors that matched nothing on any page, each with what may have been meant."""

import logging
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from sitewalk.content.fields.extractor import Extractor, Record
from sitewalk.content.fields.field import Field
from sitewalk.content.fields.hints import hint_for
from sitewalk.parse.document import Document, Element, parse_page
from sitewalk.parse.json_ld import JsonPath
from sitewalk.parse.selectors import Selector
from sitewalk.store.reader import Reader
from sitewalk.text import counted

log = logging.getLogger("sitewalk")

_PAGES_SAMPLED = 30
_PARTS_SAMPLED = 50  # of each page

_ids = partial(array, "q")


class Unmatched:
    def __init__(self, reader: Reader, extractor: Extractor) -> None:
        self._reader, self._extractor = reader, extractor
        self._all_pages = _ids()
        # The pages that gave values, by the field that links to them; those of the rows by None.
        self._pages: defaultdict[Field | None, array[int]] = defaultdict(_ids)
        self._empty = set(extractor.all_fields)
        self._matched: set[Field] = set()  # some of these have had only empty text

    def saw(self, link: Field | None, page: int, records: list[Record]) -> None:
        if link is None:
            self._all_pages.append(page)
        if records:
            self._pages[link].append(page)
        for field in self._empty.intersection(self._fields_of(link)):
            values = [record[field.name] for record in records]
            if any(value not in (None, [], "") for value in values):
                self._empty.remove(field)
            elif "" in values:
                self._matched.add(field)

    def tell(self, idle_follows: Iterable[Selector]) -> None:
        each, everywhere = self._extractor.each, self._all_pages
        for selector in idle_follows if everywhere else ():
            hint = hint_for(selector, self._sample(everywhere))
            _tell(f"--follow {selector.text} matched no link", everywhere, hint)
        if each and everywhere and None not in self._pages:
            hint = hint_for(each, self._sample(everywhere))
            _tell(f"--each {each.text} matched nothing", everywhere, hint)
        for link, pages in self._pages.items():
            for field in self._fields_of(link):
                if field in self._empty and field in self._matched:
                    hint = f'Only the first match is read, and "{field.name}[]=…" gives all.'
                    _tell(f"“{field.name}” ({field.text}) found only empty text", pages, hint)
                elif field in self._empty:
                    hint = self._hint(field.source, pages, None if link else each)
                    _tell(f"“{field.name}” ({field.text}) matched nothing", pages, hint)

    def _hint(
        self, source: Selector | JsonPath, pages: Sequence[int], each: Selector | None
    ) -> str:
        if each is None:
            return hint_for(source, self._sample(pages))
        if isinstance(source, Selector):
            is_inside = any(map(source.elements, self._parts(pages, each)))
            if not is_inside and any(map(source.elements, self._sample(pages))):
                return f"It matches only outside {each.text}, where XPath with // can look."
        return hint_for(source, self._parts(pages, each))

    def _fields_of(self, link: Field | None) -> list[Field]:
        return link.details if link else self._extractor.fields

    def _parts(self, pages: Sequence[int], each: Selector) -> Iterator[Element]:
        for document in self._sample(pages):
            yield from islice(each.elements(document), _PARTS_SAMPLED)

    def _sample(self, pages: Sequence[int]) -> Iterator[Document]:
        for id in pages[:: len(pages) // _PAGES_SAMPLED + 1]:
            yield parse_page(self._reader.load(self._reader.page(id)))


def _tell(fault: str, pages: Sequence[int], hint: str) -> None:
    log.warning(f"{fault} on {counted(len(set(pages)), 'page')}. {hint}".strip())
