"""A chart as values: what `plan` decides and `draw` shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

LARGEST = 1e303  # an axis needs room beyond its values
ANY_BARS = "bars"  # a kind of chart, until it is settled as `bar` or `barh`


@dataclass(frozen=True)
class Series:
    name: str
    values: list[float]  # NaN where one is missing
    unit: str = ""
    family: str = ""  # the column that it is a part of, as Rain is of the rain in one town
    is_column: bool = True  # or else it is made of rows

    @property
    def known(self) -> list[float]:
        return [value for value in self.values if not math.isnan(value)]

    @property
    def size(self) -> float:
        return max(map(abs, self.known), default=0)

    def take(self, places: Sequence[int]) -> "Series":
        return replace(self, values=[self.values[at] for at in places])


@dataclass(frozen=True)
class Scale:
    """Where the rows lie on an axis. Dates are days since 1970; periods are shown by label."""

    kind: Literal["numbers", "years", "dates", "periods"]
    positions: list[float]  # NaN for a row that has no place
    unit: str = ""


@dataclass(frozen=True)
class Data:
    """Some series over the same rows."""

    x_name: str
    labels: list[str]
    series: list[Series]
    scale: Scale | None = None  # None for categories
    groups: list[str] = field(default_factory=list)  # each row's heading, if there are any
    units: list[str] = field(default_factory=list)  # each row's, if they differ

    @property
    def is_over_time(self) -> bool:
        return self.scale is not None and self.scale.kind != "numbers"

    @property
    def positions(self) -> list[float]:
        """On the horizontal axis, where rows with the same label share a place."""
        if self.scale:
            return self.scale.positions
        places = {label: at for at, label in enumerate(dict.fromkeys(self.labels))}
        return [places[label] for label in self.labels]

    def take(self, places: Sequence[int]) -> "Data":
        scale = self.scale
        if scale:
            scale = replace(scale, positions=[scale.positions[at] for at in places])
        return Data(
            self.x_name,
            [self.labels[at] for at in places],
            [each.take(places) for each in self.series],
            scale,
            self.groups and [self.groups[at] for at in places],
            self.units and [self.units[at] for at in places],
        )


@dataclass(frozen=True)
class Panel:
    title: str
    unit: str
    data: Data
    scale_group: int  # panels with the same number share a scale
    others: list[Series] = field(default_factory=list)  # too many to name, so they are grey


@dataclass(frozen=True)
class Chart:
    kind: str
    panels: list[Panel]
    title: str
    subtitle: str
    source: str

    @property
    def shares_rows(self) -> bool:
        return all(panel.data.labels == self.panels[0].data.labels for panel in self.panels)
