"""Writes a crawl in a form that other tools read."""

from pathlib import Path

from sitewalk.export import graph_formats, page_files, sitemap, warc
from sitewalk.export.checks import check_export
from sitewalk.export.site_graph import SiteGraph
from sitewalk.files.outputs import write_lines
from sitewalk.store.reader import Reader

_GRAPHS = {"graphml": graph_formats.graphml, "gexf": graph_formats.gexf, "dot": graph_formats.dot}
_FOLDERS = {"html": page_files.write_html, "markdown": page_files.write_markdown}
_FILES = {"sitemap": sitemap.write_sitemap, "warc": warc.write_warc}


def export(reader: Reader, kind: str, path: Path) -> None:
    check_export(kind, path)
    with reader.snapshot():
        if kind in _GRAPHS:
            write_lines(path, _GRAPHS[kind](SiteGraph(reader)))
        elif kind == "edges":
            edges = SiteGraph(reader).edges(str)
            links = ((each.source, each.target) for each in edges if each.kind == "link")
            graph_formats.write_edges(reader.home(), links, path)
        else:
            (_FOLDERS | _FILES)[kind](reader, path)
