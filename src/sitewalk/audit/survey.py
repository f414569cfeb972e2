"""What the rules may know of a crawl. Each part is worked out when it is first needed."""

from functools import cached_property
from typing import NamedTuple

from sitewalk.audit.markup import MarkupReader
from sitewalk.audit.scan import Scan
from sitewalk.audit.suggestions import nearest_urls
from sitewalk.audit.targets import Target, troubled_targets
from sitewalk.audit.walls import walled_urls
from sitewalk.content.selection import Selectors
from sitewalk.questions.aliases import alias_urls
from sitewalk.questions.templates import Templates
from sitewalk.store.queries import listings
from sitewalk.store.reader import Pages, Reader


class Survey:
    def __init__(self, reader: Reader, selectors: Selectors) -> None:
        self.reader = reader
        self._selectors = selectors

    @cached_property
    def pages(self) -> Pages:
        """Nearest first. A page's number is its place here."""
        return self.reader.pages(nearest_first=True)

    @cached_property
    def markup_reader(self) -> MarkupReader:
        return MarkupReader(self.reader.plan, Templates(self.reader).by_site(), self._selectors)

    @cached_property
    def aliases(self) -> dict[str, str]:
        return alias_urls(self.reader)

    @cached_property
    def walled(self) -> set[str]:
        """The URLs for which a bot wall answered."""
        return set(walled_urls(self.reader))

    @cached_property
    def troubled(self) -> list[Target]:
        return list(troubled_targets(self.reader, self.walled))

    @cached_property
    def suggestions(self) -> dict[str, str]:
        """For a URL that has nothing at it, the one that was most likely meant."""
        gone = (each.url for each in self.troubled if each.final_status in (404, 410))
        return nearest_urls(gone, listings.live_urls(self.reader))

    @cached_property
    def landings(self) -> dict[str, str]:
        """Each redirect, and where its chain ends."""
        return {url: final for _, url, final in listings.landings(self.reader)}

    @cached_property
    def fragment_landings(self) -> dict[str, str]:
        """Those that keep a link's fragment. One that names a fragment of its own replaces it."""
        return {
            url: final
            for id, url, final in listings.landings(self.reader)
            if (response := self.reader.response(id))
            and "#" not in (response.headers.get("location") or "")
        }

    def page_at(self, url: str) -> str:
        """The page that a URL leads to, through redirects and aliases."""
        final = self.landings.get(url, url)
        return self.aliases.get(final, final)


class ScannedPage(NamedTuple):
    number: int
    url: str
    is_alias: bool
    scan: Scan
