"""The Overview's things to fix first, and its figures and charts."""

import heapq
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from http import HTTPStatus
from typing import NamedTuple

from sitewalk.audit import Rule, unchecked
from sitewalk.plots.histogram import link_bins
from sitewalk.questions.summary import summary
from sitewalk.records import Summary
from sitewalk.report.map_data import MapData, Row
from sitewalk.report.problems import Problem, Problems
from sitewalk.report.verdict import Verdict, verdict
from sitewalk.store.queries import totals
from sitewalk.store.reader import Reader
from sitewalk.text import counted

_FIRST_PROBLEMS = 5
_TOP_PAGES = 10
_LAST_DEPTH = 11  # deeper pages share its bar
_NO_SITEMAPS = "Not read: the sitemaps, and pages that only they list; --sitemaps reads them."
_PHRASES = {status.value: status.phrase for status in HTTPStatus}


class Bar(NamedTuple):
    label: str
    value: int
    tone: str = "plain"
    filters: dict[str, object] | None = None  # under which a list has just what it counts


class Overview(NamedTuple):
    summary: Summary
    date: datetime | None
    verdict: Verdict
    first: dict[type[Rule], list[Problem]]  # the most pressing, by rule
    aliases: int  # pages that are only the second URL of another
    deepest: int
    statuses: list[Bar]
    depths: list[Bar]
    link_bins: list[Bar]
    rules: list[Bar]
    unchecked: list[str]
    top_pages: list[Row]


def overview(reader: Reader, data: MapData, problems: Problems) -> Overview:
    figures, depths = summary(reader), totals.pages_by_depth(reader)
    pages = (row for row in data.rows if row.kind == "page")
    return Overview(
        summary=figures,
        date=crawl_date(reader),
        verdict=verdict(reader, figures.pages, problems),
        first=_first(problems),
        aliases=figures.pages - data.pages,
        deepest=max((depth for depth in depths if depth is not None), default=0),
        statuses=list(_status_bars(figures)),
        depths=list(_depth_bars(depths)),
        link_bins=[Bar(*each) for each in link_bins(data.link_counts.tolist())],
        rules=[
            Bar(rule.title, count, rule.severity, {"rule": rule.id})
            for rule, count in problems.by_rule.items()
        ],
        unchecked=unchecked(reader) + _unread_sitemaps(reader),
        top_pages=heapq.nlargest(_TOP_PAGES, pages, key=lambda row: row.rank),
    )


def _unread_sitemaps(reader: Reader) -> list[str]:
    return [] if reader.plan.settings.sitemaps or reader.archives else [_NO_SITEMAPS]


def crawl_date(reader: Reader) -> datetime | None:
    if reader.archives:  # its captures were not stored in the order of their dates
        return datetime.fromtimestamp(totals.latest_date(reader), UTC)
    latest = totals.last_response(reader)
    return datetime.fromtimestamp(latest[1], UTC) if latest else None


def _first(problems: Problems) -> dict[type[Rule], list[Problem]]:
    by_rule: dict[type[Rule], list[Problem]] = {}
    for problem in problems.listed[:_FIRST_PROBLEMS]:
        by_rule.setdefault(problem.rule, []).append(problem)
    return by_rule


def _status_bars(figures: Summary) -> Iterator[Bar]:
    for status, number in sorted(figures.statuses.items()):
        tone = "error" if status >= 400 else "warning" if status >= 300 else "plain"
        yield Bar(f"{status} {_PHRASES.get(status, '')}", number, tone, {"status": status})
    for reason, number in figures.failed.items():
        yield Bar(f"Failed: {reason}", number, "error", {"status": reason})
    for reason, number in figures.skipped.items():
        yield Bar(f"Skipped: {reason}", number, "quiet", {"status": reason})
    if figures.queued:
        yield Bar("Queued", figures.queued, "quiet", {"status": "queued"})


def _depth_bars(depths: dict[int | None, int]) -> Iterator[Bar]:
    folded = Counter[int | None]()
    for depth, pages in depths.items():
        folded[None if depth is None else min(depth, _LAST_DEPTH)] += pages
    for depth, pages in folded.items():
        if depth is None:
            yield Bar("No path", pages, filters={"kind": "page", "depth": "none"})
        elif depth == _LAST_DEPTH:
            yield Bar(f"{depth} or more", pages)
        else:
            label = counted(depth, "click") if depth else "Start"
            yield Bar(label, pages, filters={"kind": "page", "depth": depth})
