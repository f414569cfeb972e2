"""Puts the viewer's modules and styles inside the page, so that it needs no other file."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

_HERE = files("sitewalk.report")
_STYLES = ("theme.css", "page.css", "overview.css", "map.css", "tables.css", "print.css")
_SIBLING = re.compile(r'(?<=")\./([\w-]+\.js)(?=")')
_WORKER = "layout-worker.js"


class Assets(NamedTuple):
    styles: str
    import_map: str
    policy: str  # a Content-Security-Policy under which the browser refuses every request


def assets() -> Assets:
    styles = "".join((_HERE / "styles" / name).read_text("utf-8") for name in _STYLES)
    names = sorted(each.name for each in (_HERE / "viewer").iterdir() if each.name.endswith(".js"))
    modules = {f"viewer/{name}": _page_module(name) for name in names}
    modules[f"viewer/{_WORKER}"] = _worker_module(_WORKER)
    import_map = json.dumps({"imports": modules}, indent=0)
    policy = (
        f"default-src 'none'; script-src data: {_fingerprint(import_map)}; worker-src data:; "
        f"style-src {_fingerprint(styles)}; img-src data:; base-uri 'none'; form-action 'none'"
    )
    return Assets(styles, import_map, policy)


def _page_module(name: str) -> str:
    """A `data:` URL has no siblings, so `./x.js` becomes a name in the page's import map."""
    return _data_url(_SIBLING.sub(r"viewer/\1", _source(name)))


def _worker_module(name: str) -> str:
    """A worker cannot see the import map, so its imports are spelt out in place."""
    return _data_url(_SIBLING.sub(lambda found: _worker_module(found[1]), _source(name)))


def _source(name: str) -> str:
    return (_HERE / "viewer" / name).read_text("utf-8")


def _data_url(script: str) -> str:
    return "data:text/javascript;base64," + b64encode(script.encode()).decode()


def _fingerprint(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
