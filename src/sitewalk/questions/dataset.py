"""Records, with what a chart of them needs to know."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Record = dict[str, Any]
Units = dict[str, list[str]]  # for a column of numbers: each record's currency or `%`, or ""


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
