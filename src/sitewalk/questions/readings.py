"""The content of pages and the text of PDFs, as the questions of one open site share them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sitewalk.store.derived import Derived
from sitewalk.store.reader import Reader

if TYPE_CHECKING:
    from sitewalk.questions.contents import Contents
    from sitewalk.questions.pdfs.library import PdfLibrary


class Readings:
    """Nothing is imported or opened until a question needs it."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._derived: Derived | None = None
        self._last_contents: Contents | None = None

    def close(self) -> None:
        if self._derived:
            self._derived.close()

    def contents(self, keep: Sequence[str] | str, drop: Sequence[str] | str) -> "Contents":
        """The last one is used again, with what it has learnt, until the crawl goes on."""
        from sitewalk.content.selection import Selectors
        from sitewalk.questions.contents import Contents, source_of

        selectors, last = Selectors.of(keep, drop), self._last_contents
        if last and last.source == source_of(self._reader, selectors):
            return last
        self._last_contents = Contents(self._reader, self._derived_tables(), selectors)
        return self._last_contents

    def library(self) -> "PdfLibrary":
        from sitewalk.questions.pdfs.library import PdfLibrary

        return PdfLibrary(self._reader, self._derived_tables)

    def _derived_tables(self) -> Derived:
        self._derived = self._derived or Derived(self._reader.path)
        return self._derived
