"""What the rules may know of a crawl. Each part is worked out when it is first needed."""

import re
from collections import Counter
from enum import IntEnum
from functools import cached_property

from sitewalk.audit.copy_index import CopyIndex
from sitewalk.audit.indexing import Indexing, is_later_page
from sitewalk.audit.markup import MarkupReader
from sitewalk.audit.scan import Scan
from sitewalk.audit.suggestions import nearest_urls
from sitewalk.audit.targets import Target, troubled_targets
from sitewalk.audit.traits import Body, Head
from sitewalk.audit.walls import walled_urls
from sitewalk.content.selection import Selectors
from sitewalk.questions.aliases import alias_urls
from sitewalk.questions.templates import Templates
from sitewalk.store.queries import listings
from sitewalk.store.reader import PageRef, Pages, Reader
from sitewalk.urls.parts import site_of
from sitewalk.web.results import GONE

_TITLES_SAMPLED = 500
_FEWEST_WITH_ENDING = 5
_LAST_PART = re.compile(r" (?:[-–—|·•»] |\()(?!.* [-–—|·•»] ).{1,50}$")


class Reach(IntEnum):
    """The pages that a rule judges. Each is a part of the one before."""

    EVERY_URL = 0
    DISTINCT = 1  # no copy, and no page that only forwards or says that it was not found
    INDEXABLE = 2


class Survey:
    def __init__(self, reader: Reader, selectors: Selectors, *, is_audit: bool = False) -> None:
        self.reader = reader
        self.texts = CopyIndex()  # the own content of the pages scanned so far
        self.unjudged: set[str] = set()  # copies, forwards and error pages, which are not judged
        self._selectors, self._is_audit = selectors, is_audit
        self._page_counts = Counter[Reach]()

    def add(self, page: "ScannedPage") -> None:
        self._page_counts[page.reach] += 1
        if self._is_audit and page.reach is Reach.EVERY_URL:
            self.unjudged.add(page.url)
        is_compared = (
            page.reach is Reach.INDEXABLE if self._is_audit else page.url not in self.aliases
        )
        if is_compared:
            self.texts.add(page.number, page.scan.fingerprint)

    def pages_within(self, reach: Reach) -> int:
        return sum(count for each, count in self._page_counts.items() if each >= reach)

    @cached_property
    def pages(self) -> Pages:
        """Nearest first. A page's number is its place here."""
        return self.reader.pages(nearest_first=True)

    @cached_property
    def markup_reader(self) -> MarkupReader:
        plan, templates = self.reader.plan, Templates(self.reader).by_site()
        return MarkupReader(plan, templates, self._selectors, is_audit=self._is_audit)

    @cached_property
    def indexing(self) -> Indexing:
        return Indexing(self.reader, self.aliases, self.troubled)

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
        gone = (each.url for each in self.troubled if each.final_status in GONE)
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

    @cached_property
    def title_ending(self) -> str:
        """The site's name, as most titles end with it, if they do."""
        titles = listings.titles(self.reader, self.pages.ids[:_TITLES_SAMPLED]).values()
        endings = Counter(
            found[0] for each in titles if (found := _LAST_PART.search((each or "")[-60:]))
        )
        least = max(_FEWEST_WITH_ENDING, len(titles) / 2)
        return next((ending for ending, count in endings.items() if count > least), "")

    def page_at(self, url: str) -> str:
        """The page that a URL leads to, through redirects and aliases."""
        final = self.landings.get(url, url)
        return self.aliases.get(final, final)

    def original_of(self, url: str) -> str:
        return self.indexing.originals.get(url, url)

    def is_on_site(self, url: str) -> bool:
        return site_of(url) in self.markup_reader.templates


class ScannedPage:
    def __init__(self, survey: Survey, number: int, ref: PageRef, scan: Scan) -> None:
        self.survey, self.number, self.scan = survey, number, scan
        self.id, self.url = ref.id, ref.url
        self.head, self.body = scan.head or Head(), scan.body or Body()
        # An alias may be the canonical address, but the links are counted for the main one.
        main_id = ref.url in survey.aliases and survey.reader.id_of(survey.aliases[ref.url])
        self.main = survey.reader.page(main_id) if main_id else ref
        self.depth = self.main.depth
        self.reach = self._reach() if scan.head else Reach.EVERY_URL

    @property
    def continues_list(self) -> bool:
        """Its first page speaks for the whole list."""
        return self.body.is_list and is_later_page(self.url)

    @property
    def has_versions(self) -> bool:
        """In other languages, or for other countries."""
        return any(each.url != self.url for each in self.head.alternates)

    @property
    def _is_error_page(self) -> bool:
        return self.body.says_not_found or self.url.endswith(("/404.html", "/404/index.html"))

    def _reach(self) -> Reach:
        indexing = self.survey.indexing
        if self.url in indexing.originals or self.scan.forwards or self._is_error_page:
            return Reach.EVERY_URL
        return Reach.DISTINCT if indexing.is_kept_out(self.url) else Reach.INDEXABLE
