"""A PDF's text, put together from its parts."""

import json
from collections.abc import Sequence
from typing import NamedTuple, Self

from sitewalk.parse.pdf.flow import PAGE, plain_text, without_dividing_hyphens
from sitewalk.parse.pdf.parts import End, Front, Part, Sheet
from sitewalk.web.bodies import pack, unpack

_FEWEST_WITH_COVERS = 8  # pages; a picture on a cover is no sign of a scan


class PdfText(NamedTuple):
    title: str
    subject: str
    bookmarks: Sequence[tuple[int, str]]
    flow: str  # of all its pages, as in parse/pdf/flow.py

    @classmethod
    def of(cls, parts: Sequence[Part]) -> Self:
        front = parts[0] if isinstance(parts[0], Front) else Front()
        flow = PAGE.join(part.flow for part in parts if isinstance(part, Sheet))
        return cls(*front, without_dividing_hyphens(flow))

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
        front, _, flow = unpack(packed).decode().partition("\0")
        return cls._make([*json.loads(front), flow])


def trouble_in(parts: Sequence[Part]) -> str | None:
    """Why some or all of the text is missing, as a predicate."""
    sheets = [part for part in parts if isinstance(part, Sheet)]
    has_text = any(sheet.flow for sheet in sheets)
    end = parts[-1]
    if isinstance(end, End) and end.trouble:
        return f"{end.trouble}; it was read up to page {len(sheets):,}" if has_text else end.trouble
    if damaged := sum(sheet.is_damaged for sheet in sheets):
        return f"is damaged: {damaged:,} of its {len(sheets):,} pages cannot be read"
    if not has_text:
        has_pictures = any(sheet.is_scanned for sheet in sheets)
        return "is scanned, and has no text" if has_pictures else "has no text"
    inside = sheets[1:-1] if len(sheets) >= _FEWEST_WITH_COVERS else sheets
    if any(sheet.is_scanned for sheet in inside):
        share = f"{sum(sheet.is_scanned for sheet in sheets):,} of its {len(sheets):,} pages"
        return f"may be partly scanned: it has only pictures on {share}"
    return None
