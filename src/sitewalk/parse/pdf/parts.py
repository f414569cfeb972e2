"""What is read from a PDF, in the order in which it comes."""

from typing import NamedTuple


class Metadata(NamedTuple):
    """What a document says of itself."""

    title: str = ""
    subject: str = ""
    bookmarks: tuple[tuple[int, str], ...] = ()  # each with its page's number


class PdfPage(NamedTuple):
    flow: str  # its text, with a mark for each line's end; see flow.py
    is_scanned: bool = False
    is_damaged: bool = False


class End(NamedTuple):
    trouble: str | None = None  # as a predicate: "is damaged"


Part = Metadata | PdfPage | End
