"""grep for a site."""

import heapq
import logging
import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from sitewalk.parse.finder import Finder
from sitewalk.questions.each_page import each_page
from sitewalk.questions.pdfs.library import PdfLibrary
from sitewalk.questions.pdfs.unread import note_unread
from sitewalk.records import Match, PageProgress
from sitewalk.store.queries.pdfs import KeptPdf
from sitewalk.store.reader import Reader
from sitewalk.text import counted
from sitewalk.urls.globs import Globs

log = logging.getLogger("sitewalk")


class Sought(NamedTuple):
    text: str
    regex: bool
    ignore_case: bool
    in_source: bool


def find(
    library: PdfLibrary,
    sought: Sought,
    globs: Sequence[str] | str,
    progress: PageProgress,
    *,
    first: bool,
) -> Iterator[Match]:
    """Nearest first. At each depth the pages come before the PDFs."""
    text, regex, ignore_case, in_source = sought
    finder = Finder.of(text, regex=regex, ignore_case=ignore_case, source=in_source)
    matches = _in_pages(library.reader, finder, globs)
    pdfs = _searchable(library, Globs(globs), in_source)
    if pdfs and first:  # a page may spare us the parsing
        nearest = list(islice(matches, 1))
        pdfs = [pdf for pdf in pdfs if not nearest or _distance(pdf) < _distance(nearest[0])]
        matches = iter(nearest)
    if pdfs:
        in_pdfs = _in_pdfs(library, library.read(pdfs, progress), sought)
        matches = iter(heapq.merge(matches, in_pdfs, key=_distance))
    return islice(matches, 1 if first else None)


def _in_pages(reader: Reader, finder: Finder, globs: Sequence[str] | str) -> Iterator[Match]:
    found = each_page(reader, reader.pages(globs, nearest_first=True), finder)
    return (Match(page.url, page.depth, *hit) for page, hits in found for hit in hits)


def _searchable(library: PdfLibrary, globs: Globs, in_source: bool) -> list[KeptPdf]:
    pdfs = library.admitted(globs)
    if not in_source:
        note_unread(library.reader, globs)
        return pdfs
    if pdfs:
        log.warning(f"Left out: {counted(len(pdfs), 'PDF')}, since --source searches markup.")
    return []


def _in_pdfs(library: PdfLibrary, pdfs: list[KeptPdf], sought: Sought) -> Iterator[Match]:
    from sitewalk.parse.pdf.finder import PdfFinder

    finder = PdfFinder(sought.text, regex=sought.regex, ignore_case=sought.ignore_case)
    for pdf in pdfs:
        for hit in finder(library.text_of(pdf).flow):
            yield Match(pdf.url, pdf.depth, hit.line, hit.text, hit.page)


def _distance(place: Match | KeptPdf) -> float:
    return math.inf if place.depth is None else place.depth
