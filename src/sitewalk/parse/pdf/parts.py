"""What is read from a PDF, in the order in which it comes."""

from typing import NamedTuple


class Front(NamedTuple):
    """What a document says of itself."""

    title: str = ""
    subject: str = ""
    bookmarks: tuple[tuple[int, str], ...] = ()  # each with its page's number


class Sheet(NamedTuple):
    """One page."""

    flow: str
    is_scanned: bool = False
    is_damaged: bool = False


class End(NamedTuple):
    trouble: str | None = None  # as a predicate: "is damaged"


Part = Front | Sheet | End
