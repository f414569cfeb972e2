"""Writes a crawl in a form that other tools read."""

from pathlib import Path

from sitewalk.export import graph_formats, llms_txt, page_files, sitemap, warc
from sitewalk.export.mirror.writing import write_mirror
from sitewalk.export.site_graph import SiteGraph
from sitewalk.files.outputs import write_lines
from sitewalk.questions.contents import Contents
from sitewalk.records import PageProgress

_GRAPHS = {"graphml": graph_formats.graphml, "gexf": graph_formats.gexf, "dot": graph_formats.dot}
_OF_RESPONSES = {
    "html": page_files.write_html,
    "mirror": write_mirror,
    "sitemap": sitemap.write_sitemap,
    "warc": warc.write_warc,
}
_OF_CONTENT = {"markdown": page_files.write_markdown, "llms-txt": llms_txt.write_llms_txt}


def export(contents: Contents, kind: str, path: Path, progress: PageProgress) -> None:
    reader = contents.reader
    if kind in _OF_CONTENT:
        contents.update(progress)
    with reader.snapshot():
        if kind in _OF_CONTENT:
            _OF_CONTENT[kind](contents, path)
        elif kind in _GRAPHS:
            write_lines(path, _GRAPHS[kind](SiteGraph(reader)))
        elif kind == "edges":
            edges = SiteGraph(reader).edges(str)
            links = ((each.source, each.target) for each in edges if each.kind == "link")
            graph_formats.write_edges(reader.home(), links, path)
        else:
            _OF_RESPONSES[kind](reader, path)
