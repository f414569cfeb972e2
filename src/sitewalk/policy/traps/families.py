"""The tally of each family of URLs: what its pages brought, and whether it has had its sample."""

import heapq
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

LESSON = "family "  # what a family's key begins with
BASES_OF_A_VIEW = 6  # `?print=1` is added to many pages, and `?id=5` to one

_WHOLE = 30_000  # a full sample. Each size of sample divides it
_MOST_FAMILIES = 10_000
_MOST_VALUES = 20  # that split one parameter's family
_LONGEST_ROW = 500  # a row is a run of fruitless pages that count towards a short sample
_WORTH_SAVING = 3  # pages tried
_FIRST_PROBE = 8


class Sample(IntEnum):
    """How many fruitless pages in a row cut a family. The surer the signs, the fewer."""

    GLANCE = 3
    SHORT = 10
    FAIR = 100
    LONG = 1000
    LONGEST = 10_000


@dataclass
class Family:
    pattern: str
    asked: int = 0  # URLs that left the queue
    tried: int = 0  # those that gave a page, or something in its place
    own: int = 0  # the pages that had content of their own
    fruit: int = 0  # the times that it had, or led to, something new
    streak: int = 0  # the fruitless pages since the last fruit
    # How much of each kind of sample those make up, where `_WHOLE` is all of it.
    of_long_sample: int = 0
    of_short_sample: int = 0  # of the present row alone
    row_began_at: int = 0  # `tried`, as it was when that row began
    bases: list[int] = field(default_factory=list)  # some pages that the row's were views of
    values: list[str] = field(default_factory=list)  # that have a family of their own
    listed: int = 0  # values of a would-be session id that pages offered as items
    left: int = 0  # URLs that came up since it was exhausted

    @property
    def is_productive(self) -> bool:
        return self.own > self.tried / 2

    @property
    def is_unpromising(self) -> bool:
        """Its URLs go last, and one at a time, so that each answer counts before the next."""
        is_untested = not self.row_began_at and 2 <= self.asked < 2 * Sample.SHORT
        is_doubted = max(self.of_long_sample, self.of_short_sample) >= _WHOLE // 4
        return is_untested or is_doubted

    @property
    def is_exhausted(self) -> bool:
        """The row must also be twice as long as what went before it, within a bound."""
        is_row_long = self.tried - self.row_began_at >= min(2 * self.row_began_at, _LONGEST_ROW)
        if self.of_short_sample >= _WHOLE and is_row_long:
            return True
        return self.of_long_sample >= _WHOLE or self.streak >= Sample.LONGEST

    def count_fruitless(self, sample: int | None, base: int | None = None) -> None:
        """A page that counts towards no short sample ends the row."""
        if sample is None or sample > Sample.FAIR:
            self.begin_new_row()
        else:
            self.of_short_sample += _WHOLE // sample
        if sample is not None:
            self.streak += 1
            self.of_long_sample += _WHOLE // max(sample, Sample.LONG)
        if base is not None and base not in self.bases and len(self.bases) < BASES_OF_A_VIEW:
            self.bases.append(base)

    def begin_new_row(self) -> None:
        self.of_short_sample, self.row_began_at, self.bases = 0, self.tried, []

    def take_probe(self) -> bool:
        """Count a URL that is due to be cut. The 8th, 16th, 32nd… go, and may revive it."""
        self.left += 1
        return self.left >= _FIRST_PROBE and self.left.bit_count() == 1


class Families:
    def __init__(self, lessons: Mapping[str, Any]) -> None:
        saved = (Family(**each) for key, each in lessons.items() if key.startswith(LESSON))
        self._families = {family.pattern: family for family in saved}
        self._unsaved: dict[str, Family] = {}
        self.revived: list[str] = []  # since they were last taken
        self.find = self._families.get

    def to_change(self, pattern: str) -> Family:
        family = self.find(pattern)
        if family is None:
            if len(self._families) >= _MOST_FAMILIES:
                self._forget_the_harmless()
            family = self._families[pattern] = Family(pattern)
        self._unsaved[pattern] = family
        return family

    def split_by(self, pattern: str, value: str) -> bool:
        """Whether this is among a parameter's first values. The rest stay together."""
        values = self.to_change(pattern).values
        if value not in values and len(values) < _MOST_VALUES:
            values.append(value)
        return value in values

    def credit(self, pattern: str) -> None:
        """One of its pages had content of its own, or was the first to lead to some."""
        family = self.to_change(pattern)
        family.streak = 0
        self.credit_item(pattern)

    def credit_item(self, pattern: str) -> None:
        """One of its pages led to what may be content. Its streak goes on, to `Sample.LONGEST`."""
        family = self.to_change(pattern)
        family.of_long_sample, family.fruit = 0, family.fruit + 1
        family.begin_new_row()
        if family.left and not family.is_exhausted:
            self.revived.append(pattern)
            family.left = 0

    def take_lessons(self) -> dict[str, Any]:
        unsaved, self._unsaved = self._unsaved, {}
        return {
            LESSON + pattern: vars(family)
            for pattern, family in unsaved.items()
            if family.tried >= _WORTH_SAVING or family.values or family.left or family.listed
        }

    def _forget_the_harmless(self) -> None:
        families = self._families.values()
        kept = heapq.nlargest(
            _MOST_FAMILIES // 2, families, lambda each: (each.of_long_sample, each.tried)
        )
        self._families.clear()
        self._families.update((family.pattern, family) for family in kept)
