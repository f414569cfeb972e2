"""A value as a cell. Text stays text, and so does a number that Excel would change."""

import re
import sys
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from sitewalk.cli.formats import cell_text

LONGEST_TEXT = 32_767  # in UTF-16 units, of which an emoji takes two
CUT_MARK = "… [cut]"

_TOO_MANY_DIGITS = 10**15  # Excel turns the digits after the fifteenth into zeros
_SHOWN_WITH_EXPONENT = 10**11
_LARGEST_FLOAT = 1e308
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
# The file spells a control character as `_x0001_`. A text may look like that by itself, or with
# such a character after it. LibreOffice takes fewer digits too.
_FALSE_ESCAPE = re.compile(f"(_x[0-9a-fA-F]{{1,4}})(?=_|{_CONTROL.pattern})")


class Cells:
    """Writes the cells of one workbook, and counts those that were too long."""

    def __init__(self, book: Workbook) -> None:
        self.cut = 0
        self._text = book.add_format({"num_format": "@"})  # it stays text when it is edited, too
        self._all_digits = book.add_format({"num_format": "0"})
        self._plain = book.add_format()

    def write(
        self, sheet: Worksheet, row: int, column: int, value: Any, style: Format | None = None
    ) -> None:
        if value is None:
            return
        if isinstance(value, bool):
            sheet.write_boolean(row, column, value, style)
        elif isinstance(value, int) and abs(value) < _TOO_MANY_DIGITS:
            usual = self._all_digits if abs(value) >= _SHOWN_WITH_EXPONENT else None
            sheet.write_number(row, column, value, style or usual)
        elif isinstance(value, float) and _is_in_range(value):
            sheet.write_number(row, column, value, style)
        else:
            self._write_text(sheet, row, column, cell_text(value), style or self._text)

    def _write_text(
        self, sheet: Worksheet, row: int, column: int, text: str, style: Format
    ) -> None:
        if not text.isascii():
            text = _SURROGATE.sub("\ufffd", text)
        if len(text) > LONGEST_TEXT // 2:
            text = self._fitted(text)
        if _FALSE_ESCAPE.search(text):
            sheet.write_rich_string(row, column, self._plain, *_runs(text), style)
        else:
            sheet.write_string(row, column, text, style)

    def _fitted(self, text: str) -> str:
        units = text[: LONGEST_TEXT + 1].encode("utf-16-le")
        if len(units) <= 2 * LONGEST_TEXT:
            return text
        self.cut += 1
        kept = units[: 2 * (LONGEST_TEXT - len(CUT_MARK))]
        return kept.decode("utf-16-le", "ignore") + CUT_MARK  # half an emoji is dropped


def _runs(text: str) -> list[str]:
    """Each false escape is split in two, since no reader looks for one across two runs of text.

    In a run, XlsxWriter would escape a control character twice, so those are replaced.
    """
    return [_CONTROL.sub("\ufffd", run) for run in _FALSE_ESCAPE.split(text) if run]


def _is_in_range(number: float) -> bool:
    """NaN and the infinities are not."""
    return number == 0 or sys.float_info.min < abs(number) < _LARGEST_FLOAT
