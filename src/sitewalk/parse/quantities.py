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
    r"(?:(?P<multiple>(?i:thousand|lakh|crore|[mb]illion|trillion|[mbt]n|[kmbt]))\b ?)?"
    r"(?P<unit>(?:sq )?(?:°|[^\W\d_])[^\s0-9(\[*]{0,11})?"
    r"(?: ?(?:\([^()]*\)|\[[^\[\]]*\]|[*†‡]))*"
)
_MULTIPLES = {
    **dict.fromkeys(("k", "thousand"), 1e3),
    **dict.fromkeys(("m", "mn", "million"), 1e6),
    **dict.fromkeys(("b", "bn", "billion"), 1e9),
    **dict.fromkeys(("t", "tn", "trillion"), 1e12),
    "lakh": 1e5,
    "crore": 1e7,
}
_MAY_BE_A_UNIT = re.compile(r"[0-9] ?[mbBtT]\b| K\b")  # metres, bits, bytes, tonnes, kelvins
_IS_SHORTENED = re.compile(r"[0-9](?:k|K|bn)$")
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
    is_shortened = any(map(_IS_SHORTENED.search, filled))
    parts = {cell: found for cell in set(filled) if (found := _parts(cell, is_shortened))}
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


def _parts(cell: str, is_shortened: bool) -> _Parts | None:
    """In a column that `is_shortened`, as by `900k`, `3m` is three million."""
    if looks_numeric(cell):
        return _Parts(cell, 1.0, unit_of(cell))
    found = _QUANTITY.fullmatch(cell) if len(cell) <= _LONGEST else None
    if not found or not looks_numeric(found["number"]) or found["unit"] in _ORDINALS:
        return None
    number, multiple, word = found["number"], found["multiple"] or "", found["unit"] or ""
    factor = _MULTIPLES.get(multiple.lower(), 1.0)
    if sign := unit_of(number):  # a word that we do not know may be a multiple too
        return None if word else _Parts(number, factor, sign)
    if not is_shortened and _MAY_BE_A_UNIT.search(
        cell[: found.end("multiple")] if multiple else ""
    ):
        return _Parts(number, 1.0, multiple + word)
    return _Parts(number, factor, word)
