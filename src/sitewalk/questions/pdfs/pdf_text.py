"""A PDF's text, put together from its parts."""

import json
from collections.abc import Sequence
from typing import NamedTuple, Self

from sitewalk.parse.pdf.flow import PAGE, plain_text, without_dividing_hyphens
from sitewalk.parse.pdf.parts import End, Metadata, Part, PdfPage
from sitewalk.web.bodies import pack, unpack

_FEWEST_WITH_COVERS = 8  # pages; a picture on a cover is no sign of a scan


class PdfText(NamedTuple):
    title: str
    subject: str
    bookmarks: Sequence[tuple[int, str]]
    flow: str  # of all its pages, as in parse/pdf/flow.py

    @classmethod
    def of(cls, parts: Sequence[Part]) -> Self:
        metadata = parts[0] if isinstance(parts[0], Metadata) else Metadata()
        flow = PAGE.join(part.flow for part in parts if isinstance(part, PdfPage))
        return cls(*metadata, without_dividing_hyphens(flow))

    @property
    def has_text(self) -> bool:
        return bool(self.flow.strip(PAGE))

    def flows(self) -> list[str]:
        """One for each page."""
        return self.flow.split(PAGE)

    def texts(self) -> list[str]:
        return [plain_text(flow) for flow in self.flows()]

    def packed(self) -> bytes:
        return pack(f"{json.dumps(self[:-1])}\0{self.flow}".encode())

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        metadata, _, flow = unpack(packed).decode().partition("\0")
        return cls._make([*json.loads(metadata), flow])


def trouble_in(parts: Sequence[Part]) -> str | None:
    """Why some or all of the text is missing, as a predicate."""
    pages = [part for part in parts if isinstance(part, PdfPage)]
    has_text = any(page.flow for page in pages)
    end = parts[-1]
    if isinstance(end, End) and end.trouble:
        return f"{end.trouble}; it was read up to page {len(pages):,}" if has_text else end.trouble
    if damaged := sum(page.is_damaged for page in pages):
        return f"is damaged: {damaged:,} of its {len(pages):,} pages cannot be read"
    if not has_text:
        has_pictures = any(page.is_scanned for page in pages)
        return "is scanned, and has no text" if has_pictures else "has no text"
    inside = pages[1:-1] if len(pages) >= _FEWEST_WITH_COVERS else pages
    if any(page.is_scanned for page in inside):
        share = f"{sum(page.is_scanned for page in pages):,} of its {len(pages):,} pages"
        return f"may be partly scanned: it has only pictures on {share}"
    return None
