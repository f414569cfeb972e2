"""`--numbers`: turns the columns that hold numbers into numbers."""

import logging
from typing import Any

from sitewalk.errors import InputError
from sitewalk.parse.numbers import AmbiguousNumbersError, NotNumbersError, read_numbers

log = logging.getLogger("sitewalk")

Record = dict[str, Any]


def convert_columns(columns: list[str], tables: list[tuple[str | None, list[Record]]]) -> None:
    """Each table comes with its page's decimal point. Tables that share one are read as one."""
    groups: dict[str | None, list[Record]] = {}
    for point, records in tables:
        groups.setdefault(point, []).extend(records)
    for name in columns:
        try:
            read = [
                read_numbers([row[name] or "" for row in rows], point)
                for point, rows in groups.items()
            ]
        except NotNumbersError as reason:
            if str(reason):
                log.warning(f"Column “{name}” stays text: {reason}.")
            continue
        except AmbiguousNumbersError as cell:
            raise InputError(
                f"In column “{name}”, “{cell}” may have a decimal mark or a thousands mark. "
                "Say which with --locale, such as --locale en or --locale de."
            ) from None
        if any(value is not None for values in read for value in values):
            for rows, values in zip(groups.values(), read, strict=True):
                for row, value in zip(rows, values, strict=True):
                    row[name] = value
