"""Gives each problem its file: the source if that is sure, and else the built file."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from sitewalk.errors import InputError
from sitewalk.files.paths import StrPath
from sitewalk.files.static_host import file_at
from sitewalk.parse.resolver import Resolver
from sitewalk.policy.preview import preview_mapper
from sitewalk.records import Finding, Location, Problem
from sitewalk.store.reader import Reader
from sitewalk.tracing.built_links import BuiltPage
from sitewalk.tracing.pairing import pair
from sitewalk.tracing.routes import find_routes
from sitewalk.tracing.source_tree import SourceTree, is_file, joined
from sitewalk.urls.parts import path_of

_NOWHERE = Location(None, None)


def locate(
    reader: Reader, problems: Iterable[Problem], source_dir: StrPath | None
) -> Iterator[Location]:
    if source_dir is not None and not Path(source_dir).is_dir():
        raise InputError(f"There is no folder {os.fspath(source_dir)}.")
    listed = list(problems)
    by_url: dict[str, list[int]] = {}  # so that each page is read once
    for number, problem in enumerate(listed):
        by_url.setdefault(_where(reader, problem), []).append(number)
    folders = {root: joined(Path.cwd(), name) for root, name in reader.folders.items()}
    tracer = None
    if source_dir is not None and listed:
        tree = SourceTree(joined(Path.cwd(), os.fspath(source_dir)), folders.values())
        tracer = _Tracer(reader, tree)
    locations = [_NOWHERE] * len(listed)
    for url, numbers in by_url.items():
        built = _built_file(url, folders)
        here = [listed[number] for number in numbers]
        traced = tracer.trace(url, here) if tracer else [None] * len(here)
        for number, problem, source in zip(numbers, here, traced, strict=True):
            locations[number] = source or Location(built, problem.line if built else None)
    return iter(locations)


def _where(reader: Reader, problem: Problem) -> str:
    """The URL of what is to be edited. A sitemap only lists a page that is at fault."""
    if problem.page is None:
        return problem.url
    is_listing = problem.line is None and not reader.is_page(problem.page)
    return problem.url if is_listing and reader.is_page(problem.url) else problem.page


def _built_file(url: str, folders: dict[str, Path]) -> str | None:
    for root, folder in folders.items():
        if url.startswith(root):
            with suppress(OSError):
                file = file_at(folder, url.removeprefix(root).partition("?")[0])
                return _shown(file) if file else None
    return None


def _shown(file: Path) -> str:
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        file = Path(os.path.relpath(file))
    return file.as_posix()


class _Tracer:
    def __init__(self, reader: Reader, tree: SourceTree) -> None:
        self._reader, self._tree = reader, tree
        self._resolver = Resolver(
            preview_mapper(reader.plan), keeps_routes=reader.plan.settings.render
        )
        self._routes = find_routes(tree, (page.url for page in reader.pages()), reader.home())

    def trace(self, url: str, problems: list[Problem]) -> list[Location | None]:
        """The sources of the problems that stand at one URL."""
        routes, id = self._routes, self._reader.id_of(url)
        if routes is None or id is None:
            return [None] * len(problems)
        file = routes.file_of(url) if self._reader.is_page(url) else None
        if file is None:
            original = self._original(url, id, routes.root, len(routes.base))
            return [Location(original, each.line, True) if original else None for each in problems]
        if all(each.url == url for each in problems):
            return [_of_whole_page(each, file) for each in problems]
        page = BuiltPage(self._reader.load(self._reader.page(id)), self._resolver)
        targets = pair(page, self._tree.links(file, routes.root), file, routes)
        finder = _LinkFinder(page)
        locations: list[Location | None] = []
        for problem in problems:
            if problem.url == url:
                locations.append(_of_whole_page(problem, file))
            elif target := targets.get(finder.next_for(problem)):
                locations.append(Location(_shown(target.file), target.line, True))
            else:
                locations.append(None)
        return locations

    def _original(self, url: str, id: int, root: Path, depth: int) -> str | None:
        """The file of which a style sheet or a page is an exact copy."""
        names = unquote(path_of(url)).split("/")[depth:]
        file = joined(root, "/".join(names if names and names[-1] else [*names, "index.html"]))
        # An escaped `../` leads out of the sources. On Windows, so does a drive or a share's name.
        is_source = file.is_relative_to(root) and is_file(file)
        response = self._reader.response(id) if is_source else None
        with suppress(OSError):
            if response and response.body == file.read_bytes():
                return _shown(file)
        return None


def _of_whole_page(problem: Problem, file: Path) -> Location | None:
    """No source file can mend what the theme writes."""
    is_on_many_pages = isinstance(problem, Finding) and problem.pages > 1
    if is_on_many_pages or problem.problem in ("missing-lang", "invalid-json-ld"):
        return None
    return Location(_shown(file), None, True)


class _LinkFinder:
    """Which of a page's links a record is about. One line may hold several that are alike."""

    def __init__(self, page: BuiltPage) -> None:
        self._page = page
        self._taken: Counter[object] = Counter()
        self._links: dict[object, list[int]] = {}
        for number, link in enumerate(page.links):
            for name in (link.url or link.href, link.address):
                for text in (link.text, None):
                    self._links.setdefault((link.line, name, text), []).append(number)

    def next_for(self, problem: Problem) -> int:
        """Its index, or -1."""
        # A missing anchor is listed under its page's main URL, whichever alias the link names.
        name = self._page.address(problem.url) if "#" in problem.url else problem.url
        for text in (problem.text or "", None):
            if numbers := self._links.get(key := (problem.line, name, text)):
                turn = self._taken[problem.problem, key]
                self._taken[problem.problem, key] += 1
                return numbers[turn % len(numbers)]
        return -1
