"""Pairs the links of a built page with those of its source.

Links are alike if they have the same address and wording. They are paired, in order, only where
the page has as many as the source. A surplus on the page was made by the theme or by autodoc, and
one in the source was not built; either way, we cannot tell which.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from posixpath import basename
from urllib.parse import unquote

from sitewalk.parse.entities import unescaped
from sitewalk.tracing.built_links import Address, BuiltPage
from sitewalk.tracing.markup import Target, Wording
from sitewalk.tracing.routes import Routes, route_of_path, route_of_url
from sitewalk.tracing.source_tree import SourceLink, joined

# From strict to loose. A macro or an icon can change a link's label.
_LIKENESSES: tuple[Callable[[Wording], object], ...] = (
    lambda wording: wording,
    lambda wording: wording.label,
    lambda _: None,
)
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([^\w\s])")
# MyST's prefixes for a file, and what Jekyll and Hugo put round an address.
_WRAPPING = re.compile(
    r"""^(?:project|path):|^\{\{ *site\.baseurl *\}\}|\{% *link +| *%\}"""
    r"""|^\{\{[<%] *(?:rel)?ref +"|" *[>%]\}\}"""
)


def pair(page: BuiltPage, links: list[SourceLink], file: Path, routes: Routes) -> dict[int, Target]:
    """Where the page's links were typed, by their indexes."""
    built = {number: each for number, each in enumerate(page.links) if not each.is_of_theme}
    addresses = _Addresses(page, file, routes)
    typed = {number: found for number, each in enumerate(links) if (found := addresses.of(each))}
    pairs = {}
    for likeness in _LIKENESSES:
        groups: dict[object, tuple[list[int], list[int]]] = {}
        for number, link in built.items():
            groups.setdefault((link.address, likeness(link.wording)), ([], []))[0].append(number)
        for number, (address, _) in typed.items():
            key = address, likeness(links[number].wording)
            groups.setdefault(key, ([], []))[1].append(number)
        for on_page, in_source in groups.values():
            if len(on_page) == len(in_source):
                for number, source_number in zip(on_page, in_source, strict=True):
                    del built[number]
                    pairs[number] = typed.pop(source_number)[1]
    return pairs


class _Addresses:
    """Generators rewrite an href in many ways. The page shows which of them this one took."""

    def __init__(self, page: BuiltPage, file: Path, routes: Routes) -> None:
        self._page, self._file, self._routes = page, file, routes
        links = [each for each in page.links if not each.is_of_theme]
        self._hrefs = {(each.href, each.wording.label) for each in links}
        self._labelled = {(each.address, each.wording.label) for each in links}
        self._addresses = {each.address for each in links}

    def of(self, link: SourceLink) -> tuple[Address, Target] | None:
        label = link.wording.label
        ways = [(way, target) for target in link.targets for way in self._ways(target, label)]
        found = [each for each in ways if (each[0], label) in self._labelled]
        found = found or [each for each in ways if each[0] in self._addresses]
        # Of two definitions of a name, some generators take the first, and some the last.
        return found[0] if len({target for _, target in found}) == 1 else None

    def _ways(self, target: Target, label: str) -> Iterator[Address]:
        """The likeliest comes first."""
        page, href = self._page, _plain(target)
        path = unquote(href.partition("#")[0].partition("?")[0])
        is_copied = target.is_verbatim or not path or _ELSEWHERE.match(href)
        if is_copied or (href, label) in self._hrefs:
            yield page.address(href)
            return
        routes = self._routes
        if path.startswith("/"):
            files = [joined(routes.root, path.lstrip("/"))]
        else:  # in an included file, it may be meant from there or from the page's own file
            files = [joined(each.parent, path) for each in (self._file, target.file)]
        for file in files:
            yield from (Address.of(route, href) for route in routes.of_file(file))
        yield page.address(href)
        yield Address.of(routes.base + route_of_path(path), href)
        # Sphinx gathers the pictures that it finds, and names the others from its root.
        yield Address.of(routes.base + route_of_path(f"_images/{basename(path)}"), href)
        if files[0].is_relative_to(routes.root):
            yield page.address(files[0].relative_to(routes.root).as_posix())
        # MyST makes a fragment of what it cannot find.
        yield Address(route_of_url(page.url), "", unquote(href))
        yield Address(route_of_url(page.url), "", path)


def _plain(target: Target) -> str:
    href = target.href.strip()
    if target.is_verbatim:
        return href
    if href.startswith("<"):
        href = href[1:].removesuffix(">")
    return unescaped(_ESCAPE.sub(r"\1", _WRAPPING.sub("", href)))
