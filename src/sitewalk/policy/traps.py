"""Endless spaces of URLs, and how to tell them from a site that is merely large.

Some give themselves away in one URL: a path or a parameter that repeats, or a page already seen
under another session id. The others show over time. URLs of one shape form a *family*, and a
family that goes on for level after level without a new title or a link to anything else is cut.
Real pagination leads to its items, so it never is.

Every decision rests on earlier levels only, so the order of answers cannot change it.
"""

import re
from collections import Counter
from dataclasses import dataclass

from sitewalk.urls.parts import origin_of, target_of
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Skip

FRUITLESS_PAGES = 1000
_FRUITLESS_LEVELS = 25  # deeper than any well-linked site
_FRUITLESS_LEVELS_IF_SUSPECT = 3
_MOST_TITLES = 100_000
_REMEDY = "--follow-traps would follow it"

_SESSION_ID = re.compile(
    r"(?<=[;?&])(?:(?:j|php|asp|os|zen)?sess(?:ion)?[_-]?id\w*=[^&;?/]*"
    r"|(?:sid|session|cfid|cftoken|oscsid|zenid)=[\w-]{16,})|/\(S\(\w+\)\)",
    re.IGNORECASE,
)
_DATE = re.compile(
    r"(?<![0-9])(?:19|20|21)[0-9]{2}[-/](?:0?[1-9]|1[0-2])(?:[-/][0-3]?[0-9])?(?![0-9])"
)
_DATE_PARAMETER = re.compile(r"(?:^|&)(?:y|\w*(?:year|month|week|day|date))=-?[0-9]", re.IGNORECASE)
_TOKEN = re.compile(r"(?<![A-Za-z0-9])(?=[A-Za-z]*[0-9])[A-Za-z0-9]{16,}|[0-9a-f-]{36}")
_NUMBER = re.compile(r"-?[0-9]+")
_WORD_WITH_DIGIT = re.compile(r"(?<!\S)[^\s0-9]*[0-9]\S*")


@dataclass(slots=True)
class Family:
    """URLs that differ only in numbers, dates, opaque tokens and the values of parameters."""

    shape: str
    suspect: bool  # it has a date, a token or a repeated segment
    first_level: int
    last_level: int = -1
    fruitful_level: int = -1
    fruitless_levels: int = 0
    fruitless_pages: int = 0


class Traps:
    """The trap rules for one site."""

    def __init__(self) -> None:
        self._families: dict[str, Family] = {}
        self._titles: dict[int, int] = {}  # the hash of a title, and the level that first had it
        self._without_session: set[str] = set()

    def family_of(self, url: str, level: int) -> Family:
        shape, suspect = _shape(url)
        family = self._families.get(shape)
        if family is None:
            family = self._families[shape] = Family(shape, suspect, level)
        return family

    def admit(self, url: str, family: Family, level: int) -> Skip | None:
        """Count `url` into its level, or say why it is a trap. Call it in a fixed order."""
        if len(self._titles) == _MOST_TITLES:  # a site with so many is no trap, so far
            self._titles.clear()
        if family.suspect and (segment := repeated_segment(url)):
            return Skip(Reason.TRAP, f"its path keeps growing, repeating “{segment}”; {_REMEDY}")
        if "&" in url and (parameter := _repeated_parameter(url)):
            return Skip(Reason.TRAP, f"its query keeps repeating “{parameter}”; {_REMEDY}")
        if ("=" in url or "(" in url) and (plain := _SESSION_ID.sub("", url)) != url:
            if plain in self._without_session:
                return Skip(Reason.TRAP, f"it is a known page with another session id; {_REMEDY}")
            self._without_session.add(plain)
        if family.last_level != level:
            if family.fruitful_level == family.last_level:
                family.fruitless_levels = family.fruitless_pages = 0
            family.last_level = level
            family.fruitless_levels += 1
        family.fruitless_pages += 1
        return None

    def saw_title(self, family: Family, title: str | None, level: int) -> bool:
        """Whether the title, numbers aside, is new in this level: then the page bore fruit."""
        key = hash(_WORD_WITH_DIGIT.sub("", title or ""))
        if self._titles.get(key, level) != level:
            return False
        if len(self._titles) < _MOST_TITLES:
            self._titles[key] = level
        family.fruitful_level = level
        return True

    def cut(self, source: Family, target: Family, level: int) -> Skip | None:
        """Judge a link to a new URL, from a page of `level` that has no new title."""
        if target is not source and (not target.suspect or target.first_level > level):
            source.fruitful_level = level
            return None
        patience = _FRUITLESS_LEVELS_IF_SUSPECT if source.suspect else _FRUITLESS_LEVELS
        if source.fruitless_levels < patience or source.fruitless_pages < FRUITLESS_PAGES:
            return None
        return Skip(
            Reason.TRAP,
            f"{FRUITLESS_PAGES:,} pages like {source.shape} led only to more alike; {_REMEDY}",
        )


def repeated_segment(url: str, times: int = 4) -> str | None:
    """A segment, other than a number, that stands in the path so many times."""
    segments = target_of(url).partition("?")[0].split("/")[1:-1]
    if len(segments) - len(set(segments)) < times - 1:
        return None
    counts = Counter(segment for segment in segments if not segment.isdigit())
    return next((f"{segment}/" for segment, count in counts.items() if count >= times), None)


def _repeated_parameter(url: str) -> str | None:
    counts = Counter(url.partition("?")[2].split("&"))
    return next((parameter for parameter, count in counts.items() if parameter and count > 3), None)


def _shape(url: str) -> tuple[str, bool]:
    origin = origin_of(url)
    path, _, query = url[len(origin) :].partition("?")
    if repeated_segment(url, times=2):
        return f"{origin}/{path.split('/')[1]}/…", True
    plain, dates = _DATE.subn("{date}", path)
    plain, tokens = _TOKEN.subn("{id}", plain)
    shape = origin + _NUMBER.sub("{n}", plain)
    if not query:
        return shape, bool(dates or tokens)
    if dates or _DATE.search(query) or _DATE_PARAMETER.search(query):
        return f"{shape}?{{date}}", True  # a calendar's day, week and month views are one family
    names = sorted({_NUMBER.sub("{n}", pair.partition("=")[0]) for pair in query.split("&")})
    suspect = bool(tokens or _TOKEN.search(query))
    return f"{shape}?{'&'.join(f'{name}=…' for name in names)}", suspect
