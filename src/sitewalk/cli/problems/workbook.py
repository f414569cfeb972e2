"""Problems as a workbook: a summary, and then a sheet for each rule, the most pressing first."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO

from sitewalk import RuleInfo, Site, rules
from sitewalk.cli.formats import Row
from sitewalk.cli.problems.listing import Entry, Listing
from sitewalk.cli.workbook.book import HEADER_STYLE, Book, Table, open_book
from sitewalk.settings import SEVERITIES

_COLOURS = {"error": "#B3261E", "warning": "#A15C00", "notice": "#1F6391"}
_PROSE_WIDTH = 64
_LINE_HEIGHT, _ROW_PADDING = 15, 5
_WIDTHS = (40, 11, 9, 14, 24, _PROSE_WIDTH, _PROSE_WIDTH)
_TITLE = {"bold": True, "font_size": 16}
_BOLD = {"bold": True}
_COUNT = {"num_format": "#,##0", "align": "right", "indent": 1}
_WRAPPED = {"text_wrap": True, "align": "left", "indent": 1}
_LINK = {"font_color": "#0B57D0", "underline": 1}
_THINGS = "All the rows of one problem and url are one thing to fix."
_PLACES = "Each row is a place."
_OCCURRENCES = "A thing occurs once on each page that has it, even if one row stands for them all."


@dataclass
class _Found:
    """What one rule found. It has no table if --limit left out all its records."""

    rule: RuleInfo
    things: int = 0
    spread: int = 0  # `check`'s places, or `audit`'s occurrences
    table: Table | None = None


def write_workbook(
    listing: Listing,
    stream: BinaryIO,
    *,
    site: Site,
    columns: Sequence[str],
    row_of: Callable[[Entry], Row],
    limit: int | None,
) -> None:
    """The listing has every entry, so that the summary is whole. `limit` cuts the other sheets."""
    by_id = {rule.id: rule for rule in rules()}
    found: dict[str, _Found] = {}
    records = 0
    with open_book(stream) as book:
        summary = _Summary(book)  # its sheet comes first, though it is filled last
        for group in listing.groups():
            rule = by_id[group[0].problem.problem]
            kind = found.setdefault(rule.id, _Found(rule))
            kind.things += 1
            kind.spread += len(group) if listing.lists_every_place else _occurrences(group)
            room = None if limit is None else max(limit - records, 0)
            for entry in group[:room]:
                kind.table = kind.table or book.add_table(rule.id, columns, _COLOURS[rule.severity])
                kind.table.append(row_of(entry))
            records += len(group)
        notes = [*listing.caveats(), *book.notices()]
        if limit is not None and limit < records:
            notes.insert(0, f"The sheets hold {limit:,} of {records:,} records, as --limit asked.")
        summary.write_heading(listing, site)
        summary.write_totals(list(found.values()), is_new=listing.is_new)
        summary.write_notes(notes)
        summary.write_rules(
            list(found.values()), is_new=listing.is_new, has_places=listing.lists_every_place
        )


def _occurrences(group: list[Entry]) -> int:
    """In an audit, one record stands for all the pages that have a fault of the template."""
    return max(len(group), *(getattr(each.problem, "pages", 1) for each in group))


class _Summary:
    def __init__(self, book: Book) -> None:
        self._book, self._sheet, self._row = book, book.add_sheet("Summary"), 0
        self._sheet.hide_gridlines(2)
        for column, width in enumerate(_WIDTHS):
            self._sheet.set_column(column, column, width)

    def write_heading(self, listing: Listing, site: Site) -> None:
        start = next(site.pages())
        self._sheet.set_row(self._row, 2 * _LINE_HEIGHT)
        self._line((listing.title, _TITLE))
        self._line(("Site", _BOLD), (start.url, {}))
        if start.fetched_at:
            self._line(("Crawled", _BOLD), (start.fetched_at.partition("T")[0], {}))
        self._line()

    def write_totals(self, found: list[_Found], *, is_new: bool) -> None:
        self._line(("New since the baseline" if is_new else "Things to fix", _BOLD))
        for severity in SEVERITIES:
            things = sum(each.things for each in found if each.rule.severity == severity)
            self._line((f"{severity.title()}s", _coloured(severity)), (things, _COUNT))
        self._line()

    def write_rules(self, found: list[_Found], *, is_new: bool, has_places: bool) -> None:
        if not found:
            new = "new " if is_new else ""
            self._line((f"No {new}problem was found in what was checked.", {}))
            return
        spread = "Places" if has_places else "Occurrences"
        names = ["Problem", "Severity", "To fix", spread, "Rule", "Why it matters", "How to fix it"]
        looks: list[dict[str, Any]] = [{}, {}, _COUNT, _COUNT, {}, _WRAPPED, _WRAPPED]
        self._line(*zip(names, (HEADER_STYLE | look for look in looks), strict=True))
        for each in found:
            rule = each.rule
            # LibreOffice does not make room for wrapped text by itself.
            lines = max(len(textwrap.wrap(text, _PROSE_WIDTH)) for text in (rule.reason, rule.fix))
            self._sheet.set_row(self._row, lines * _LINE_HEIGHT + _ROW_PADDING)
            if each.table:
                self._sheet.write_url(self._row, 0, f"internal:'{each.table.sheets[0].name}'!A1")
            self._line(
                (rule.title, _LINK if each.table else {}),
                (rule.severity, _coloured(rule.severity)),
                (each.things, _COUNT),
                (each.spread, _COUNT),
                (rule.id, {}),
                (rule.reason.replace("`", ""), _WRAPPED),
                (rule.fix, _WRAPPED),
            )
        self._line()
        self._line((f"{_THINGS} {_PLACES if has_places else _OCCURRENCES}", {"italic": True}))

    def write_notes(self, notes: list[str]) -> None:
        if not notes:
            return
        self._line(("What is left out", _BOLD))
        for note in notes:
            self._line((note, {}))
        self._line()

    def _line(self, *cells: tuple[str | int, dict[str, Any]]) -> None:
        for column, (value, look) in enumerate(cells):
            style = self._book.add_style({"valign": "top", **look})
            self._book.cells.write(self._sheet, self._row, column, value, style)
        self._row += 1


def _coloured(severity: str) -> dict[str, Any]:
    return {"font_color": _COLOURS[severity]}
