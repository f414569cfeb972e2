"""Writes a chart into a picture."""

import logging
from collections.abc import Iterator

from matplotlib import style

from sitewalk.files.paths import StrPath
from sitewalk.plots.chart import Chart
from sitewalk.plots.draw.bars import draw_lying, draw_upright
from sitewalk.plots.draw.fonts import any_weight, fonts_for
from sitewalk.plots.draw.frame import STYLE
from sitewalk.plots.draw.lines import draw_lines
from sitewalk.plots.pictures import picture_format, plain_text, save

log = logging.getLogger("sitewalk")

_DRAWERS = {"bar": draw_upright, "barh": draw_lying, "line": draw_lines, "scatter": draw_lines}


def draw(chart: Chart, path: StrPath) -> None:
    families, missing = fonts_for("".join(_texts(chart)))
    if missing and picture_format(path) != "svg":
        log.warning(
            f"No installed font has “{missing[:8]}”, so the chart shows boxes. "
            "Write an .svg, which uses its reader's fonts, or install one such as Noto Sans."
        )
    with (
        style.context(["default", {**STYLE, "font.family": [*families, "sans-serif"]}]),
        plain_text(),
        any_weight(),
    ):
        save(_DRAWERS[chart.kind](chart), path)


def _texts(chart: Chart) -> Iterator[str]:
    yield from (chart.title, chart.subtitle, chart.source)
    for panel in chart.panels:
        data = panel.data
        yield from (panel.title, panel.unit, data.x_name, *data.labels, *data.groups)
        yield from (each.name for each in data.series)
