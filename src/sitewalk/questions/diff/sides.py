"""Each of the two crawls, by names that its URLs have in the other too."""

import logging
from functools import cached_property

from sitewalk.content.selection import Selectors
from sitewalk.policy.preview import public_mapper
from sitewalk.questions.aliases import alias_urls, without_optional_ending
from sitewalk.questions.diff.reading import PageReader
from sitewalk.questions.paths import are_of_one_site_each
from sitewalk.questions.templates import Templates
from sitewalk.store.queries import one_url
from sitewalk.store.queries.versions import Version, Versions
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import bare_site_of, folder_of, origin_of
from sitewalk.urls.roots import Roots
from sitewalk.web.results import GONE, StoredPage

log = logging.getLogger("sitewalk")

_LARGEST_STUB = 2000  # bytes of a page that only stands in for a redirect


class Side:
    """A URL under `root` is named by the rest of it. Any other is its own name."""

    def __init__(self, reader: Reader, selectors: Selectors, root: str | None) -> None:
        self.reader, self.root = reader, root
        self.versions = Versions(reader)
        self.folders = Roots(reader.folders)
        self.public_url = public_mapper(reader.plan)
        self._selectors = selectors

    def name(self, url: str) -> str:
        is_under = self.root and url.startswith(f"{self.root}/")
        return url.removeprefix(self.root or "") if is_under else url

    def url(self, name: str) -> str:
        return f"{self.root}{name}" if name.startswith("/") else name

    def get(self, name: str) -> Version | None:
        return self.versions.get(self.url(name)) if self.name(self.url(name)) == name else None

    def load(self, version: Version) -> StoredPage:
        return self.reader.load(self.reader.page(version.id))

    @cached_property
    def pages(self) -> PageReader:
        return PageReader(Templates(self.reader).by_site(), self._selectors)

    def landing(self, version: Version) -> Version | None:
        """Where its redirects end. A static host has only a refresh to redirect with."""
        url = version.final
        if version.is_page and (version.size or 0) <= _LARGEST_STUB:
            refresh = self.versions.refresh(version)
            url = refresh and one_url.landing_of(self.reader, refresh)
        return self.versions.get(url) if url and url != version.url else None

    def original(self, page: Version) -> Version | None:
        """The page that it seems to be a copy of, by its URL and its head."""
        for url in (self._aliases.get(page.url), page.canonical, page.url.partition("?")[0]):
            other = self.versions.get(url) if url and url != page.url else None
            is_alike = other and other.is_page and other.title == page.title
            if other and is_alike and other.canonical != page.url:
                return other
        return None

    def is_home(self, url: str) -> bool:
        return without_optional_ending(self._aliases.get(url, url)) in self._homes

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return alias_urls(self.reader)

    @cached_property
    def _homes(self) -> set[str]:
        landings = self.reader.landings()
        roots = {f"{origin_of(url)}/" for url in landings.values()}
        homes = {*roots, *(one_url.landing_of(self.reader, root) for root in roots)}
        if len(landings) == 1:
            homes.update(landings.values())
        return {without_optional_ending(self._aliases.get(url, url)) for url in homes}


def hides_links(version: Version) -> bool:
    return not isinstance(version.status, int) or (
        version.status >= 400 and version.status not in GONE
    )


def sides(old_reader: Reader, new_reader: Reader, selectors: Selectors) -> tuple[Side, Side]:
    """Crawls of one site each are compared by path, and any others by whole URL."""
    readers = old_reader, new_reader
    if not are_of_one_site_each(*readers):
        return Side(old_reader, selectors, None), Side(new_reader, selectors, None)
    # Where a start URL lands is the site proper, and its other spellings only redirect there.
    old, new = (Side(each, selectors, origin_of(each.home())) for each in readers)
    folders = [folder_of(each.home()).removesuffix("/") for each in readers]
    # On one server, a page that changes folders has moved. A build has only been given an address.
    is_one_server = bare_site_of(old.url("/")) == bare_site_of(new.url("/")) and not any(
        each.folders for each in readers
    )
    if folders[0] == folders[1] or is_one_server:
        return old, new
    old_folder = Side(old_reader, selectors, old.url(f"{folders[0]}/")[:-1])
    new_folder = Side(new_reader, selectors, new.url(f"{folders[1]}/")[:-1])
    if _pages_still_answered(old_folder, new_folder) <= _pages_still_answered(old, new):
        return old, new
    log.warning(f"Paths under {old_folder.root}/ are compared with those under {new_folder.root}/.")
    return old_folder, new_folder


def _pages_still_answered(old: Side, new: Side) -> int:
    answers = (new.get(old.name(each.url)) for each in old.versions if each.is_page)
    return sum(1 for each in answers if each and (each.is_page or each.redirect))
