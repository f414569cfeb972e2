"""Asks the questions, and fills in the template."""

import logging
from pathlib import Path
from typing import Any

import jinja2

from sitewalk.model.files import StrPath
from sitewalk.model.outputs import check_outputs, write_bytes
from sitewalk.model.text import counted
from sitewalk.model.version import __version__
from sitewalk.output.report.assets import assets
from sitewalk.output.report.edges import read_edges
from sitewalk.output.report.naming import Naming
from sitewalk.output.report.omissions import omissions
from sitewalk.output.report.overview import overview
from sitewalk.output.report.payload import crawl_payload, packed
from sitewalk.questions.check import check
from sitewalk.questions.manners import manners
from sitewalk.questions.report_atlas import atlas
from sitewalk.questions.report_problems import grouped
from sitewalk.questions.summary import summary
from sitewalk.store.reader import Reader

log = logging.getLogger("sitewalk")


def write_report(reader: Reader, path: StrPath) -> None:
    """Write the report of a crawl. What does not fit is named in it, and logged as a warning."""
    check_outputs(path)
    with reader.snapshot():
        naming, totals = Naming(reader), summary(reader)
        problems = grouped(check(reader))
        listed = atlas(reader)
        figures, conduct = overview(reader, totals, listed, problems), manners(reader)
    notes = list(omissions(listed, problems, totals.pages))
    _write(
        path,
        name=naming.name,
        data=packed({"crawl": crawl_payload(listed, problems, naming, totals.pages)}),
        overview=figures,
        manners=conduct,
        naming=naming,
        settings=reader.plan.settings,
        notes=notes,
    )
    for note in notes:
        log.warning(note)


def write_edges_report(source: StrPath, path: StrPath) -> None:
    """Write the report of an `edges` file, which has only a map and a table of pages."""
    edges = read_edges(Path(source))
    _write(path, name=Path(source).name, data=packed({"edges": edges._asdict()}), overview=None)


def _write(path: StrPath, **context: Any) -> None:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("sitewalk.output.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(number="{:,}".format, counted=counted)
    template = templates.get_template("report.html")
    page = template.render(assets=assets(), version=__version__, **context)
    write_bytes(path, page.encode("utf-8", "replace"))
