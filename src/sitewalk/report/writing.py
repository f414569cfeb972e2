"""Asks the questions, and fills in the template."""

import logging
from collections.abc import Mapping
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import jinja2

from sitewalk.audit import Ignored, Known, judge, judge_baseline
from sitewalk.content.selection import Selectors
from sitewalk.files.outputs import check_outputs, write_bytes
from sitewalk.files.paths import StrPath
from sitewalk.report.assets import assets
from sitewalk.report.edges import read_edges
from sitewalk.report.fixes import Judged
from sitewalk.report.manners import manners
from sitewalk.report.map_data import map_data
from sitewalk.report.naming import Naming
from sitewalk.report.omissions import omissions
from sitewalk.report.overview import overview
from sitewalk.report.payload import crawl_payload, packed
from sitewalk.report.problems import Problems
from sitewalk.report.since import Since, since
from sitewalk.store.reader import Reader
from sitewalk.text import counted, harmless
from sitewalk.version import __version__

log = logging.getLogger("sitewalk")


class Criteria(NamedTuple):
    """What the user says of the audit."""

    ignored: Ignored
    thresholds: Mapping[str, float]
    selectors: Selectors


def write_report(reader: Reader, path: StrPath, criteria: Criteria, old: Reader | None) -> None:
    """Write the report of a crawl. What does not fit is named in it, and logged as a warning."""
    check_outputs(path)
    with reader.snapshot():
        problems, changes = _audited(reader, criteria, old)
        naming, listed = Naming(reader), map_data(reader)
        figures, conduct = overview(reader, listed, problems), manners(reader)
        data = packed({"crawl": crawl_payload(reader, naming, listed, problems, changes)})
    notes = list(omissions(listed, problems, changes))
    _write(
        path,
        name=naming.name,
        data=data,
        overview=figures,
        problems=problems,
        since=changes,
        manners=conduct,
        naming=naming,
        ignored=criteria.ignored.described,
        notes=notes,
    )
    if figures.verdict.is_partial:
        log.warning(naming.within(" ".join([figures.verdict.headline, *figures.verdict.gaps])))
    for note in notes:
        log.warning(note)


def write_edges_report(source: StrPath, path: StrPath) -> None:
    """Write the report of an `edges` file, which has only a map and a table of pages."""
    edges = read_edges(Path(source))
    if not edges.edges:
        log.warning(f"{source} has no edges, so the map is empty.")
    data = packed({"edges": edges._asdict()})
    _write(path, name=Path(source).name, data=data, overview=None, since=None)


def _audited(
    reader: Reader, criteria: Criteria, old: Reader | None
) -> tuple[Problems, Since | None]:
    ignored, thresholds, selectors = criteria
    with ExitStack() as stack:
        faults = judge(reader, thresholds, selectors, ignored.covers_fault)
        now = Judged(reader, stack.enter_context(closing(faults)))
        if old is None:
            return Problems(faults.places(), None), None
        stack.enter_context(old.snapshot())
        before = Judged(
            old, stack.enter_context(closing(judge_baseline(old, thresholds, selectors)))
        )
        problems = Problems(faults.places(), Known(reader, old, before.faults.records()))
        return problems, since(before, now, problems, ignored, selectors)


def _write(path: StrPath, **context: Any) -> None:
    page = _template().render(assets=assets(), version=__version__, **context)
    write_bytes(path, page.encode("utf-8", "replace"))


@cache
def _template() -> jinja2.Template:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("sitewalk.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(number="{:,}".format, counted=counted, readable=_readable)
    return templates.get_template("report.html")


def _readable(path: str) -> str:
    return harmless(unquote(path))
