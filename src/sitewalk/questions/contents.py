"""The own content of a crawl's pages: worked out once, on all cores, and kept in the file."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from sitewalk.content.reading import Content, read_content, text_hash
from sitewalk.content.selection import Selectors
from sitewalk.content.template.places import Template
from sitewalk.questions.aliases import find_aliases
from sitewalk.questions.copies import find_copies
from sitewalk.questions.each_page import each_page
from sitewalk.questions.templates import Templates
from sitewalk.records import PageProgress
from sitewalk.store.content_table import ContentTable
from sitewalk.store.derived import Derived
from sitewalk.store.queries import listings, totals
from sitewalk.store.reader import Pages, Reader
from sitewalk.text import counted
from sitewalk.urls.parts import site_of
from sitewalk.web.results import StoredPage

log = logging.getLogger("sitewalk")

_VERSION = 2  # raise it when content is chosen or written differently, and it is worked out anew


def source_of(reader: Reader, selectors: Selectors) -> list[object]:
    """All that the content depends on. When this changes, the kept content is out of date."""
    return [_VERSION, totals.last_response(reader), reader.meta.get("ended_at"), selectors]


class Contents:
    def __init__(self, reader: Reader, derived: Derived, selectors: Selectors) -> None:
        self.reader, self.derived = reader, derived
        self.source = source_of(reader, selectors)
        self._selectors = selectors
        self._table = ContentTable(derived)

    def update(self, progress: PageProgress = None) -> None:
        """Work out every page's content, unless the file has it."""
        if not self._table.is_made_from(self.source):
            with self._table.remaking(self.source):
                self._fill(progress)
        for note in self._table.notes():
            log.warning(note)

    def of(self, id: int) -> Content:
        """From the file if that has it for these selectors, and else from the page."""
        if self._table.is_made_from(self.source) and (packed := self._table.packed(id)):
            return Content.unpacked(packed)
        page = self.reader.load(self.reader.page(id))
        return read_content(page, self._templates.of(site_of(page.url)), self._selectors)

    def originals(self) -> dict[int, int]:
        """By id: each page that is a copy, and the page that stands for it."""
        return self._table.originals()

    def distinct_pages(self, globs: Sequence[str] | str = ()) -> Pages:
        """Copies come once: as the original, if the globs admit that."""
        ids, originals = self.reader.pages(globs).ids, self.originals()
        taken = set(originals.values()).intersection(ids)

        def distinct() -> Iterator[int]:
            for id in ids:
                if id not in originals:
                    yield id
                elif originals[id] not in taken:
                    taken.add(originals[id])
                    yield id

        pages = Pages(self.reader, distinct())
        if copies := len(ids) - len(pages):
            left_out = counted(copies, "copy of a page", "copies of pages")
            log.warning(f"Left out: {left_out}. `export --to markdown` writes every page.")
        return pages

    @cached_property
    def _templates(self) -> Templates:
        return Templates(self.reader)

    def _fill(self, progress: PageProgress) -> None:
        pages = Pages(self.reader, sorted(id for id, _ in listings.page_urls(self.reader)))
        task = partial(_prepare, self._templates.by_site(), self._selectors)
        matches: Counter[str] = Counter()
        for done, (page, prepared) in enumerate(each_page(self.reader, pages, task), start=1):
            copy_key, packed, matched = prepared
            self._table.add(page.id, copy_key, packed)
            matches.update(matched)
            if progress:
                progress(done, len(pages))
        copies = find_copies(self.reader, self._table, find_aliases(self.reader))
        self._table.set_originals(copies)
        for option, selectors in self._selectors._asdict().items():
            for selector in selectors:
                if not matches[selector]:
                    self._table.add_note(f"--{option} “{selector}” matches in no page.")


def _prepare(
    templates: dict[str, Template], selectors: Selectors, page: StoredPage
) -> tuple[str | None, bytes, list[str]]:
    content = read_content(page, templates[site_of(page.url)], selectors)
    copy_key = text_hash(content.hash + content.pictures) if content.words else None
    return copy_key, content.packed(), content.selectors
