"""`--numbers`: turns the columns that hold numbers into numbers."""

import logging
from collections.abc import Collection, Iterator
from typing import Any

from sitewalk.errors import InputError
from sitewalk.parse.numbers import (
    AmbiguousNumbersError,
    NotNumbersError,
    Number,
    read_numbers,
    unit_of,
)
from sitewalk.questions.dataset import Record, Units

log = logging.getLogger("sitewalk")

Tables = list[tuple[str | None, list[Record]]]
Readings = dict[str | None, dict[str, Number | None]]  # by decimal point, each text's value


def convert_columns(columns: list[str], tables: Tables, any_units: Collection[str] = ()) -> Units:
    """Each table comes with its page's decimal point. Tables that share one are read as one.

    Numbers stay as they are, and a list is read item by item. The columns in `any_units` may mix
    money and percentages, as accounts do.
    """
    units = {}
    for name in columns:
        readings = _readings(name, tables, name in any_units)
        if not any(value is not None for each in readings.values() for value in each.values()):
            continue
        known = {text: unit_of(text) for each in readings.values() for text in each}
        if len(mixed := sorted(set(known.values()) - {""})) > 1 and name in any_units:
            log.warning(f"Column “{name}” has numbers in {' and in '.join(mixed)}.")
        values = (record[name] for _, records in tables for record in records)
        units[name] = [known[value] if isinstance(value, str) else "" for value in values]
        for point, records in tables:
            for record in records:
                record[name] = _converted(record[name], readings[point])
    return units


def _readings(name: str, tables: Tables, any_units: bool) -> Readings:
    """Empty if the column stays as it is."""
    texts: dict[str | None, list[str]] = {}
    for point, records in tables:
        cells = texts.setdefault(point, [])
        for item in _items(name, records):
            if isinstance(item, str):
                cells.append(item)
            elif isinstance(item, bool) or not isinstance(item, int | float | None):
                return {}
    try:
        return {
            point: dict(zip(cells, read_numbers(cells, point, any_units=any_units), strict=True))
            for point, cells in texts.items()
        }
    except NotNumbersError as reason:
        if str(reason):
            log.warning(f"Column “{name}” stays text: {reason}.")
        return {}
    except AmbiguousNumbersError as cell:
        raise InputError(
            f"In column “{name}”, “{cell}” may have a decimal mark or a thousands mark. "
            "Say which with --locale, such as --locale en or --locale de."
        ) from None


def _items(name: str, records: list[Record]) -> Iterator[Any]:
    for record in records:
        value = record[name]
        if isinstance(value, list):
            yield from value
        else:
            yield value


def _converted(value: Any, reading: dict[str, Number | None]) -> Any:
    if isinstance(value, list):
        return [_converted(item, reading) for item in value]
    return reading[value] if isinstance(value, str) else value
