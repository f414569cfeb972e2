"""Records, with what a chart of them needs to know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sitewalk.text import shared_start

Record = dict[str, Any]
Units = dict[str, list[str]]  # for a column of numbers: each record's currency or `%`, or ""

_BEFORE_A_DIFFERENCE = ("in", "of", "for", "at", "by", "page")


@dataclass(frozen=True)
class Dataset:
    columns: Sequence[str]
    records: Sequence[Record]
    title: str | None = None
    sources: Sequence[str] = ()  # the URLs of the pages
    units: Units = field(default_factory=dict)
    decimal_point: str | None = None  # for figures that are still text, such as `1,200 km`
    groups: Mapping[int, str] = field(default_factory=dict)  # the records that only head others
    repeats: frozenset[int] = frozenset()  # the records that an earlier page had
    page_names: Mapping[str, str] = field(default_factory=dict)  # by the values of column `url`


def common_title(titles: Sequence[str]) -> str | None:
    """The words that they all begin with: `Rain` for `Rain in May` and `Rain in June`."""
    words = shared_start([title.split() for title in titles])
    if words and len(set(titles)) > 1 and words[-1].lower() in _BEFORE_A_DIFFERENCE:
        words.pop()
    return " ".join(words).rstrip(" ,:-–—|") or None
