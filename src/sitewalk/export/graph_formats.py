"""A site's graph as edges JSON, GraphML, GEXF or DOT."""

import json
from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING

from sitewalk.files.outputs import write_lines
from sitewalk.files.paths import StrPath
from sitewalk.text import harmless

if TYPE_CHECKING:
    from sitewalk.export.site_graph import Node, SiteGraph

_XML = '<?xml version="1.0" encoding="UTF-8"?>'
_NODE_TYPES = {"depth": "int", "status": "int", "title": "string", "rank": "double"}


def write_edges(base_url: str, edges: Iterable[tuple[str, str]], path: StrPath) -> None:
    def lines() -> Iterator[str]:
        line = f'{{"base_url": {json.dumps(base_url)}, "edges": ['
        for number, (source, target) in enumerate(edges):
            yield line + "," * bool(number)
            line = f"[{json.dumps(source)}, {json.dumps(target)}]"
        yield f"{line}]}}"

    write_lines(path, lines())


def graphml(graph: "SiteGraph") -> Iterator[str]:
    yield f'{_XML}\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, types in (("node", _NODE_TYPES), ("edge", {"kind": "string", "count": "int"})):
        for name, type in types.items():
            yield f'<key id="{name}" for="{owner}" attr.name="{name}" attr.type="{type}"/>'
    yield '<graph edgedefault="directed">'
    for node in graph.nodes():
        data = "".join(f'<data key="{name}">{_xml(text)}</data>' for name, text in _facts(node))
        yield f'<node id="{_xml(node.url)}">{data}</node>'
    for source, target, kind, count in graph.edges(_xml):
        data = f'<data key="kind">{kind}</data><data key="count">{count}</data>'
        yield f'<edge source="{source}" target="{target}">{data}</edge>'
    yield "</graph></graphml>"


def gexf(graph: "SiteGraph") -> Iterator[str]:
    yield f'{_XML}\n<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">'
    yield '<graph defaultedgetype="directed" mode="static"><attributes class="node" mode="static">'
    for name, type in _NODE_TYPES.items():
        yield f'<attribute id="{name}" title="{name}" type="{type.replace("int", "integer")}"/>'
    yield "</attributes><nodes>"
    for node in graph.nodes():
        values = "".join(
            f'<attvalue for="{name}" value="{_xml(text)}"/>' for name, text in _facts(node)
        )
        label = _xml(node.title or node.url)
        yield f'<node id="{_xml(node.url)}" label="{label}"><attvalues>{values}</attvalues></node>'
    yield "</nodes><edges>"
    for id, (source, target, kind, count) in enumerate(graph.edges(_xml)):
        ends = f'source="{source}" target="{target}"'
        yield f'<edge id="{id}" {ends} label="{kind}" weight="{count}"/>'
    yield "</edges></graph></gexf>"


def dot(graph: "SiteGraph") -> Iterator[str]:
    yield "digraph site {\n  node [shape=box];"
    for node in graph.nodes():
        facts = [("label", node.title or node.url), *_facts(node)]
        attributes = ", ".join(f"{name}={_quoted(text)}" for name, text in facts)
        yield f"  {_quoted(node.url)} [{attributes}];"
    for source, target, kind, count in graph.edges(_quoted):
        yield f"  {source} -> {target} [kind={kind}, count={count}];"
    yield "}"


def _facts(node: "Node") -> list[tuple[str, str]]:
    return [
        (name, str(value)) for name in _NODE_TYPES if (value := getattr(node, name)) is not None
    ]


def _xml(text: str) -> str:
    return escape(text if text.isprintable() else harmless(text))


def _quoted(text: str) -> str:
    return '"{}"'.format(harmless(text[:4096]).replace("\\", "\\\\").replace('"', '\\"'))
