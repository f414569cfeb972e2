"""Saving a figure. Only matplotlib's `Figure` API is used, so no screen is ever needed."""

import warnings
from collections.abc import Container, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from sitewalk.errors import InputError
from sitewalk.files.outputs import check_outputs, open_output
from sitewalk.files.paths import StrPath

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")


def picture_format(path: StrPath, formats: Container[str] = _FORMATS) -> str:
    check_outputs(path)
    extension = Path(path).suffix.lower().lstrip(".")
    if extension not in formats:
        raise InputError(f"Cannot tell what picture {path} is. End its name in .png, .svg or .pdf.")
    return extension


@contextmanager
def plain_text() -> Iterator[None]:
    """A page's `$5 to $10` is text, not mathematics; and in an SVG it stays text."""
    from matplotlib import rc_context

    with rc_context({"text.parse_math": False, "svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def save(figure: "Figure", path: StrPath) -> None:
    extension = picture_format(path)
    with open_output(path) as stream:
        figure.savefig(stream, format=extension)


@contextmanager
def drawing(path: StrPath) -> Iterator["Axes"]:
    """Axes in our house style, saved to `path` when the block ends."""
    picture_format(path)
    from matplotlib.figure import Figure

    with plain_text():
        figure = Figure(figsize=(8, 4.8), dpi=120, layout="constrained")
        axes = figure.add_subplot()
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e4e4e4")
        axes.set_axisbelow(True)
        yield axes
        save(figure, path)
