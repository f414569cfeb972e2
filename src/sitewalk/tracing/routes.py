"""Which source file made which page.

A route is a path without what generators disagree on: `guide/install` for `guide/install.md`,
`/guide/install/` and `/Guide/install.html`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from sitewalk.tracing.markdown_blocks import FRONT_MATTER
from sitewalk.tracing.source_tree import SourceTree
from sitewalk.urls.parts import path_of, site_of

Route = tuple[str, ...]

_ENDING = re.compile(r"\.(html?|md|mdx|markdown|rst)$")
_INDEXES = ("index", "_index")
_NUMBER = re.compile(r"^\d++[-_.]++(?=\D)")  # Docusaurus sorts by it, and leaves it out
_POST = re.compile(r"(\d{4})-(\d\d)-(\d\d)-(.+)")
_DECLARED = re.compile(r"""^(slug|permalink|url|id) *+[:=] *+["']?([^\s"']++)""", re.MULTILINE)
_MOST_TRIED = 5


def route_of_path(path: str) -> Route:
    names = [name for name in _ENDING.sub("", path.casefold().replace(" ", "-")).split("/") if name]
    return tuple(names[:-1] if names and names[-1] in _INDEXES else names)


def route_of_url(url: str) -> Route:
    """It begins with the site."""
    return site_of(url), *route_of_path(unquote(path_of(url)))


class Routes:
    """The sources under the folder `root` are the pages under the route `base`."""

    def __init__(self, tree: SourceTree, base: Route, root: Path) -> None:
        self.base, self.root = base, root
        self._routes: dict[Path, list[Route]] = {}
        self._claims: dict[Route, list[tuple[int, Path]]] = {}
        for file in tree.files:
            if file.is_relative_to(root):
                for rank, route in _claims(file.relative_to(root), tree.text(file)):
                    self._routes.setdefault(file, []).append(base + route)
                    self._claims.setdefault(base + route, []).append((rank, file))

    def __iter__(self) -> Iterator[Route]:
        return iter(self._claims)

    def file_of(self, url: str) -> Path | None:
        claims = self._claims.get(route_of_url(url), [])
        # `guide.md` and `guide/index.md` can both be built, as `guide.html` and `guide/`.
        is_folder = path_of(url).endswith(("/", "/index.html"))
        ranks = {
            file: (rank, (file.stem.casefold() in _INDEXES) != is_folder)
            for rank, file in sorted(claims, reverse=True)
        }
        best = min(ranks.values(), default=None)
        files = [file for file, rank in ranks.items() if rank == best]
        return files[0] if len(files) == 1 else None

    def of_file(self, file: Path) -> list[Route]:
        """Where a file may be published. It need not exist."""
        if file in self._routes:
            return self._routes[file]
        if not file.is_relative_to(self.root):
            return []
        return [self.base + route_of_path("/".join(file.relative_to(self.root).parts))]


def find_routes(tree: SourceTree, pages: Iterable[str], home: str) -> Routes | None:
    """A site may lie under `/docs/`, and its sources under `source/`. The most pages decide.

    If two parts of a site fit equally, as its versions or languages may, only `home` will do.
    """
    routes = set(map(route_of_url, pages))
    usual = route_of_url(home), tree.folder
    voted = [pair for pair, _ in _votes(tree, routes).most_common(_MOST_TRIED)]
    tried = [Routes(tree, *pair) for pair in dict.fromkeys([usual, *voted])]
    scores = [len(routes.intersection(each)) for each in tried]
    best = scores.index(max(scores))
    is_sure = scores[best] > 0 and (best == 0 or scores.count(scores[best]) == 1)
    return tried[best] if is_sure else None


def _votes(tree: SourceTree, pages: set[Route]) -> Counter[tuple[Route, Path]]:
    """Each page votes for what precedes the longest tail that it shares with one source."""
    roots: dict[Route, set[Route]] = {}
    for file in tree.files:
        relative = file.relative_to(tree.folder)
        for _, route in _claims(relative, tree.text(file)):
            for cut in range(len(route)):
                roots.setdefault(route[cut:], set()).add(relative.parent.parts[:cut])
    votes: Counter[tuple[Route, Path]] = Counter()
    for page in sorted(pages):
        cut = next((cut for cut in range(1, len(page)) if page[cut:] in roots), 0)
        found = roots[page[cut:]] if cut else set()
        if () in found or len(found) == 1:  # the top folder, which sorts first, or the only one
            votes[page[:cut], tree.folder.joinpath(*min(found))] += 1
    return votes


def _claims(file: Path, text: str) -> Iterator[tuple[int, Route]]:
    """The routes that a file may have, each with a rank. The lowest claim to a route wins."""
    literal = route_of_path(file.as_posix())
    unnumbered = tuple(_NUMBER.sub("", name) for name in literal)
    is_index = file.stem.casefold() in _INDEXES
    front_matter = FRONT_MATTER.match(text)
    declared = _DECLARED.findall(front_matter[2]) if front_matter else []
    for key, value in declared:
        is_whole = value.startswith("/") or key in ("permalink", "url")
        if "://" not in value:
            yield 1, (() if is_whole else unnumbered[:-1]) + route_of_path(value)
            if is_index and not is_whole:
                yield 1, unnumbered + route_of_path(value)
    yield (2 if declared else 0), literal
    if unnumbered != literal:
        yield 2, unnumbered
    if unnumbered and not is_index and unnumbered[-1] in ("readme", *unnumbered[-2:-1]):
        yield (1 if unnumbered[-1] == "readme" else 3), unnumbered[:-1]
    if "_posts" in literal and (post := _POST.fullmatch(literal[-1])):
        yield 2, literal[: literal.index("_posts")] + post.groups()
