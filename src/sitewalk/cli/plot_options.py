"""The options that read records as numbers and draw them."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from sitewalk.cli.parser import Parser
from sitewalk.plots.request import KINDS, plot_request


def add_plot_options(parser: Parser) -> None:
    add = parser.add_argument_group("Numbers and charts").add_argument
    add("--numbers", action="store_true", help="read the columns that hold numbers as numbers")
    add("--locale", metavar="L", help="how to read 1,234 if the column cannot tell: en, de, ...")
    add("--plot", metavar="PICTURE", help="draw a chart: .png, .svg, .pdf or .jpg")
    add("--x", metavar="COLUMN", help="the chart's labels, or its horizontal axis")
    add("--y", action="append", default=[], metavar="COLUMN", help="a column to draw; repeatable")
    add("--kind", choices=KINDS, help="default: lines over time, and bars for categories")


def plot_options(arguments: Namespace, columns: Sequence[str] = ()) -> dict[str, Any]:
    """The keywords for a method of `Site`. A mistake is found here, so that it costs no request."""
    from sitewalk.parse.numbers import decimal_point_of

    decimal_point_of(arguments.locale, strict=True)
    request = plot_request(arguments.plot, arguments.x, arguments.y, arguments.kind)
    if request and columns:
        request.check_columns(columns)
    names = ("numbers", "locale", "plot", "x", "y", "kind")
    return {name: getattr(arguments, name) for name in names}
