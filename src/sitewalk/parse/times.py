"""Years, seasons, quarters, months and dates as tables write them, each as a place on an axis."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache, partial
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

EPOCH = datetime(1970, 1, 1)
LIKELY_YEAR = "(?:1[6-9]|20)[0-9]{2}"  # where only its digits say that a number is one

_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "sv", "pl", "ru")
_REMARK = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\]|[*†‡]+|est\.?|(?<=[0-9]{4})[aefp])$")
_YEAR = "(?P<year>(?:1[0-9]|2[01])[0-9]{2})"
_ONE_YEAR = re.compile(rf"(?:fy ?|cy ?)?{_YEAR}(?:年度?|년)?")
_YEARS = re.compile(rf"(?:fy ?)?{_YEAR}(?:s| ?[-–—/] ?(?P<end>[0-9]{{2}}|[0-9]{{4}}))?")
_PART = r"(?:(?P<of>[qth])(?P<part>[1-4])|(?P<nth>[1-4])(?:q|(?:st|nd|rd|th) quarter))"
_QUARTERS = (
    re.compile(rf"(?:fy ?)?{_YEAR}[-/ ]?{_PART}"),
    re.compile(rf"{_PART}(?:[-/ ,'’]*(?:fy ?)?(?P<year>[0-9]{{4}}|[0-9]{{2}}))?"),
)
_YEAR_FIRST = re.compile(
    rf"{_YEAR}(?:[-/.m]|年 ?)(?P<month>[0-9]{{1,2}})(?:月|(?:[-/.]|月 ?)(?P<day>[0-9]{{1,2}})日?)?"
)
_MONTH_FIRST = re.compile(rf"(?P<month>[0-9]{{1,2}})[-/]{_YEAR}")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{4}|(?<=/)[0-9]{2})")
_SHORT_MONTH = re.compile(r"(?P<month>\w+\.?) ?[-'’](?P<year>[0-9]{2})")
_CLOCK = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")
_TOKEN = re.compile(r"[0-9]+|(?<![0-9])[^\W\d_]{3,}")
_LONGEST = 40
_LEAST_SHARE = 0.9

Kind = Literal["years", "dates", "periods"]
_Reader = Callable[[str], float | None]


class AmbiguousDatesError(Exception):
    """They may be day first or month first."""


class Times(NamedTuple):
    kind: Kind
    places: list[float | None]  # dates are days since `EPOCH`


def read_times(texts: Sequence[str]) -> Times | None:
    """One spelling is chosen for all, and must fit nine in ten of those that are not empty."""
    plain = {text: _plain(text) for text in texts}
    distinct = list(dict.fromkeys(filter(None, plain.values())))
    readings = [
        (kind, read, {text: place for text in distinct if (place := read(text)) is not None})
        for kind, read in _READERS
        if any(read(text) is not None for text in distinct[:4])
    ]
    most = max((len(places) for _, _, places in readings), default=0)
    if not most or most < _LEAST_SHARE * len(distinct):
        return None
    best = [each for each in readings if len(each[2]) == most]
    kind = best[0][0]
    rivals = [_unwrapped(places, read) for each, read, places in best if each == kind]
    if kind == "dates" and any(each != rivals[0] for each in rivals):
        raise AmbiguousDatesError
    places = next(filter(_is_in_order, rivals), rivals[0])
    return Times(kind, [places.get(plain[text]) for text in texts])


def is_time(text: str) -> bool:
    return any(read(_plain(text)) is not None for _, read in _READERS)


def may_be_year(number: float) -> bool:
    return 1000 <= number < 2200


def _plain(text: str) -> str:
    return _REMARK.sub("", text.lower()) if len(text) <= _LONGEST else "?"


def _year(text: str) -> float | None:
    found = _ONE_YEAR.fullmatch(text)
    return int(found["year"]) if found else None


def _years(text: str, longest: int) -> float | None:
    """A season such as 2019–20, a decade, or a run of up to `longest` years."""
    found = _YEARS.fullmatch(text)
    if not found:
        return None
    start = int(found["year"])
    length = (int(found["end"]) - start) % 10 ** len(found["end"]) if found["end"] else 1
    return start if 0 < length <= longest else None


def _quarter_alone(text: str) -> float | None:
    place = _quarter(text)
    return place if place is not None and place < 1 else None


def _quarter(text: str) -> float | None:
    found = _QUARTERS[0].fullmatch(text) or _QUARTERS[1].fullmatch(text)
    if not found or (found["of"] in ("t", "h") and not found["year"]):
        return None
    year = _full_year(found["year"]) if found["year"] else 0
    return year + (int(found["part"] or found["nth"]) - 1) / (2 if found["of"] == "h" else 4)


def _date(text: str, day_first: bool) -> float | None:
    if found := _YEAR_FIRST.fullmatch(text) or _MONTH_FIRST.fullmatch(text):
        return _days(
            int(found["year"]), int(found["month"]), int(found.groupdict().get("day") or 1)
        )
    if found := _YEAR_LAST.fullmatch(text):
        day, month = (found[1], found[3]) if day_first or found[2] == "." else (found[3], found[1])
        return _days(_full_year(found[4]), int(month), int(day))
    return _timestamp(text) if text[4:5] == "-" and ":" in text else _date_in_words(text)


def _timestamp(text: str) -> float | None:
    try:
        time = datetime.fromisoformat(text.upper())
        time = time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
    except (ValueError, OverflowError):
        return None
    return (time - EPOCH).total_seconds() / 86400 if may_be_year(time.year) else None


def _date_in_words(text: str) -> float | None:
    tokens = _TOKEN.findall(text)
    numbers = sorted((each for each in tokens if each.isdecimal()), key=lambda each: len(each) == 4)
    words = [each for each in tokens if not each.isdecimal()]
    if len(words) != 1 or not 1 <= len(numbers) <= 2 or words[0] not in _months():
        return None
    *day, year = numbers
    if len(year) != 4 and not (day and len(year) == 2):
        return None
    return _days(_full_year(year), _months()[words[0]], int(day[0]) if day else 1)


def _month_alone(text: str) -> float | None:
    return _months().get(text.removesuffix("."))


def _month_of_a_year(text: str) -> float | None:
    """`Mar-24`, as spreadsheets write a month."""
    found = _SHORT_MONTH.fullmatch(text)
    month = _month_alone(found["month"]) if found else None
    return _full_year(found["year"]) + month / 12 if found and month else None


def _day_of_a_year(text: str) -> float | None:
    """A month with one number: `March 5`."""
    tokens = sorted(_TOKEN.findall(text))
    if len(tokens) != 2 or not tokens[0].isdecimal() or tokens[1] not in _months():
        return None
    return _days(2000, _months()[tokens[1]], int(tokens[0]))


def _clock(text: str) -> float | None:
    found = _CLOCK.fullmatch(text)
    return int(found[1]) + int(found[2]) / 60 if found else None


def _unwrapped(places: dict[str, float], read: _Reader) -> dict[str, float]:
    """Rows that run on past New Year or midnight keep their order."""
    if read not in _CYCLES:
        return places
    (cycle, longest_step), values = _CYCLES[read], list(places.values())
    steps = [(later - place) % cycle for place, later in pairwise(values)]
    if max(steps, default=0) > longest_step or sum(steps) >= cycle:
        return places
    return dict(zip(places, accumulate(steps, initial=values[0]), strict=True))


def _is_in_order(places: dict[str, float]) -> bool:
    values = list(places.values())
    return sorted(values) in (values, values[::-1])


def _full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year < 69 else 1900)


def _days(year: int, month: int, day: int) -> float | None:
    try:
        return (datetime(year, month, day) - EPOCH).days if may_be_year(year) else None
    except (ValueError, OverflowError):
        return None


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names

    names = {"sept": 9} | {f"{number}月": number for number in range(1, 13)}
    for language in _LANGUAGES:
        for length in ("wide", "abbreviated"):
            for context in ("format", "stand-alone"):
                for number, name in get_month_names(length, context, language).items():
                    names.setdefault(name.lower().removesuffix("."), number)
    return names


# Each cycle's length, and the longest step from row to row that still looks like a sequence.
_CYCLES: dict[_Reader, tuple[float, float]] = {
    _quarter_alone: (1, 0.25),
    _month_alone: (12, 2),
    _day_of_a_year: (366, 62),
    _clock: (24, 6),
}
# Where several spellings fit equally many, the first wins that finds the rows in order.
_READERS: tuple[tuple[Kind, _Reader], ...] = (
    ("years", _year),
    ("periods", partial(_years, longest=1)),
    ("dates", partial(_date, day_first=True)),
    ("dates", partial(_date, day_first=False)),
    ("periods", partial(_years, longest=50)),
    ("periods", _quarter_alone),
    ("periods", _quarter),
    ("periods", _month_alone),
    ("periods", _month_of_a_year),
    ("periods", _day_of_a_year),
    ("periods", _clock),
)
