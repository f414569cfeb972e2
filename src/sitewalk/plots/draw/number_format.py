"""Numbers as a reader wants them on an axis or a bar: `$1.5M`, `−12%`, `3,200`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, MaxNLocator

from sitewalk.parse.times import may_be_year
from sitewalk.plots.chart import Chart, Panel
from sitewalk.plots.units import multiple_in, stands_before
from sitewalk.plots.words import shortened

_MULTIPLES = ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k"))
_TOO_LARGE = 1e15
_LONGEST_UNIT = 8


@dataclass(frozen=True)
class NumberFormat:
    """How one axis writes its numbers."""

    unit: str
    values: Sequence[float]
    least_shortened: float = 1e6  # from this size on, ticks are in thousands, millions and so on

    @classmethod
    def of(cls, panel: Panel, chart: Chart, *, is_narrow: bool = False) -> "NumberFormat":
        alike = (each for each in chart.panels if each.scale_group == panel.scale_group)
        series = [each for other in alike for each in (*other.data.series, *other.others)]
        values = [value for each in series for value in each.known]
        unit = panel.unit
        if unit in panel.title and not (stands_before(unit) or unit[:1] in "%°"):
            unit = ""  # the title has it already
        # "2M" under "in thousands" would have two multiples.
        if multiple_in(f"{chart.title} {chart.subtitle} {panel.title} {series[0].name}"):
            return cls(unit, values, math.inf)
        return cls(unit, values, 1e5 if is_narrow else 1e6)

    @cached_property
    def size(self) -> float:
        return max(map(abs, self.values), default=0)

    def put_on(self, axis: Axis, most_ticks: int) -> None:
        is_whole = all(value.is_integer() for value in self.values)
        axis.set_major_locator(MaxNLocator(most_ticks, steps=[1, 2, 5, 10], integer=is_whole))
        axis.set_major_formatter(FuncFormatter(lambda value, _: self._tick(value)))

    def labels(self, values: Sequence[float]) -> list[str]:
        """For the bars of one series. Small values keep their decimals, if those are few."""
        known = [value for value in values if not math.isnan(value)]
        exact = (n for n in range(4) if all(round(value, n) == value for value in known))
        decimals = next(exact, None) if all(abs(value) < 1000 for value in known) else None
        if decimals == 1 and stands_before(self.unit):
            decimals = 2
        return ["n/a" if math.isnan(value) else self._label(value, decimals) for value in values]

    def _label(self, value: float, decimals: int | None) -> str:
        size = abs(value)
        if self.size >= 10 * max(self.least_shortened, 1e6) and 1e3 <= size < _TOO_LARGE:
            multiple, letter = _multiple(float(f"{size:.4g}"))
            digits = f"{round(size / multiple, 2 if size < 10 * multiple else 1):,g}{letter}"
        elif decimals == 3:  # padded, 790.000 would pass for thousands
            digits = f"{size:g}"
        elif decimals is not None:
            digits = f"{size:,.{decimals}f}"
        elif 100 <= size < _TOO_LARGE:
            digits = f"{size:,.0f}"
        else:
            digits = f"{size:.3g}"
        return self._with_unit(value, digits, is_bare=True)

    def _tick(self, value: float) -> str:
        size = abs(value)
        if size <= 1e-12 * self.size:  # zero, but for rounding
            return self._with_unit(0, "0")
        if self.size >= self.least_shortened and 1e3 <= size < _TOO_LARGE:
            multiple, letter = _multiple(size)
            return self._with_unit(value, f"{size / multiple:,.9g}{letter}")
        return self._with_unit(value, f"{size:.12g}" if self._may_be_years else f"{size:,.12g}")

    @cached_property
    def _may_be_years(self) -> bool:
        return not self.unit and all(map(may_be_year, self.values))

    def _with_unit(self, value: float, digits: str, *, is_bare: bool = False) -> str:
        sign, unit = "−" if value < 0 else "", shortened(self.unit, _LONGEST_UNIT)
        if stands_before(unit):
            return f"{sign}{unit}{digits}"
        if unit == "%" or not unit:
            return f"{sign}{digits}{unit}"
        return f"{sign}{digits}" if is_bare else f"{sign}{digits} {unit}"


def _multiple(size: float) -> tuple[float, str]:
    return next(each for each in _MULTIPLES if size >= each[0])
