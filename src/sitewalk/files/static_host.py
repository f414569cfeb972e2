"""Which file of a built site answers for a path, as static hosts choose it."""

import os
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from urllib.parse import quote, unquote

PAGE_ENDINGS = (".html", ".htm", ".xhtml")

_INDEXES = ("index.html", "index.htm")
_KEPT_IN_URLS = "/!$&'()*+,;=:@[]"  # a browser leaves these as they are in a link's path


def file_at(folder: Path, path: str) -> Path | None:
    """`path` is a URL's, from the site's root on and without its query."""
    name = unquote(path, errors="surrogateescape").lstrip("/")
    if _may_leave_folder(name):
        return None
    is_folder = not name or name.endswith("/")
    for ending in _INDEXES if is_folder else ("", ".html"):
        if os.path.isfile(f"{folder}/{name}{ending}"):  # noqa: PTH113 (no error on odd names)
            return folder / f"{name}{ending}"
    return None


def path_to(name: str) -> str:
    """The other way round, with no first slash. A folder's path stands for its index."""
    if f"/{name}".endswith("/index.html"):
        name = name.removesuffix("index.html")
    return quote(name, safe=_KEPT_IN_URLS, errors="surrogateescape")


def page_names(folder: Path) -> Iterator[str]:
    """Its HTML files, but for hidden ones and those of tools. No link to a folder is followed."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(filter(is_published, folders))
        way = "".join(f"{part}/" for part in Path(parent).relative_to(folder).parts)
        for name in sorted(filter(is_published, files)):
            if name.lower().endswith(PAGE_ENDINGS):
                yield way + name


def is_published(name: str) -> bool:
    return not name.startswith(".") and name != "node_modules"


def _may_leave_folder(name: str) -> bool:
    if os.name == "nt" and ("\\" in name or PureWindowsPath(name).drive):
        return True
    return ".." in name.split("/")
