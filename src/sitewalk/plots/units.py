"""The unit that a column's name gives its numbers."""

import re

from sitewalk.parse.numbers import CURRENCY

_PERCENT = re.compile(r"%|\bper ?cent(?:age)?\b|\bpct\b", re.IGNORECASE)
_MONEY = re.compile(
    rf"(?<![^\s(\[_,])(?:{CURRENCY})(?=(?:[mkbMKB]|[mb]n|['’]?000s?)?(?![^\s)\]/,]))"
)
_PLAIN = (
    r"°[CF]?|km/h|m/s|mph|[kc]?m[²³23]|(?:sq\.?|square) ?(?:mi|km|ft|m)(?:les)?|km|cm|mm|mi|ft|ha"
    r"|kg|mg|µg|lbs?|[kMGT]Wh?|[KMGT]i?B(?:/s)?|kB|[mµn]s|[kMG]?Hz|kcal|kJ|hPa|ppm|dB|ml"
)
_IN_BRACKETS = r"[mgstlLhVAWKB]|in|inches|oz|sec|seconds|min|minutes|hours|days|years|bytes|tonnes"
_MEASURE = re.compile(rf"(?<!\w)({_PLAIN})(?!\w)|[(\[]({_IN_BRACKETS})[)\]]")
_MULTIPLE = re.compile(
    rf"\b(?:thousands?|[mb]illions?|trillions?|mio|mrd|[mb]n|000s)\b|['’]000"
    rf"|(?:{CURRENCY}) ?(?:[mkb]|bn|000)\b",
    re.IGNORECASE,
)
_CURRENCY_SIGN = re.compile(r"[A-Z]{0,2}[^\w\s%°]")


def unit_in_name(name: str) -> str:
    if _PERCENT.search(name):
        return "%"
    if money := _MONEY.search(name):
        return money[0]
    found = _MEASURE.search(name)
    return (found[1] or found[2]) if found else ""


def multiple_in(name: str) -> str:
    """The words that say that its figures are thousands or millions."""
    found = _MULTIPLE.search(name)
    return found[0] if found else ""


def stands_before(unit: str) -> bool:
    return _CURRENCY_SIGN.fullmatch(unit) is not None
