"""What a static host would answer for each URL of a built site."""

import os
from html import escape
from pathlib import Path
from typing import NamedTuple

import webencodings

from sitewalk.files.static_host import file_at, is_published, page_names, path_to
from sitewalk.parse.redirect_rules import Match, RedirectRules
from sitewalk.urls.parts import origin_of, path_of, target_of
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.roots import Roots


class Route(NamedTuple):
    status: int
    file: Path | None = None
    location: str | None = None  # of a redirect; with 200, of what the host would proxy
    listing: str | None = None


class BuiltSite:
    def __init__(self, root: str, folder: Path) -> None:
        self.root = root
        self.folder = folder
        self.rules = RedirectRules(_text_of(folder / "_redirects"), root)
        self._root_path = path_of(root)

    def route(self, url: str) -> Route:
        """For a URL below the root. A file wins over a rule, unless the rule is forced."""
        path, mark, query = target_of(url).partition("?")
        match = self.rules.match(path, query)
        if match and match.is_forced:
            return self._by_rule(match)
        if file := self.file_at(path):
            return Route(200, file)
        if not path.endswith("/") and (f"{path}/" == self._root_path or self.file_at(f"{path}/")):
            return Route(301, location=f"{origin_of(self.root)}{path}/{mark}{query}")
        if match:
            return self._by_rule(match)
        # A listing would hide a broken link, so only a root without an index gets one.
        return Route(200, listing=self._listing()) if path == self._root_path else Route(404)

    def file_at(self, path: str) -> Path | None:
        """`path` is from the host's root on."""
        is_inside = path.startswith(self._root_path)
        return file_at(self.folder, path[len(self._root_path) :]) if is_inside else None

    def _by_rule(self, match: Match) -> Route:
        if match.status >= 400:
            return Route(match.status)
        url = try_resolve(match.target, self.root)
        if url is None:
            return Route(404)
        if match.status != 200:
            _, mark, fragment = match.target.partition("#")
            return Route(match.status, location=url + mark + fragment)
        if Roots([self.root]).root_of(url) is None:
            return Route(200, location=url)
        file = self.file_at(path_of(url)) or self.file_at(f"{path_of(url)}/")
        return Route(200, file) if file else Route(404)

    def _listing(self) -> str:
        """It links to the root's files, and to each folder's index or else to its pages."""
        names = []
        for entry in sorted(self.folder.iterdir()):
            if not is_published(entry.name):
                continue
            if os.path.isfile(entry):  # noqa: PTH113 (no error on a file that may not be read)
                names.append(entry.name)
            elif file_at(entry, "/"):
                names.append(f"{entry.name}/")
            else:
                names += [f"{entry.name}/{name}" for name in page_names(entry)]
        links = (
            f'<li><a href="./{escape(path_to(name))}">{escape(name)}</a></li>\n' for name in names
        )
        return (
            '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>Files</title>\n'
            '<meta name="description" content="The files of a folder with no index page.">\n'
            f"<h1>Files</h1>\n<ul>\n{''.join(links)}</ul>\n</html>\n"
        )


def _text_of(file: Path) -> str:
    return str(webencodings.decode(file.read_bytes(), "utf-8")[0]) if file.is_file() else ""
