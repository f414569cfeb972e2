"""Numbers as tables write them. A column's format is decided once, for all its cells."""

import math
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sitewalk.errors import InputError

Number = int | float

_NO_VALUE = frozenset(
    ["", "-", "--", "–", "—", "−", ".", "..", "...", "…", "?", "na", "n/a", "n.a.", "nan"]
)
CURRENCY = r"(?:US|HK|NZ|[ACRS])?\$|[€£¥￥₹₩₽₺₪฿]|USD|EUR|GBP|CHF|JPY|CAD|AUD|kr\.?|zł|Kč"
_MARK = re.compile(rf"{CURRENCY}|[-+−–()%]")
_CELL = re.compile(
    rf"(?P<before>(?:(?:{_MARK.pattern}) ?){{0,3}})"
    r"(?P<digits>[.,]?[0-9](?:[.,'’ ]?[0-9])*)(?P<exponent>[eE][-+]?[0-9]{1,3})?"
    rf"(?P<after>(?: ?(?:{_MARK.pattern})){{0,3}})"
)
_NIL = re.compile(rf"(?:{CURRENCY}) ?[-–—−]+|[-–—−]+ ?(?:{CURRENCY}|%)")
_MINUS = frozenset("-−–")
# The signs and brackets that may stand before and after the digits, and whether they negate them.
_IS_NEGATIVE = {
    ("", ""): False,
    ("+", ""): False,
    ("-", ""): True,
    ("", "-"): True,
    ("(", ")"): True,  # accounts put a loss in brackets
}
_OPEN_RANGE = re.compile(r"[0-9]+ ?[-−–]")  # since 2019; 65 and over; a grade
_LONGEST = 100
_FORMATS = {
    point: re.compile(
        rf"(?P<whole>[0-9]*"
        rf"|[1-9][0-9]{{0,2}}(?P<group>[{other}'’ ])[0-9]{{3}}(?:(?P=group)[0-9]{{3}})*"
        rf"|[1-9][0-9]?(?:[{other}][0-9]{{2}})+[{other}][0-9]{{3}})(?:[{point}](?P<fraction>[0-9]+))?"
    )
    for point, other in ((".", ","), (",", "."))
}
_IDENTIFIER = re.compile(r"0[0-9]+|(?:(?:1[0-9]{2}|2[0-5][0-9])\.){3}[12][0-9]{2}")


class NotNumbersError(Exception):
    """The column stays text. The message says why, or is empty if it holds no number at all."""


class AmbiguousNumbersError(Exception):
    """The message is a cell that can be read in two ways."""


class _Written(NamedTuple):
    negative: bool
    digits: str
    exponent: str
    unit: str


def looks_numeric(text: str) -> bool:
    written = _split(text)
    return written is not None and any(_value(written, point) is not None for point in _FORMATS)


def is_no_value(text: str) -> bool:
    return text.lower() in _NO_VALUE or _NIL.fullmatch(text) is not None


def unit_of(text: str) -> str:
    """A number's currency or `%`, if it has one."""
    written = _split(text)
    return written.unit if written else ""


def read_numbers(
    cells: Sequence[str], decimal_point: str | None = None, *, any_units: bool = False
) -> list[Number | None]:
    """The value of each cell. `decimal_point` decides only what the cells leave open."""
    filled = [cell for cell in dict.fromkeys(cells) if not is_no_value(cell)]
    words = [cell for cell in filled if not looks_numeric(cell)]
    if words:
        raise NotNumbersError(
            f"“{words[0][:40]}” is not a number" if len(words) < len(filled) else ""
        )
    written = {cell: parts for cell in filled if (parts := _split(cell))}
    _check_alike(written, any_units)
    readings = {
        point: values
        for point in _FORMATS
        if None not in (values := {c: _value(w, point) for c, w in written.items()}).values()
    }
    if not readings:
        raise NotNumbersError("its numbers are written in different formats")
    if len(readings) > 1 and decimal_point not in readings:
        for cell in filled:
            if readings["."][cell] != readings[","][cell]:
                raise AmbiguousNumbersError(cell)
    chosen = readings.get(decimal_point or "") or next(iter(readings.values()))
    return [chosen.get(cell) for cell in cells]


def _check_alike(written: dict[str, _Written], any_units: bool) -> None:
    units = {parts.unit for parts in written.values()}
    if not any_units and (len(units - {""}) > 1 or ("%" in units and len(units) > 1)):
        raise NotNumbersError("its numbers have different units")
    if code := next(filter(_IDENTIFIER.fullmatch, written), None):
        raise NotNumbersError(f"“{code}” looks like a code or an address")


def _split(text: str) -> _Written | None:
    found = _CELL.fullmatch(" ".join(text.split())) if len(text) <= _LONGEST else None
    if found is None:
        return None
    digits, exponent = found["digits"], found["exponent"] or ""
    if not found["before"] and not found["after"]:
        return _Written(False, digits, exponent, "")
    before, after = _MARK.findall(found["before"]), _MARK.findall(found["after"])
    units = [mark for mark in before + after if not _signs([mark])]
    negative = _IS_NEGATIVE.get((_signs(before), _signs(after)))
    if negative is None or len(units) > 1 or "%" in before or _OPEN_RANGE.fullmatch(text):
        return None
    return _Written(negative, digits, exponent, "".join(units))


def _signs(marks: list[str]) -> str:
    plain = ("-" if mark in _MINUS else mark for mark in marks)
    return "".join(mark for mark in plain if mark in "+-()")


def _value(written: _Written, point: str) -> Number | None:
    found = _FORMATS[point].fullmatch(written.digits)
    if found is None:
        return None
    whole, fraction = re.sub("[^0-9]", "", found["whole"]), found["fraction"]
    value: Number
    if fraction is None and not written.exponent:
        value = int(whole)
    else:
        value = float(f"{whole or 0}.{fraction or 0}{written.exponent}")
        if math.isinf(value) or (value == 0 and f"{whole}{fraction or ''}".strip("0")):
            return None  # a float cannot hold its size
    return -value if written.negative else value


@cache
def decimal_point_of(locale: str | None, *, strict: bool = False) -> str | None:
    """A page's unknown language is no help; the user's own is a mistake."""
    if not locale:
        return None
    from babel import Locale, UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    try:
        return get_decimal_symbol(Locale.parse(locale.strip().replace("-", "_")))
    except (UnknownLocaleError, ValueError):
        if strict:
            raise InputError(
                f"--locale takes a name such as en, de or pt-BR, not {locale!r}."
            ) from None
        return None
