"""Whether a media query holds for our visitor: a large screen, a mouse, and no preferences."""

import operator
import re

_WIDTH, _HEIGHT = 1920, 1080
_NUMBERS = {
    "width": _WIDTH,
    "height": _HEIGHT,
    "aspect-ratio": _WIDTH / _HEIGHT,
    "resolution": 1,
    "pixel-ratio": 1,
    "color": 8,
    "monochrome": 0,
}
_WORDS = {
    "orientation": "landscape",
    "prefers-color-scheme": "light",
    "prefers-contrast": "no-preference",
    "prefers-reduced-motion": "no-preference",
    "forced-colors": "none",
    "inverted-colors": "none",
    "dynamic-range": "standard",
    "color-gamut": "srgb",
    "hover": "hover",
    "any-hover": "hover",
    "pointer": "fine",
    "any-pointer": "fine",
}
_UNITS = {"": 1, "px": 1, "em": 16, "rem": 16, "pt": 96 / 72, "in": 96, "cm": 96 / 2.54}
_UNITS |= {"x": 1, "dppx": 1, "dpi": 1 / 96}
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_QUANTITY = re.compile(r"([0-9.]+)([a-z]*)(?:\s*/\s*([0-9.]+))?")
_INNERMOST = re.compile(r"\(([^()]*)\)")
# A condition in brackets is replaced by a media type that holds, or by one that does not.
_TRUE, _FALSE = "all", "print"
_LONGEST_QUERY = 500


def media_matches(queries: str) -> bool:
    return not queries.strip() or any(map(_holds, queries.lower().split(",")))


def _holds(query: str) -> bool:
    """As in a browser, a query that cannot be understood is false."""
    if len(query) > _LONGEST_QUERY:
        return False
    try:
        while _INNERMOST.search(query):
            query = _INNERMOST.sub(_reduced, query)
        return _combined(query.split())
    except (LookupError, ValueError, ZeroDivisionError):
        return False


def _reduced(brackets: re.Match[str]) -> str:
    words = brackets[1].split()
    is_true = _combined(words) if words[-1] in (_TRUE, _FALSE) else _feature(brackets[1])
    return f" {_TRUE if is_true else _FALSE} "


def _combined(words: list[str]) -> bool:
    if words[0] == "not":
        return not _combined(words[1:])
    if words[0] == "only":
        words = words[1:]
    joiners, terms = set(words[1::2]), [word in ("all", "screen") for word in words[::2]]
    if len(words) % 2 == 0 or joiners not in (set(), {"and"}, {"or"}):
        raise ValueError(words)
    return any(terms) if "or" in joiners else all(terms)


def _feature(text: str) -> bool:
    """`min-width: 40em`, `400px < width <= 700px`, `orientation: portrait` or `hover`."""
    text = text.replace("-webkit-", "").replace("device-", "")
    name, colon, value = (part.strip() for part in text.partition(":"))
    if name in _WORDS:
        return value == _WORDS[name] if colon else _WORDS[name] not in ("none", "no-preference")
    if colon:
        sign = {"min-": ">=", "max-": "<="}.get(name[:4], "=")
        text = f"{name.removeprefix('min-').removeprefix('max-')}{sign}{value}"
    parts = re.split(r"([<>]=?|=)", text)
    numbers, signs = [_number(part.strip()) for part in parts[::2]], parts[1::2]
    if not signs:
        return numbers[0] != 0
    return all(_COMPARISONS[sign](*numbers[at : at + 2]) for at, sign in enumerate(signs))


def _number(text: str) -> float:
    if found := _QUANTITY.fullmatch(text):
        return float(found[1]) * _UNITS[found[2]] / float(found[3] or 1)
    return _NUMBERS[text]
