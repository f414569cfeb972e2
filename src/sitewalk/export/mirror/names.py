"""A path for each URL, which is safe on Windows and macOS too, and as near its own as can be."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

from sitewalk.export.mirror.file_types import SHOWN_AS_MARKUP, extension_of
from sitewalk.export.short_names import HASH_LENGTH, LONGEST_PATH, short_name
from sitewalk.urls.parts import path_of, site_of
from sitewalk.urls.routes import document_of, route_of

ENTRY = "index.html"

_LONGEST_FOLDER = 140
_IGNORED_BY_MACOS = re.compile("[\u200c-\u200f\u206a-\u206f\ufeff]")


class WantedName(NamedTuple):
    """The file name that a URL asks for. Another URL may ask for the same."""

    url: str
    added: str  # the extension that its name lacks, or nothing
    shows_query: bool  # in its name, even if no other URL wants the name without it


def paths_for(wanted_names: Iterable[WantedName]) -> dict[str, str]:
    """By URL. The paths do not depend on the order in which the names come."""
    names = _Names()
    ranked = sorted(wanted_names, key=_rank)
    # Folders get their names first, so that no file can stand in one's way.
    folders = [names.folder_of(wanted.url) for wanted in ranked]
    return {
        wanted.url: names.file_for(wanted, folder)
        for wanted, folder in zip(ranked, folders, strict=True)
    }


def folded(path: str) -> str:
    """The same for two paths that some disk takes for one."""
    if path.isascii():
        return path.lower()
    decomposed = unicodedata.normalize("NFD", _IGNORED_BY_MACOS.sub("", path))
    return unicodedata.normalize("NFD", decomposed.upper().casefold())


def _rank(wanted: WantedName) -> tuple[bool, bool, bool, bool, str]:
    """A script asks for its sibling by the plain name, so that goes to the URL that has it."""
    is_respelled = bool(re.search(r"[%:*|]|/[./-]|\.(?:/|$)", path_of(wanted.url)))
    return (
        "?" in wanted.url,
        bool(wanted.added),
        is_respelled,
        wanted.url.startswith("http:"),
        wanted.url,
    )


class _Names:
    def __init__(self) -> None:
        self._taken = {ENTRY}
        self._folders: dict[tuple[str, str], str] = {}  # by parent and name in the URL

    def folder_of(self, url: str) -> str:
        """It ends with a slash."""
        site, *parts, _ = f"{site_of(url)}{path_of(document_of(url))}".split("/")
        folder = self._subfolder("", site)
        for number, part in enumerate(parts):
            if len(folder.encode()) + len(short_name(part).encode()) >= _LONGEST_FOLDER:
                return self._subfolder(folder, _short_hash("/".join(parts[number:])))
            folder = self._subfolder(folder, part)
        return folder

    def file_for(self, wanted: WantedName, folder: str) -> str:
        # A route lies beside its document, since its relative addresses are the same.
        document, route = document_of(wanted.url), route_of(wanted.url).lstrip("#!/")
        name = path_of(document).rpartition("/")[2]
        query = "_".join(filter(None, (document.partition("?")[2], route)))
        name = (name or "index") + wanted.added
        extension = extension_of(name)
        stem = name.removesuffix(extension)
        room = LONGEST_PATH - len(f"{folder}-{extension}".encode()) - HASH_LENGTH
        if query and (wanted.shows_query or self._is_taken(folder + short_name(stem) + extension)):
            stem = f"{stem}_{query}"
        stem = short_name(stem, room)
        if not extension and stem.lower().endswith(SHOWN_AS_MARKUP):  # as `a.html.` would
            stem += "_"
        return self._claim(folder + stem, extension, wanted.url)

    def _subfolder(self, parent: str, name: str) -> str:
        key = parent, unquote(name, errors="surrogateescape")
        if key not in self._folders:
            self._folders[key] = self._claim(parent + short_name(name), "", parent + name) + "/"
        return self._folders[key]

    def _is_taken(self, path: str) -> bool:
        return folded(path) in self._taken

    def _claim(self, stem: str, extension: str, identity: str) -> str:
        path = stem + extension
        while self._is_taken(path):
            identity = _short_hash(identity)
            path = f"{stem}-{identity}{extension}"
        self._taken.add(folded(path))
        return path


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:HASH_LENGTH]
