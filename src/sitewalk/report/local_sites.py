"""The folders of a crawl that have no public address, and whose URLs no browser can open."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from sitewalk.files.static_host import file_at
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import site_of

_FIRST_FORMER_PORT = 20_000


class LocalSite(NamedTuple):
    name: str  # empty if the crawl file does not say which folder it was
    folder: Path | None

    def file_url(self, path: str) -> str | None:
        """Of the file that answers for a URL's path, if that is still in the folder."""
        if self.folder is None:
            return None
        # A root without an index was crawled as a list of its files, which a browser shows too.
        file = file_at(self.folder, path) or (self.folder if path == "/" else None)
        if file is None or not os.path.exists(file):  # noqa: PTH110 (no error if it is barred)
            return None
        is_inside = Path(os.path.realpath(file)).is_relative_to(os.path.realpath(self.folder))
        return file.absolute().as_uri() if is_inside else None


def local_sites(reader: Reader) -> dict[str, LocalSite]:
    """By host and port."""
    meta, site_url = reader.meta, reader.plan.settings.site_url
    if "real_folders" not in meta:
        return {site: LocalSite("", None) for site in _former_folders(reader)}
    public_site = site_url and site_of(site_url)
    folders = {root: Path(folder) for root, folder in meta["real_folders"].items()}
    names = {root: _name(named, folders[root]) for root, named in reader.folders.items()}
    uses = Counter(names.values())
    return {
        site_of(root): LocalSite(
            name if uses[name] == 1 else folders[root].as_posix(), folders[root]
        )
        for root, name in names.items()
        if site_of(root) != public_site
    }


def _name(named: str, folder: Path) -> str:
    """As the user named it. Where it lies on their machine is of no use to a reader."""
    path = PurePath(os.path.normpath(named))
    if path.name in ("", os.pardir):
        return folder.name
    return path.name if path.is_absolute() or os.pardir in path.parts else path.as_posix()


def _former_folders(reader: Reader) -> Iterator[str]:
    """Earlier releases served a folder with Python's server on a high port, and kept only that."""
    for start in reader.plan.starts:
        host, _, port = site_of(start).partition(":")
        id = reader.id_of(start)
        if host == "127.0.0.1" and int(port or 0) >= _FIRST_FORMER_PORT and id is not None:
            response = reader.response(id)
            if response and (response.headers.get("server") or "").startswith("SimpleHTTP/"):
                yield site_of(start)
