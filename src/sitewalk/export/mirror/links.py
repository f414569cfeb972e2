"""What each href becomes: a relative link to a file of the mirror, or else its real address."""

import posixpath
import re
from base64 import b64encode
from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from sitewalk.export.mirror.layout import Layout
from sitewalk.parse.resolver import Resolver
from sitewalk.plan import Plan
from sitewalk.policy.preview import preview_mapper, public_mapper
from sitewalk.store.bodies import Response
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import origin_of
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.roots import is_local_root
from sitewalk.urls.routes import document_of, has_route, route_in

SPACES = " \t\r\n\f"  # that a browser strips from round a URL
_MOST_CACHED = 20_000
_LARGEST_INLINED = 512 * 1024
_PLAIN_HREF = re.compile(r"(?:(?:[\w.~@+=-]|%(?!2[EeFf]|5[Cc])[0-9A-Fa-f]{2})++(?:/(?!$)|$))++")
_PLACEHOLDER = re.compile(r"\{[{%]|\$\{|<%|\[\[|^\{")  # a script fills it in
_ABSOLUTE = re.compile(r"https?://", re.IGNORECASE)


class Link(NamedTuple):
    href: str
    is_kept: bool = False
    is_foreign: bool = False  # it is not kept, and was on another origin all along


class MirrorLinks:
    """Of a whole mirror. It can be sent to a helper process."""

    def __init__(self, reader: Reader, layout: Layout) -> None:
        self.paths, self.fragments = layout.paths, layout.fragments
        self._reader, self._landings = reader, layout.landings
        self._plan = Plan(reader.plan.starts[:1], reader.plan.settings)
        self.has_routes = any(map(has_route, self.paths))
        self.unpublished = tuple(filter(is_local_root, reader.folders))
        self.variable_users: dict[str, set[str]] = {}  # the folders of the sheets that use each
        self.mask_variables: set[str] = set()
        self._known: dict[tuple[str, ...], dict[str, Link]] = {}

    def __getstate__(self) -> dict[str, object]:
        state = {name: value for name, value in vars(self).items() if name != "resolver"}
        return {**state, "_known": {}}

    def known_in(self, *place: str) -> dict[str, Link]:
        """A cache by href. Pages come folder by folder, so those of other places can go."""
        if place not in self._known or len(self._known[place]) > _MOST_CACHED:
            self._known = {place: {}}
        return self._known[place]

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(preview_mapper(self._plan))

    def folder_of(self, url: str) -> str:
        return self.paths[url].rpartition("/")[0]

    def published(self, url: str) -> str:
        return public_mapper(self._plan)(url)

    def response(self, url: str) -> Response | None:
        """Of the file that it leads to."""
        id = self._reader.id_of(self._landings.get(url, url)) if url in self.paths else None
        return None if id is None else self._reader.response(id)


class Linker:
    """For the hrefs of one file. It is good until the next one is made."""

    def __init__(self, links: MirrorLinks, url: str, base: str, encoding: str) -> None:
        self.links, self.url, self.base, self.encoding = links, url, base, encoding
        self.folder = links.folder_of(url)
        self._targets = links.resolver.at(base, encoding)
        base_folder = document_of(base).partition("?")[0].rpartition("/")[0]
        self._known = links.known_in(self.folder, origin_of(url), base_folder, encoding)

    def link(self, href: str) -> Link:
        if link := self._known.get(href):
            return link
        address, mark, fragment = href.partition("#")
        if has_route(href) and (link := self._to_route(href, address + mark)):
            return link
        if not address and self.base == self.url:
            return Link(href, is_kept=True)
        link = self._link(href, address, mark, fragment)
        # The resolver keeps only what means the same on every page of a folder.
        if address and address + mark in self._targets:
            self._known[href] = link
        return link

    def _to_route(self, href: str, address: str) -> Link | None:
        """The fragment stays, for the script that runs again in that route's file."""
        document = self._targets[address]
        for route in (route_in(href)[0], route_in(href, ids_are_places=True)[0]):
            path = self.links.paths.get(f"{document}{route}")
            if path and self.links.has_routes:
                relative = _relative_href(self.folder, path, "")
                return Link(relative + href.removeprefix(address[:-1]), is_kept=True)
        return None

    def _link(self, href: str, address: str, mark: str, fragment: str) -> Link:
        url = self._targets[address + mark]
        if url is None:
            return Link(href, is_foreign=True)
        if (path := self.links.paths.get(url)) is None:
            return Link(self.real(href), is_foreign=origin_of(url) != origin_of(self.url))
        relative = _relative_href(self.folder, path, address)
        return Link(relative + (self.links.fragments.get(url) or mark + fragment), is_kept=True)

    def real(self, href: str) -> str:
        """Where it leads on the live site."""
        address, mark, fragment = href.partition("#")
        url = self._targets[address + mark]
        if url is None or url.startswith(self.links.unpublished) or _PLACEHOLDER.search(href):
            return href
        published = self.links.published(url)
        if _ABSOLUTE.match(href) and try_resolve(href, encoding=self.encoding) == published:
            return href
        return published + mark + fragment

    def href_from(self, folder: str, href: str) -> str | None:
        """For a URL that a file in another folder resolves."""
        address, mark, fragment = href.partition("#")
        path = self.links.paths.get(self._targets[address + mark] or "")
        return _relative_href(folder, path, "") + mark + fragment if path else None

    def inlined(self, href: str) -> str | None:
        """A small image as a `data:` URL, for where a browser takes no file from a disk."""
        address, mark, fragment = href.partition("#")
        response = self.links.response(self._targets[address + mark] or "")
        if response is None or not (response.content_type or "").startswith("image/"):
            return None
        if (response.size or 0) > _LARGEST_INLINED or not response.body:
            return None
        encoded = b64encode(response.body).decode()
        return f"data:{response.content_type};base64,{encoded}{mark}{fragment}"


@lru_cache(maxsize=_MOST_CACHED)
def _relative_href(folder: str, path: str, written: str) -> str:
    """From a folder of the mirror to a file. What is `written` stays, if it leads there."""
    if _PLAIN_HREF.fullmatch(written) and written.isascii():
        followed = posixpath.normpath(f"{folder}/{unquote(written, errors='surrogateescape')}")
        if followed == path:
            return written
    here, there = folder.split("/"), path.split("/")
    shared = 0
    while shared < min(len(here), len(there) - 1) and here[shared] == there[shared]:
        shared += 1
    return "../" * (len(here) - shared) + as_href("/".join(there[shared:]))


def as_href(path: str) -> str:
    """Nothing is left that means something in an attribute, a `srcset` or a `url()`."""
    return quote(path, safe="/@+=")
