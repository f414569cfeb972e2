"""Figures among words, such as `$1.2 billion` or `12 km (est.)`, which a chart can still show."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sitewalk.parse.numbers import (
    AmbiguousNumbersError,
    NotNumbersError,
    is_no_value,
    looks_numeric,
    read_numbers,
    unit_of,
)

_QUANTITY = re.compile(
    r"(?:[~≈]|ca?\. ?|about )?(?P<number>\D{0,5}[0-9](?:[0-9.,'’ ]*[0-9])?(?: ?[%€£$])?) ?"
    r"(?:(?P<multiple>thousand|[mb]illion|trillion|[bt]n|[kKMmB])\b ?)?"
    r"(?P<unit>(?:sq )?(?:°|[^\W\d_])[^\s0-9(\[*]{0,11})?"
    r"(?: ?(?:\([^()]*\)|\[[^\[\]]*\]|[*†‡]))*"
)
_MULTIPLES = {
    **dict.fromkeys(("k", "K", "thousand"), 1e3),
    **dict.fromkeys(("m", "M", "million"), 1e6),
    **dict.fromkeys(("B", "bn", "billion"), 1e9),
    **dict.fromkeys(("tn", "trillion"), 1e12),
}
_ORDINALS = ("st", "nd", "rd", "th", "º", "ª")
_LONGEST = 60
_LEAST_SHARE = 0.7
_MOST_UNITS = 3


class Quantity(NamedTuple):
    value: float
    unit: str


class _Parts(NamedTuple):
    number: str
    multiple: float
    unit: str


def read_quantities(cells: Sequence[str], decimal_point: str | None) -> dict[str, Quantity]:
    """The cells that can be read, if most can."""
    filled = [cell for cell in cells if not is_no_value(cell)]
    parts = {cell: found for cell in set(filled) if (found := _parts(cell))}
    is_most = sum(cell in parts for cell in filled) >= _LEAST_SHARE * len(filled)
    spelt = {each.unit for each in parts.values()}
    units = {unit: _plural(unit, spelt) for unit in spelt}
    if not is_most or len(set(units.values())) > _MOST_UNITS:
        return {}
    try:
        numbers = [each.number for each in parts.values()]
        values = read_numbers(numbers, decimal_point, any_units=True)
    except (AmbiguousNumbersError, NotNumbersError):
        return {}
    return {
        cell: Quantity(value * each.multiple, units[each.unit])
        for (cell, each), value in zip(parts.items(), values, strict=True)
        if value is not None
    }


def _plural(unit: str, units: set[str]) -> str:
    """`1 day` is in the unit of `2 days`. But `m` is not `ms`."""
    return f"{unit}s" if len(unit) > 1 and f"{unit}s" in units else unit


def _parts(cell: str) -> _Parts | None:
    if looks_numeric(cell):
        return _Parts(cell, 1.0, unit_of(cell))
    found = _QUANTITY.fullmatch(cell) if len(cell) <= _LONGEST else None
    if not found or not looks_numeric(found["number"]) or found["unit"] in _ORDINALS:
        return None
    number, multiple = found["number"], found["multiple"]
    unit = unit_of(number) or found["unit"] or ""
    if multiple in ("m", "B") and not unit_of(number):  # metres and bytes
        return _Parts(number, 1.0, multiple + unit)
    return _Parts(number, _MULTIPLES.get(multiple, 1.0), unit)
