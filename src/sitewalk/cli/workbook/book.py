"""A workbook's tables. Their rows go to scratch files as they come, and so take no memory."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from rich.cells import cell_len
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from sitewalk import InputError
from sitewalk.cli.formats import Row, cell_text
from sitewalk.cli.reporting import say
from sitewalk.cli.workbook.cells import CUT_MARK, LONGEST_TEXT, Cells
from sitewalk.text import counted

HEADER_STYLE = {"bold": True, "bg_color": "#E8EDF2", "bottom": 1}

_MOST_RECORDS = 1_048_575  # in a sheet, below its header
_MOST_COLUMNS = 16_384
_LONGEST_NAME = 31
_SAMPLE = 1000  # rows that decide the widths
_WIDEST = 60
_WIDEST_FLOAT = 11  # Excel rounds it to fit
_FILTER_BUTTON = 2  # as wide as so many letters
_ROW_HEIGHT = 16  # it is fixed, or a cell of many lines would fill the screen


def write_records(name: str, columns: Sequence[str], rows: Iterable[Row], stream: BinaryIO) -> None:
    with open_book(stream) as book:
        table = book.add_table(name, columns)
        for row in rows:
            table.append(row)


@contextmanager
def open_book(stream: BinaryIO) -> Iterator["Book"]:
    """Nothing is written to `stream` until the workbook is whole."""
    with TemporaryDirectory(prefix="sitewalk-") as scratch, ExitStack() as open_files:
        file = Path(scratch, "book.xlsx")
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = Book(Workbook(file, options), open_files)
        yield book
        book.close()
        with file.open("rb") as whole:
            shutil.copyfileobj(whole, stream)
    for notice in book.notices():
        say(notice)


class Book:
    def __init__(self, workbook: Workbook, open_files: ExitStack) -> None:
        self.cells = Cells(workbook)
        self.add_style = workbook.add_format
        self._workbook, self._open_files = workbook, open_files
        self._tables: list[Table] = []

    def add_sheet(self, name: str) -> Worksheet:
        """A name that is taken gets a number. Its rows must be written from the top down."""
        free, number = name[:_LONGEST_NAME], 1
        while self._workbook.get_worksheet_by_name(free):
            number += 1
            ending = f" ({number})"
            free = name[: _LONGEST_NAME - len(ending)] + ending
        sheet = self._workbook.add_worksheet(free)
        self._open_files.callback(sheet.row_data_fh.close)  # Windows deletes no open file
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        return sheet

    def add_table(self, name: str, columns: Sequence[str], colour: str | None = None) -> "Table":
        if len(columns) > _MOST_COLUMNS:
            raise InputError(
                f"A sheet holds {_MOST_COLUMNS:,} columns, and these records have "
                f"{len(columns):,}. --format csv holds all."
            )
        self._tables.append(Table(self, name, columns, colour))
        return self._tables[-1]

    def notices(self) -> Iterator[str]:
        """Sentences on what did not fit."""
        for table in self._tables:
            if len(table.sheets) > 1:
                yield (
                    f"A sheet holds {_MOST_RECORDS:,} records, so “{table.sheets[0].name}” "
                    f"goes on in {counted(len(table.sheets) - 1, 'more sheet')}."
                )
        if self.cells.cut:
            yield (
                f"A cell holds {LONGEST_TEXT:,} characters, so {counted(self.cells.cut, 'text')} "
                f"had to end in “{CUT_MARK}”. --format jsonl keeps all."
            )

    def close(self) -> None:
        for table in self._tables:
            table.finish()
        try:
            self._workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError, such as that of a full disk


class Table:
    """Records under a header that stays in view. When a sheet is full, they go on in a new one."""

    def __init__(self, book: Book, name: str, columns: Sequence[str], colour: str | None) -> None:
        self.sheets: list[Worksheet] = []
        self._book, self._name, self._columns, self._colour = book, name, columns, colour
        self._widths = [_width(each) + _FILTER_BUTTON for each in columns]
        self._begin_sheet()

    def append(self, row: Row) -> None:
        if self._last_row == _MOST_RECORDS:
            self.finish()
            self._begin_sheet()
        self._last_row += 1
        for column, value in enumerate(row):
            self._book.cells.write(self.sheets[-1], self._last_row, column, value)
        if self._last_row <= _SAMPLE:
            self._widths = list(map(max, self._widths, map(_width, row)))

    def finish(self) -> None:
        sheet = self.sheets[-1]
        for column, width in enumerate(self._widths):
            sheet.set_column(column, column, width + 2)
        sheet.autofilter(0, 0, self._last_row, len(self._columns) - 1)

    def _begin_sheet(self) -> None:
        sheet = self._book.add_sheet(self._name)
        sheet.set_default_row(_ROW_HEIGHT)
        sheet.freeze_panes(1, 0)
        sheet.repeat_rows(0)
        if self._colour:
            sheet.set_tab_color(self._colour)
        style = self._book.add_style({**HEADER_STYLE, "num_format": "@"})
        for column, name in enumerate(self._columns):
            self._book.cells.write(sheet, 0, column, name, style)
        self.sheets.append(sheet)
        self._last_row = 0


def _width(value: Any) -> int:
    widest = _WIDEST_FLOAT if isinstance(value, float) else _WIDEST
    return min(cell_len(cell_text(value)[:widest]), widest)
