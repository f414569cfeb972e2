"""What `extract` must say of its rows: why cells are empty, and why rows may be missing."""

import logging
from collections import Counter
from collections.abc import Hashable, Iterable

from sitewalk.content.fields.extractor import Extractor, Record
from sitewalk.content.fields.field import Field
from sitewalk.parse.selectors import Selector
from sitewalk.questions.extract.opening import NoPage, OpenPage
from sitewalk.questions.extract.unmatched import Unmatched
from sitewalk.questions.repeats import Repeats
from sitewalk.questions.starts import redirected, why_no_page
from sitewalk.store.reader import Reader
from sitewalk.text import counted
from sitewalk.web.reasons import Reason

log = logging.getLogger("sitewalk")

_MOST_NAMED = 4
_NOT_CRAWLED = "was not crawled. Add a --follow that matches such links"


class _Losses:
    """Links that gave no page, by cause. The first of each kind is explained."""

    def __init__(self) -> None:
        self._by_cause: dict[Hashable, dict[str, str]] = {}

    def add(self, cause: Hashable, link: str, sentence: str) -> None:
        self._by_cause.setdefault(cause, {}).setdefault(link, sentence)

    def sentences(self) -> Iterable[tuple[int, str]]:
        for links in self._by_cause.values():
            first, *others = links
            named = ", ".join(others[: _MOST_NAMED - 1])
            more = f" and {len(links) - _MOST_NAMED:,} more" if len(links) > _MOST_NAMED else ""
            yield len(links), f"{links[first]}." + (f" Likewise {named}{more}." if others else "")


class Notes:
    def __init__(self, reader: Reader, extractor: Extractor) -> None:
        self._unmatched = Unmatched(reader, extractor)
        self._repeats = Repeats()
        self._each = extractor.each
        self._crawls_only_starts = reader.plan.settings.depth == 0
        self._starts = frozenset(reader.plan.starts)
        self._lost_lists = _Losses()
        self._lost_details: dict[Field, _Losses] = {}
        self._details_with_rows: dict[str, None] = {}
        self._pages_with_rows: set[str] = set()
        self._blank_rows: Counter[str] = Counter()  # by page

    def link_leads_nowhere(self, url: str, end: NoPage) -> None:
        """The crawl has spoken of its start URLs. Files and other sites are taken for no list."""
        fate = end.fate
        if not (url in self._starts or fate.status == 200 or fate.reason == Reason.OFF_SITE):
            sentence = f"{redirected(url, end.url)} {why_no_page(fate)}"
            self._lost_lists.add((fate.reason, fate.status), url, sentence)

    def detail_is_no_page(self, link: Field, url: str, end: NoPage) -> None:
        fate = end.fate
        is_beyond_starts = fate.reason == Reason.DEPTH and self._crawls_only_starts
        if not fate.id or fate.reason == Reason.NOT_FOLLOWED or is_beyond_starts:
            self.no_details(link, url, _NOT_CRAWLED)
        elif fate.reason == Reason.OFF_SITE:
            self.no_details(link, url, "leads to another site, whose pages are not crawled")
        else:
            sentence = f"{redirected(url, end.url)} {why_no_page(fate)}"
            self._losses_of(link).add((fate.reason, fate.status), url, sentence)

    def no_details(self, link: Field, url: str, cause: str) -> None:
        self._losses_of(link).add(cause, url, f"{url} {cause}")

    def read_details(self, link: Field, page: OpenPage, values: Record) -> None:
        self._unmatched.saw(link, page.id, [values])
        if self._each and self._each.elements(page.document):
            self._details_with_rows[page.url] = None

    def read_rows(self, page: int, url: str, records: list[Record]) -> list[bool]:
        """For each, whether an earlier page has it too."""
        self._unmatched.saw(None, page, records)
        repeats = [False] * len(records)
        for at, record in enumerate(records if self._each else ()):
            if all(value in (None, []) for value in record.values()):
                self._blank_rows[url] += 1
            else:
                self._pages_with_rows.add(url)
                repeats[at] = self._repeats.is_repeat(repr(record), url)
        return repeats

    def tell(self, idle_follows: Iterable[Selector], *, skips_details: bool) -> None:
        self._unmatched.tell(idle_follows)
        self._repeats.tell()
        if self._blank_rows and self._pages_with_rows:
            log.warning(
                f"{counted(self._blank_rows.total(), 'row has', 'rows have')} no value at all, as "
                f"on {next(iter(self._blank_rows))}. A narrower --each would leave those out."
            )
        for number, sentences in self._lost_lists.sentences():
            links = counted(number, "link that --follow chose", "links that --follow chose")
            log.warning(f"Rows may be missing, from {links}: {sentences}")
        for link, losses in self._lost_details.items():
            for number, sentences in losses.sentences():
                links = counted(number, "link")
                log.warning(f"Cells are empty for {links} in “{link.name}”: {sentences}")
        left_out = [url for url in self._details_with_rows if url not in self._pages_with_rows]
        if skips_details and left_out:
            log.warning(
                f"--each also matches on {counted(len(left_out), 'detail page')}, such as "
                f'{left_out[0]}. Only the lists gave rows; --page "*" takes them from every page.'
            )

    def _losses_of(self, link: Field) -> _Losses:
        return self._lost_details.setdefault(link, _Losses())
