"""Opens the stored page that a link leads to, as a visitor would come to it."""

from typing import NamedTuple

from sitewalk.parse.document import Document, parse_page
from sitewalk.parse.followed_links import Chosen, LinkChooser, forwarding_target
from sitewalk.parse.references import References
from sitewalk.parse.resolver import Resolver
from sitewalk.policy.preview import preview_mapper
from sitewalk.store.queries.one_url import Fate, fate_of, landing_of
from sitewalk.store.reader import Reader
from sitewalk.web.redirects import MOST_REDIRECTS


class OpenPage(NamedTuple):
    id: int
    url: str
    document: Document
    chosen: list[Chosen]  # by each selector of --follow


class NoPage(NamedTuple):
    """Where a link ends that leads to none."""

    url: str
    fate: Fate


class Opener:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._resolver = Resolver(
            preview_mapper(reader.plan), keeps_routes=reader.plan.settings.render
        )
        self._chooser = LinkChooser(reader.plan.settings.follow)
        self.idle_selectors = list(self._chooser.selectors)  # they have chosen no link so far

    def open(self, url: str) -> OpenPage | NoPage:
        """Through redirects, and refreshes that stand for them."""
        for _ in range(MOST_REDIRECTS):
            url = landing_of(self._reader, url)
            fate = fate_of(self._reader, url)
            if not fate.is_page:
                return NoPage(url, fate)
            stored = self._reader.load(self._reader.page(fate.id))
            references = self._references(parse_page(stored), url)
            if (target := forwarding_target(stored, references)) is None:
                break
            url = target
        return OpenPage(fate.id, stored.url, references.document, self._choose(references))

    def targets(self, page: OpenPage, hrefs: list[str]) -> list[str | None]:
        """The URLs under which the crawl knows these addresses of a page."""
        return self._references(page.document, page.url).targets.of_all(hrefs)

    def _references(self, document: Document, url: str) -> References:
        return References(document, url, self._resolver)

    def _choose(self, references: References) -> list[Chosen]:
        chosen = self._chooser.choose(references)
        for selector, links in zip(self._chooser.selectors, chosen, strict=True):
            if links and selector in self.idle_selectors:
                self.idle_selectors.remove(selector)
        return chosen
