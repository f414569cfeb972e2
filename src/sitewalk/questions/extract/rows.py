"""The rows of `extract`: which pages give them, and in what order."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from sitewalk.content.fields.extractor import Extracted, Extractor, Record
from sitewalk.parse.document import parse_page
from sitewalk.questions.each_page import each_page
from sitewalk.questions.extract.details import Details
from sitewalk.questions.extract.list_order import ListOrder
from sitewalk.questions.extract.notes import Notes
from sitewalk.questions.extract.opening import Opener, OpenPage
from sitewalk.store.reader import Reader
from sitewalk.urls.globs import Globs
from sitewalk.web.results import StoredPage


class PageRows(NamedTuple):
    id: int
    language: str | None
    records: list[Record]
    repeats: list[bool]  # for each record, whether an earlier page has it too


class Extraction:
    """One reading of a crawl. Its notes come once the last row has been taken."""

    def __init__(self, reader: Reader, extractor: Extractor, globs: Sequence[str] | str) -> None:
        self._reader, self._extractor = reader, extractor
        self._pages, self._wanted = reader.pages(globs), Globs(globs)
        self._has_lists = bool(reader.plan.settings.follow)
        # A detail page may show related items in the markup of the list, and those are no rows.
        self._skips_details = (
            self._has_lists and extractor.has_details and extractor.each is not None and not globs
        )
        self._opener, self._notes = Opener(reader), Notes(reader, extractor)
        self._details = Details(reader, extractor, self._opener, self._notes)

    def by_page(self, limit: int | None = None) -> Iterator[PageRows]:
        """Up to `limit` rows, each with its columns in order. A page with none is left out."""
        names, left = self._extractor.columns[1:], limit
        for id, url, (records, language) in self._read():
            repeats = self._notes.read_rows(id, url, records)
            rows = [{"url": url, **{name: each[name] for name in names}} for each in records[:left]]
            if rows:
                yield PageRows(id, language, rows, repeats[:left])
            if left is not None:
                left -= len(rows)
            if left == 0:
                break
        self._notes.tell(self._opener.idle_selectors, skips_details=self._skips_details)

    def _read(self) -> Iterator[tuple[int, str, Extracted]]:
        if not (self._has_lists or self._extractor.has_details):
            found = each_page(self._reader, self._pages, partial(_extract, self._extractor))
            yield from ((page.id, page.url, extracted) for page, extracted in found)
            return
        for page in self._in_order():
            if self._wanted.admit(page.url):
                extracted = self._extractor.read(page.document, page.url)
                self._details.add_to(extracted.records, page, self._extractor.fields)
                yield page.id, page.url, extracted

    def _in_order(self) -> Iterator[OpenPage]:
        rows = self._extractor.each if self._skips_details else None
        starts = self._reader.plan.starts if self._has_lists else ()
        # Past the lists lie only the pages that no click leads to, such as those of a sitemap.
        others = (page.url for page in self._pages if rows is None or page.depth is None)
        return ListOrder(self._opener, self._notes, rows).pages(starts, others)


def _extract(extractor: Extractor, page: StoredPage) -> Extracted:
    return extractor.read(parse_page(page), page.url)
