"""What a user asks of a chart, checked before any work is done."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

from sitewalk.errors import InputError
from sitewalk.files.paths import StrPath
from sitewalk.plots.pictures import picture_format

KINDS = ("bar", "barh", "line", "scatter")
_MOST_LISTED = 30


@dataclass(frozen=True)
class PlotRequest:
    path: StrPath
    x: str | None
    y: tuple[str, ...]
    kind: str | None

    def check_columns(self, columns: Sequence[str]) -> "PlotRequest":
        """The same request, with each name as `columns` spells it."""
        x = None if self.x is None else _column("--x", self.x, columns)
        parts = (part for name in self.y for part in _parts(name, columns))
        y = tuple(dict.fromkeys(_column("--y", name, columns) for name in parts))
        if x in y:
            raise InputError(f"Column “{x}” cannot be both --x and --y.")
        return replace(self, x=x, y=y)


def plot_request(
    plot: StrPath | None, x: str | None, y: Sequence[str] | str, kind: str | None
) -> PlotRequest | None:
    if plot is None:
        if x is not None or y or kind is not None:
            raise InputError(
                "--x, --y and --kind shape a chart. Name its file, as in --plot a.png."
            )
        return None
    picture_format(plot)
    if kind not in (None, *KINDS):
        raise InputError(f"--kind takes one of {', '.join(KINDS)}, not {kind!r}.")
    return PlotRequest(plot, x, (y,) if isinstance(y, str) else tuple(y), kind)


def _parts(name: str, columns: Sequence[str]) -> list[str]:
    """`a,b` is two columns, unless one has that name."""
    parts = [part.strip() for part in name.split(",")]
    is_list = not _matches(name, columns) and all(_matches(part, columns) for part in parts)
    return parts if is_list else [name]


def _matches(name: str, columns: Sequence[str]) -> list[str]:
    """`air` will do for `Air (°C)`."""
    if name in columns:
        return [name]
    wanted = name.strip().casefold()
    whole = [each for each in columns if each.casefold() == wanted]
    return whole or [each for each in columns if each.casefold().startswith(f"{wanted} (")]


def _column(option: str, name: str, columns: Sequence[str]) -> str:
    matches = _matches(name, columns)
    if len(matches) == 1:
        return matches[0]
    near = matches or get_close_matches(name[:100], [each[:100] for each in columns], n=1)
    hint = f" Did you mean “{near[0]}”?" if near else ""
    listed = ", ".join(f"“{each[:70]}”" for each in columns[:_MOST_LISTED])
    more = " and more" if len(columns) > _MOST_LISTED else ""
    raise InputError(f"{option} names no column “{name}”.{hint} The columns are {listed}{more}.")
