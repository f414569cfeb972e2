"""The text of a crawl's PDFs: parsed once, and kept in the file."""

import hashlib
import logging
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import cached_property
from importlib import import_module

from sitewalk.errors import CrawlFileError, missing_extra
from sitewalk.questions.pdfs.pdf_text import PdfText, trouble_in
from sitewalk.questions.pdfs.titles import file_name, own_title, telling_text
from sitewalk.records import PageProgress
from sitewalk.store.bodies import Response
from sitewalk.store.derived import Derived
from sitewalk.store.pdf_table import PdfTable
from sitewalk.store.queries import pdfs
from sitewalk.store.queries.pdfs import KeptPdf
from sitewalk.store.reader import Reader
from sitewalk.text import counted
from sitewalk.urls.globs import Globs

log = logging.getLogger("sitewalk")

_VERSION = 1  # raise it when the text would come out differently, and it is parsed anew
_MOST_NAMED = 10


class PdfLibrary:
    """For one question. A crawl without PDFs costs it one query, and no table."""

    def __init__(self, reader: Reader, derived: Callable[[], Derived]) -> None:
        self.reader = reader
        self.kept = pdfs.kept(reader)
        self.source: list[object] = []  # all that the text depends on, once there is any
        self._derived = derived

    def admitted(self, globs: Globs) -> list[KeptPdf]:
        return [pdf for pdf in self.kept if globs.admit(pdf.url)]

    def read(self, wanted: list[KeptPdf], progress: PageProgress) -> list[KeptPdf]:
        """Those that have text. It parses all PDFs if the file lacks them, and gives the notes."""
        if not self.kept:
            return []
        try:
            version = str(import_module("pypdfium2").PDFIUM_INFO)
        except ImportError:
            if wanted:
                log.warning(str(missing_extra(f"Reading {counted(len(wanted), 'PDF')}", "pdf")))
            return []
        keys = "".join(sorted({pdf.key for pdf in self.kept}))
        self.source = [_VERSION, version, hashlib.sha256(keys.encode()).hexdigest()]
        if not self._table.is_made_from(self.source):
            with self._table.remaking(self.source):
                self._fill(progress)
        self._note_troubles(wanted)
        readable = self._table.keys_with_text()
        return [pdf for pdf in wanted if pdf.key in readable]

    def with_text(self) -> list[KeptPdf]:
        """Once they are read: the nearest URL of each document that has any."""
        readable = self._table.keys_with_text() if self.source else set()
        return distinct(pdf for pdf in self.kept if pdf.key in readable)

    def text_of(self, pdf: KeptPdf) -> PdfText:
        packed = self._table.packed(pdf.key)
        if packed is None:
            raise self._replaced()
        return PdfText.unpacked(packed)

    def title_of(self, pdf: KeptPdf, text: PdfText) -> str:
        return (
            own_title(text.title)
            or telling_text(self.link_texts(pdf))
            or file_name(pdf.url, self.response(pdf).headers)
        )

    def link_texts(self, pdf: KeptPdf) -> list[str]:
        return self._link_texts.get(pdf.id, [])

    def response(self, pdf: KeptPdf) -> Response:
        response = self.reader.response(pdf.id)
        if response is None:
            raise self._replaced()
        return response

    @cached_property
    def _table(self) -> PdfTable:
        return PdfTable(self._derived())

    @cached_property
    def _link_texts(self) -> dict[int, list[str]]:
        return pdfs.link_texts(self.reader, (pdf.id for pdf in self.kept))

    def _fill(self, progress: PageProgress) -> None:
        from sitewalk.questions.pdfs.pool import parse_all

        documents = distinct(self.kept)
        bodies = ((pdf.key, self.response(pdf).chunks()) for pdf in documents)
        with closing(parse_all(bodies)) as parsed:
            for done, (key, parts) in enumerate(parsed, start=1):
                text = PdfText.of(parts)
                self._table.add(key, trouble_in(parts), text.packed() if text.has_text else None)
                if progress:
                    progress(done, len(documents))

    def _note_troubles(self, wanted: list[KeptPdf]) -> None:
        troubles = self._table.troubles()
        troubled = [pdf for pdf in wanted if pdf.key in troubles]
        for pdf in troubled[:_MOST_NAMED]:
            log.warning(f"The PDF {pdf.url} {troubles[pdf.key]}.")
        if more := len(troubled[_MOST_NAMED:]):
            others = counted(more, "more PDF")
            log.warning(f"{others} could not be read in full. --page chooses which are named.")

    def _replaced(self) -> CrawlFileError:
        return CrawlFileError(f"{self.reader.path} was crawled again while it was being read.")


def distinct(pdfs: Iterable[KeptPdf]) -> list[KeptPdf]:
    """The first of each body."""
    firsts: dict[str, KeptPdf] = {}
    for pdf in pdfs:
        firsts.setdefault(pdf.key, pdf)
    return list(firsts.values())
