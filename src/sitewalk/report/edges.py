"""Reads an `edges` file: `{"base_url": URL, "edges": [[URL, URL], ...]}`."""

import json
from pathlib import Path
from typing import NamedTuple

from sitewalk.errors import InputError


class Edges(NamedTuple):
    base_url: str
    edges: list[list[str]]


def read_edges(path: Path) -> Edges:
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        raise _refusal(path, "it is not JSON") from None
    edges = content.get("edges") if isinstance(content, dict) else None
    if not isinstance(edges, list):
        raise _refusal(path, 'it has no list called "edges"')
    for number, edge in enumerate(edges, start=1):
        if not isinstance(edge, list) or [type(end) for end in edge] != [str, str]:
            raise _refusal(path, f"edge {number} is not a pair of URLs")
    base_url = content.get("base_url")
    return Edges(base_url if isinstance(base_url, str) else "", edges)


def _refusal(path: Path, why: str) -> InputError:
    return InputError(
        f"{path} is not an edges file: {why}. `sitewalk export --to edges` writes one."
    )
