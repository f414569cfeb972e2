"""Which file of a built site answers for a path, as static hosts choose it."""

from pathlib import Path
from urllib.parse import unquote


def file_at(folder: Path, path: str) -> Path | None:
    """`path` is a URL's, from the site's root on and without its query."""
    name = unquote(path).lstrip("/")
    if ".." in name.split("/"):
        return None
    is_folder = not name or name.endswith("/")
    names = (f"{name}index.html", f"{name}index.htm") if is_folder else (name, f"{name}.html")
    return next((folder / each for each in names if (folder / each).is_file()), None)
