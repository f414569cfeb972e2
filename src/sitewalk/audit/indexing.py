"""What a search engine would make of each URL: which it may list, and which are only copies."""

import re
from collections import Counter

from sitewalk.audit.targets import Ending, Target
from sitewalk.parse.page import has_noindex_header
from sitewalk.questions.aliases import without_optional_ending
from sitewalk.store.queries import listings, one_url, totals
from sitewalk.store.reader import Reader
from sitewalk.web.reasons import Reason

_FEWEST_FOR_CATCH_ALL = 5
_LATER_PAGE = re.compile(
    r"/page[/-]?[0-9]+(?:/|\.html?)?$|[?&](?:paged?|offset|start)=[0-9]+(?:&|$)", re.IGNORECASE
)
_NAMES_POST = re.compile(r"[?&](?:p|id|page_id|title)=")  # where the query is all of an address


def is_later_page(url: str) -> bool:
    """Of a list that goes on over several."""
    return _LATER_PAGE.search(url) is not None


class Indexing:
    def __init__(self, reader: Reader, aliases: dict[str, str], troubled: list[Target]) -> None:
        self._reader = reader
        self._troubled = {each.url: each for each in troubled}
        self._homes = {aliases.get(url, url) for url in reader.landings().values()}
        self.noindex = set(listings.noindex_urls(reader))
        # A preview says so on every page, and will not once it is published.
        self.is_preview = self._homes <= self.noindex
        self.canonicals = dict(listings.canonicals(reader))  # those that name another URL
        self._catch_alls = self._named_by_most_pages()
        self._aliases = _under_canonical_names(aliases, self.canonicals)
        self.originals = self._aliases | self._copies()  # each copy, and the page that it repeats

    def is_kept_out(self, url: str) -> bool:
        return url in self.noindex and not self.is_preview

    def noindex_sign(self, url: str) -> str:
        """What on a page says so."""
        response = self._reader.response(self._reader.id_of(url) or 0)
        is_in_header = response is not None and has_noindex_header(response.headers)
        return "its X-Robots-Tag header" if is_in_header else "its robots meta element"

    def other_canonical(self, url: str) -> str | None:
        """The canonical that a page names, unless that is the page itself under another URL."""
        canonical = self.canonicals.get(url)
        is_itself = canonical is None or _is_one_address(canonical, url)
        return None if is_itself else canonical

    def why_unfit(self, url: str) -> str | None:
        """Why a sitemap, a canonical link or an hreflang link should not name this URL."""
        if target := self._troubled.get(url):
            if target.ending in (Ending.BROKEN, Ending.LOOP, Ending.INVALID):
                return target.detail
            if target.ending is Ending.FINE and target.final_url != url:
                return f"it redirects to {target.final_url}"
        if self.is_kept_out(url):
            return "it says noindex"
        if (canonical := self.other_canonical(url)) and canonical not in self._troubled:
            return f"it names {canonical} as canonical"
        if one_url.fate_of(self._reader, url).reason == Reason.ROBOTS:
            return "robots.txt closes it"
        return None

    def why_not_original(self, page: str, canonical: str) -> str | None:
        """Why a page should not name that other URL as canonical."""
        if reason := self.why_unfit(canonical):
            return reason
        is_home = canonical in self._homes
        if (is_home or canonical in self._catch_alls) and not self._is_view_of(page, canonical):
            return f"it is {'the home page' if is_home else 'another page'}, and not this one"
        return None

    def is_second_address(self, url: str) -> bool:
        """Whether it is a copy that differs from its original only in a query or an ending."""
        original = self.originals.get(url, "")
        return bool(original) and _is_one_address(url.partition("?")[0], original.partition("?")[0])

    def _named_by_most_pages(self) -> set[str]:
        least = max(_FEWEST_FOR_CATCH_ALL, totals.page_count(self._reader) / 2)
        named = Counter(self.canonicals.values()).most_common(1)
        return {url for url, count in named if count > least}

    def _copies(self) -> dict[str, str]:
        originals = {}
        for url, canonical in self.canonicals.items():
            original = self._aliases.get(canonical, canonical)
            is_page = original != url and self._reader.is_page(original)
            if is_page and self.other_canonical(url) and not self.why_not_original(url, canonical):
                originals[url] = original
        # A view, such as ?replytocom=7, is a copy even where its page's canonical is wrong.
        for url in (*self.canonicals, *self.noindex):
            bare = url.partition("?")[0]
            if url not in originals and url != bare and self._has_title_of(url, bare):
                bare = self._aliases.get(bare, bare)
                originals[url] = originals.get(bare, bare)
        return originals

    def _is_view_of(self, page: str, other: str) -> bool:
        """As `/?sort=new` and `/page/2/` are of `/`."""
        has_its_path = _is_one_address(page.partition("?")[0], other)
        return (
            (has_its_path and not _NAMES_POST.search(page))
            or is_later_page(page)
            or self._has_title_of(page, other)
        )

    def _has_title_of(self, url: str, other: str) -> bool:
        fates = [one_url.fate_of(self._reader, each) for each in (url, other)]
        titles = {one_url.title_of(self._reader, each.id) for each in fates if each.is_page}
        return all(each.is_page for each in fates) and len(titles) == 1


def _under_canonical_names(aliases: dict[str, str], canonicals: dict[str, str]) -> dict[str, str]:
    """If a page names one of its aliases as canonical, it goes by that one."""
    names = {main: alias for alias, main in aliases.items() if canonicals.get(main) == alias}
    renamed = {alias: names.get(main, main) for alias, main in aliases.items()} | names
    return {alias: main for alias, main in renamed.items() if alias != main}


def _is_one_address(url: str, other: str) -> bool:
    return without_optional_ending(url) == without_optional_ending(other)
