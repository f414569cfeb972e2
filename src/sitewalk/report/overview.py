"""The figures on a report's first screen."""

import heapq
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from http import HTTPStatus
from typing import NamedTuple

from sitewalk.audit import unchecked
from sitewalk.plots.histogram import link_bins
from sitewalk.records import Summary
from sitewalk.report.map_data import MapData, Row
from sitewalk.report.problems import Problems
from sitewalk.store.queries import totals
from sitewalk.store.reader import Reader
from sitewalk.text import counted

_TOP_PAGES = 10
_LAST_DEPTH = 11  # deeper pages share its bar
_PHRASES = {status.value: status.phrase for status in HTTPStatus}


class Bar(NamedTuple):
    label: str
    value: int
    tone: str = "plain"


class Overview(NamedTuple):
    summary: Summary
    date: datetime | None
    deepest: int
    severities: Counter[str]
    statuses: list[Bar]
    depths: list[Bar]
    link_bins: list[Bar]
    problems: list[Bar]
    unchecked: list[str]
    top_pages: list[tuple[int, Row]]  # each with its row number


def overview(reader: Reader, summary: Summary, data: MapData, problems: Problems) -> Overview:
    depths = totals.pages_by_depth(reader)
    latest = totals.last_response(reader)
    kinds = Counter((group.problem, group.severity) for group in problems.groups)
    pages = (each for each in enumerate(data.rows) if each[1].kind == "page")
    return Overview(
        summary=summary,
        date=datetime.fromtimestamp(latest[1], UTC) if latest else None,
        deepest=max((depth for depth in depths if depth is not None), default=0),
        severities=Counter(group.severity for group in problems.groups),
        statuses=list(_status_bars(summary)),
        depths=_depth_bars(depths),
        link_bins=[Bar(*each) for each in link_bins(data.link_counts.tolist())],
        problems=[Bar(kind, number, severity) for (kind, severity), number in kinds.items()],
        unchecked=unchecked(reader),
        top_pages=heapq.nlargest(_TOP_PAGES, pages, key=lambda each: each[1].rank),
    )


def _status_bars(summary: Summary) -> Iterator[Bar]:
    for status, number in sorted(summary.statuses.items()):
        tone = "error" if status >= 400 else "warning" if status >= 300 else "plain"
        yield Bar(f"{status} {_PHRASES.get(status, '')}", number, tone)
    for reason, number in summary.failed.items():
        yield Bar(f"Failed: {reason}", number, "error")
    for label, number in ("Skipped", sum(summary.skipped.values())), ("Queued", summary.queued):
        if number:
            yield Bar(label, number, "quiet")


def _depth_bars(depths: dict[int | None, int]) -> list[Bar]:
    bars = Counter[str]()
    for depth, pages in depths.items():
        bars[_depth_label(depth)] += pages
    return [Bar(label, pages) for label, pages in bars.items()]


def _depth_label(depth: int | None) -> str:
    if depth is None:
        return "No path"
    if depth >= _LAST_DEPTH:
        return f"{_LAST_DEPTH} or more"
    return counted(depth, "click") if depth else "Start"
