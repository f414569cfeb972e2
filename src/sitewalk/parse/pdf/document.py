"""Reads a PDF with PDFium, which bad input may crash. So it is for a worker process alone."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any

import pypdfium2
from pypdfium2 import raw

from sitewalk.parse.pdf.flow import Line, as_read, flow_of
from sitewalk.parse.pdf.parts import End, Metadata, Part, PdfPage

MOST_CHARACTERS = 16_000_000  # about 5,000 full pages
_MOST_BOOKMARKS = 20_000
_LONGEST_LABEL = 1000
_TAIL = 2048  # bytes, in which a whole file has its end marker
# After a hyphen that ends a line, which it writes as U+FFFE, PDFium puts no line break.
_LINE = re.compile("[^\r\n\ufffe]+\ufffe?")
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)


def read_pdf(body: bytearray) -> Iterator[Part]:
    """Page by page, so that what comes before a crash is not lost."""
    try:
        document = pypdfium2.PdfDocument((ctypes.c_char * len(body)).from_buffer(body))
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in _LOCKED and b"/Encrypt" in body
        yield End("is locked with a password" if is_locked else "is damaged, or is no PDF")
        return
    with closing(document):
        yield Metadata(
            _meta(document, "Title"), _meta(document, "Subject"), (*_bookmarks(document),)
        )
        room = MOST_CHARACTERS
        for index in range(len(document)):
            page = _page(document, index)
            yield page._replace(flow=page.flow[:room])
            room -= len(page.flow) + 1
            if room < 0:
                yield End(f"has more than {MOST_CHARACTERS:,} characters")
                return
        was_mended = not raw.FPDF_DocumentHasValidCrossReferenceTable(document)
        is_cut = was_mended and b"%%EOF" not in body[-_TAIL:]
        yield End("is damaged: its end is missing" if is_cut else None)


def _meta(document: Any, key: str) -> str:
    try:
        return as_read(document.get_metadata_value(key)[:_LONGEST_LABEL])
    except UnicodeDecodeError:
        return ""


def _bookmarks(document: Any) -> Iterator[tuple[int, str]]:
    for bookmark in islice(document.get_toc(), _MOST_BOOKMARKS):
        target = bookmark.get_dest()
        index = target.get_index() if target else None
        try:
            title = as_read(bookmark.get_title()[:_LONGEST_LABEL])
        except UnicodeDecodeError:
            continue
        if index is not None and title:
            yield index + 1, title


def _page(document: Any, index: int) -> PdfPage:
    try:
        with closing(document[index]) as page, closing(page.get_textpage()) as text_page:
            flow = flow_of(_lines(text_page))
            pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])
            return PdfPage(flow, is_scanned=not flow and next(pictures, None) is not None)
    except pypdfium2.PdfiumError:
        return PdfPage("", is_damaged=True)


def _lines(text_page: Any) -> Iterator[Line]:
    text = text_page.get_text_range(errors="surrogatepass")
    place = counted = 0  # PDFium counts in UTF-16
    for found in _LINE.finditer(text):
        if ink := found[0].strip(" "):
            start = found.start() + found[0].index(ink)
            place += _utf16_length(text[counted:start])
            counted = start
            yield _measured(text_page.raw, ink, place)


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _measured(handle: Any, text: str, place: int) -> Line:
    """By its first and last characters, which is far quicker than by all."""
    first = raw.FPDFText_GetCharIndexFromTextIndex(handle, place)
    last = raw.FPDFText_GetCharIndexFromTextIndex(handle, place + _utf16_length(text) - 1)
    left, right, x, y = raw.FS_RECTF(), raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetLooseCharBox(handle, first, left)
    raw.FPDFText_GetLooseCharBox(handle, last, right)
    raw.FPDFText_GetCharOrigin(handle, first, x, y)
    height = max(left.top - left.bottom, right.top - right.bottom)
    return Line(text, left.left, right.right, y.value, height)
