"""A crawl file, ready for questions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from typing import Any, Literal, Self, overload

from sitewalk.boundary import raises_only_ours, with_its_own_errors
from sitewalk.files.paths import StrPath
from sitewalk.page import Page
from sitewalk.questions.readings import Readings
from sitewalk.records import (
    Change,
    Explanation,
    Finding,
    ImageInfo,
    LinkCount,
    Location,
    Match,
    PageDetails,
    PageProgress,
    PageRow,
    PageText,
    Problem,
    Rank,
    Rows,
    SearchResult,
    SectionText,
    Summary,
    TableInfo,
)
from sitewalk.settings import DAMPING, MAX_TABLE_CELLS, check_limit, check_max_words
from sitewalk.store.reader import Reader, stored_options

OneOrMore = Sequence[str] | str


@raises_only_ours
class Site:
    """A crawl. Each question is a method; none touches the network.

    Get one from `sitewalk.open` or `sitewalk.crawl`, and close it, or use it in a `with` block.
    Where a method takes `page`, that is a glob, or several, of the pages to look at. `keep` and
    `drop` are CSS selectors that overrule the choice of a page's own content. `progress` is told
    how many pages of how many are done, if that content has to be worked out first.
    """

    # Each question is imported when it is asked, so that none waits for another's libraries.

    def __init__(self, file: StrPath, _cleanup: ExitStack | None = None) -> None:
        self._cleanup = _cleanup or ExitStack()
        self._reader = Reader(Path(file))
        self._cleanup.callback(self._reader.close)
        self._readings = self._cleanup.enter_context(closing(Readings(self._reader)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"sitewalk.open({str(self.path)!r})"

    def close(self) -> None:
        self._cleanup.close()

    @property
    def path(self) -> Path:
        """Where the crawl file is."""
        return self._reader.path

    @property
    def finished(self) -> bool:
        """False if the crawl is running, or has left URLs queued for a later run."""
        return self._reader.meta["ended"] in ("done", "stopped")

    @property
    def options(self) -> dict[str, Any]:
        """The options that the file remembers: those that differ from the defaults."""
        return stored_options(self._reader.meta)

    def summary(self) -> Summary:
        """How many pages and links there are, and what failed or was skipped."""
        from sitewalk.questions.summary import summary

        return summary(self._reader)

    def hints(self) -> list[str]:
        """Sentences on pages that lack what their scripts would bring."""
        from sitewalk.questions.hints import hints

        return hints(self._reader)

    def pages(self) -> Iterator[PageRow]:
        """Every URL met, and what became of it."""
        from sitewalk.store.queries.listings import page_rows

        return page_rows(self._reader)

    def page(self, url: str, *, keep: OneOrMore = (), drop: OneOrMore = ()) -> Page:
        """One page, by its URL or path. A redirect is followed."""
        from sitewalk.questions.one_page import one_page

        return one_page(self._readings.contents(keep, drop), url)

    def links(self) -> Iterator[LinkCount]:
        """How often each linked URL is linked, most first."""
        from sitewalk.store.queries.links import most_linked

        return most_linked(self._reader)

    def histogram(self, picture: StrPath) -> None:
        """Draw how many URLs have how many links, as PNG, SVG or PDF."""
        from sitewalk.plots.histogram import draw_histogram

        draw_histogram((link.count for link in self.links()), picture)

    def why(self, url: str) -> Explanation:
        """A URL's state, the rule that decided it, a shortest click path, and who links to it."""
        from sitewalk.questions.why import why

        return why(self._reader, url)

    def sql(self, query: str, parameters: Sequence[object] = ()) -> Rows:
        """Any read-only query. The views `pages`, `links` and `requests` are public."""
        from sitewalk.store.queries.user_sql import sql

        return sql(self._reader, query, parameters)

    def find(
        self,
        text: str,
        *,
        regex: bool = False,
        ignore_case: bool = False,
        source: bool = False,
        first: bool = False,
        page: OneOrMore = (),
        progress: PageProgress = None,
    ) -> Iterator[Match]:
        """Each match in the text of pages and PDFs, or with `source` in markup, nearest first."""
        from sitewalk.questions.find import Sought, find

        library, sought = self._readings.library(), Sought(text, regex, ignore_case, source)
        return find(library, sought, page, with_its_own_errors(progress), first=first)

    def search(
        self,
        query: str,
        *,
        page: OneOrMore = (),
        keep: OneOrMore = (),
        drop: OneOrMore = (),
        progress: PageProgress = None,
    ) -> Iterator[SearchResult]:
        """The pages and PDFs that have every word, the best first."""
        from sitewalk.questions.search import search

        contents, library = self._readings.contents(keep, drop), self._readings.library()
        return search(contents, library, query, page, with_its_own_errors(progress))

    @overload
    def text(
        self,
        *,
        sections: Literal[True],
        max_words: int | None = ...,
        skip_noindex: bool = ...,
        page: OneOrMore = ...,
        keep: OneOrMore = ...,
        drop: OneOrMore = ...,
        progress: PageProgress = ...,
    ) -> Iterator[SectionText]: ...

    @overload
    def text(
        self,
        *,
        sections: bool = ...,
        max_words: int | None = ...,
        skip_noindex: bool = ...,
        page: OneOrMore = ...,
        keep: OneOrMore = ...,
        drop: OneOrMore = ...,
        progress: PageProgress = ...,
    ) -> Iterator[PageText]: ...

    def text(
        self,
        *,
        sections: bool = False,
        max_words: int | None = None,
        skip_noindex: bool = False,
        page: OneOrMore = (),
        keep: OneOrMore = (),
        drop: OneOrMore = (),
        progress: PageProgress = None,
    ) -> Iterator[PageText]:
        """Each page's own content, and then each PDF's text.

        With `sections` or `max_words`, a record for each heading, and for each page of a PDF.
        """
        from sitewalk.questions.text import Choice, text

        check_max_words(max_words)
        contents, library = self._readings.contents(keep, drop), self._readings.library()
        choice = Choice(page, skip_noindex, sections, max_words)
        return text(contents, library, choice, with_its_own_errors(progress))

    def tables(
        self, *, page: OneOrMore = (), max_table_cells: int = MAX_TABLE_CELLS
    ) -> Iterator[TableInfo]:
        """The tables, numbered from 0 in each page."""
        from sitewalk.questions.tables.finding import list_tables

        return list_tables(self._reader, page, max_table_cells)

    def table(
        self,
        which: int | str = 0,
        *,
        numbers: bool = False,
        locale: str | None = None,
        stack: bool = False,
        links: bool = False,
        plot: StrPath | None = None,
        x: str | None = None,
        y: OneOrMore = (),
        kind: str | None = None,
        page: OneOrMore = (),
        max_table_cells: int = MAX_TABLE_CELLS,
    ) -> Rows:
        """The rows of a table, by its index, a CSS selector, or words of its caption or heading."""
        from sitewalk.parse.numbers import decimal_point_of
        from sitewalk.plots.request import plot_request
        from sitewalk.plots.table import plot_dataset
        from sitewalk.questions.tables.finding import find_tables
        from sitewalk.questions.tables.rows import table_dataset

        request, point = plot_request(plot, x, y, kind), decimal_point_of(locale, strict=True)
        found = find_tables(
            self._reader, which, page, stack=stack, links=links, most_cells=max_table_cells
        )
        dataset = table_dataset(found, stack=stack, numbers=numbers or bool(request), point=point)
        if request:
            plot_dataset(dataset, request)
        return Rows(list(dataset.columns), dataset.records)

    def extract(
        self,
        fields: Mapping[str, str],
        *,
        each: str | None = None,
        page: OneOrMore = (),
        absolute: bool = False,
        numbers: bool = False,
        locale: str | None = None,
        plot: StrPath | None = None,
        x: str | None = None,
        y: OneOrMore = (),
        kind: str | None = None,
        limit: int | None = None,
    ) -> Rows:
        """A record for each page, or each match of `each`. `fields` maps names to selectors.

        `NAME[]` gives all matches, and `NAME.FIELD` reads the page that the field `NAME` links to.
        """
        from sitewalk.content.fields.extractor import Extractor
        from sitewalk.parse.numbers import decimal_point_of
        from sitewalk.plots.request import plot_request
        from sitewalk.plots.table import plot_dataset
        from sitewalk.questions.extract import extract, extract_numbers

        check_limit(limit)
        extractor = Extractor(fields, each, absolute=absolute)
        request, point = plot_request(plot, x, y, kind), decimal_point_of(locale, strict=True)
        if not (numbers or request):
            return extract(self._reader, extractor, page, limit)
        dataset = extract_numbers(self._reader, extractor, page, limit, point)
        if request:
            plot_dataset(dataset, request)
        return Rows(extractor.columns, dataset.records)

    def images(self, *, page: OneOrMore = ()) -> Iterator[ImageInfo]:
        """Each image once. The crawl must have been made with `images=True`."""
        from sitewalk.images.gathering import images

        return images(self._reader, page)

    def save_images(
        self,
        folder: StrPath,
        *,
        prefix: str = "",
        filters: OneOrMore = (),
        page: OneOrMore = (),
        limit: int | None = None,
    ) -> list[ImageInfo]:
        """Save the images, through the filters in order. One that fails has an `error`."""
        from sitewalk.images.gathering import images

        check_limit(limit)
        return list(islice(images(self._reader, page, folder, prefix, filters), limit))

    def rank(self, damping: float = DAMPING) -> Iterator[Rank]:
        """PageRank, highest first."""
        from sitewalk.questions.rank import rank

        return rank(self._reader, damping)

    def check(
        self,
        *,
        ignore: OneOrMore = (),
        baseline: "Site | None" = None,
        keep: OneOrMore = (),
        drop: OneOrMore = (),
        ignore_rules: Mapping[str, OneOrMore] | None = None,
    ) -> Iterator[Problem]:
        """A record for each place that needs a fix; with a `baseline`, only for the new ones.

        `ignore` has globs of targets, or ids of rules. `ignore_rules` has, for a rule's id, globs
        of the targets and pages that it is to pass over.
        """
        from sitewalk.audit import Ignored, check
        from sitewalk.content.selection import Selectors
        from sitewalk.questions.starts import require_pages

        require_pages(self._reader)
        old = baseline._reader if baseline else None
        return check(self._reader, Ignored(ignore, ignore_rules), old, Selectors.of(keep, drop))

    def audit(
        self,
        *,
        ignore: OneOrMore = (),
        ignore_rules: Mapping[str, OneOrMore] | None = None,
        thresholds: Mapping[str, float] | None = None,
        baseline: "Site | None" = None,
        keep: OneOrMore = (),
        drop: OneOrMore = (),
    ) -> Iterator[Finding]:
        """As `check`, by every rule, the most pressing first. `thresholds` go by the rules' ids."""
        from sitewalk.audit import Ignored, audit
        from sitewalk.content.selection import Selectors
        from sitewalk.questions.starts import require_pages

        require_pages(self._reader)
        ignored, old = Ignored(ignore, ignore_rules), baseline._reader if baseline else None
        return audit(self._reader, ignored, thresholds or {}, old, Selectors.of(keep, drop))

    def page_details(self, *, keep: OneOrMore = (), drop: OneOrMore = ()) -> Iterator[PageDetails]:
        """The facts that `audit` judges by, for each page, nearest first."""
        from sitewalk.audit import page_details
        from sitewalk.content.selection import Selectors

        return page_details(self._reader, Selectors.of(keep, drop))

    def unchecked(self) -> list[str]:
        """What `check` cannot speak for, and the options that would let it, in sentences."""
        from sitewalk.audit import unchecked

        return unchecked(self._reader)

    def locate(
        self, problems: Iterable[Problem], source_dir: StrPath | None = None
    ) -> Iterator[Location]:
        """For each problem, its file and line in `source_dir`, or else in the crawled folder."""
        from sitewalk.tracing import locate

        return locate(self._reader, problems, source_dir)

    def diff(self, old: "Site", *, keep: OneOrMore = (), drop: OneOrMore = ()) -> Iterator[Change]:
        """What has changed since an `old` crawl, most important pages first."""
        from sitewalk.content.selection import Selectors
        from sitewalk.questions.diff import diff

        return diff(old._reader, self._reader, Selectors.of(keep, drop))

    def text_diff(
        self, old: "Site", url: str, *, keep: OneOrMore = (), drop: OneOrMore = ()
    ) -> list[str]:
        """How one page's own content has changed, as the lines of a unified diff."""
        from sitewalk.content.selection import Selectors
        from sitewalk.questions.diff import text_diff

        return text_diff(old._reader, self._reader, url, Selectors.of(keep, drop))

    def report(
        self,
        path: StrPath = "report.html",
        *,
        since: "Site | None" = None,
        ignore: OneOrMore = (),
        ignore_rules: Mapping[str, OneOrMore] | None = None,
        thresholds: Mapping[str, float] | None = None,
        keep: OneOrMore = (),
        drop: OneOrMore = (),
    ) -> None:
        """Write one offline HTML file: what `audit` says to fix, a live map, and the pages.

        With `since`, an earlier crawl, it also shows what is new, fixed and changed.
        """
        from sitewalk.audit import Ignored
        from sitewalk.content.selection import Selectors
        from sitewalk.report import Criteria, write_report

        ignored, selectors = Ignored(ignore, ignore_rules), Selectors.of(keep, drop)
        criteria = Criteria(ignored, thresholds or {}, selectors)
        write_report(self._reader, Path(path), criteria, since._reader if since else None)

    def export(
        self,
        to: str,
        path: StrPath,
        *,
        keep: OneOrMore = (),
        drop: OneOrMore = (),
        progress: PageProgress = None,
    ) -> None:
        """Write edges, graphml, gexf, dot, sitemap, html, markdown, llms-txt, warc or mirror.

        A mirror is a folder whose `index.html` opens with no server. It needs `files=True`.
        """
        from sitewalk.export.checks import check_export
        from sitewalk.export.kinds import export

        check_export(to, Path(path), has_selectors=bool(keep or drop))
        export(self._readings.contents(keep, drop), to, Path(path), with_its_own_errors(progress))
