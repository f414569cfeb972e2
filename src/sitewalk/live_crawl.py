"""A crawl while it runs."""

import logging
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Self, Unpack

from sitewalk.boundary import raises_only_ours, with_its_own_errors
from sitewalk.content.template.growing import GrowingTemplate
from sitewalk.content.template.sample import SAMPLE_SIZE
from sitewalk.crawling.crawler import Crawler, Fetched
from sitewalk.crawling.network import announce_overrides
from sitewalk.crawling.sources import inputs_of, plan_for
from sitewalk.errors import CrawlError, InputError
from sitewalk.files.paths import StrPath, listed, scratch_file
from sitewalk.option_types import CrawlOptions
from sitewalk.page import Page, page_of
from sitewalk.plan import Plan
from sitewalk.policy.rules import OriginRules
from sitewalk.questions.starts import check_starts, why_no_pages
from sitewalk.questions.templates import samples_by_site
from sitewalk.records import Download, Progress, RobotsAnswer
from sitewalk.site import Site
from sitewalk.urls.parts import origin_of, site_of
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.routes import with_route_of
from sitewalk.urls.typed import shown
from sitewalk.web.bodies import pack, unpack
from sitewalk.web.results import Answer, StoredPage, Want

log = logging.getLogger("sitewalk")

_MOST_PAGES_HELD = 2000
_SMALLEST_SAMPLE = 8


@raises_only_ours
class Crawl:
    """A crawl that a program watches or steers. Use it in a `with` block.

    It takes what `sitewalk.crawl` takes. `file` may also be a function, which is given the first
    start URL and names the file. Iterating runs the crawl, and yields each page of this run once
    the file has it. If the block is left early, the crawl can be resumed.

    With `ordered`, a site's pages come one at a time, nearest first, in the same order in every
    run, and the next is not requested before it is asked for. `follow_links=False` implies that,
    and leaves it to `follow` to say where the crawl goes.
    """

    def __init__(
        self,
        urls: StrPath | Iterable[str] = (),
        file: StrPath | Callable[[str], StrPath] | None = None,
        *,
        ordered: bool = False,
        follow_links: bool = True,
        progress: Callable[[Progress], None] | None = None,
        **options: Unpack[CrawlOptions],
    ) -> None:
        with ExitStack() as files, ExitStack() as run:
            plan = plan_for(listed(urls), options)
            plan = replace(plan, in_order=ordered or not follow_links, follows_links=follow_links)
            name = file(plan.starts[0]) if callable(file) else file
            path = files.enter_context(scratch_file()) if name is None else Path(name)
            self._crawler = run.enter_context(Crawler(plan, path))
            self._pages = run.enter_context(closing(self._crawl(with_its_own_errors(progress))))
            self._files, self._run = files.pop_all(), run.pop_all()
        self._is_closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Page]:
        templates = {} if self._is_closed else self._templates
        for url, depth, title, headers, packed in self._pages:
            page = StoredPage.of(url, unpack(packed), headers)
            template = templates[site_of(url)]
            template.offer(page._replace(body=packed))
            yield page_of(
                page, depth, title, headers, partial(template.read, page), is_rendered=self._renders
            )

    @property
    def starts(self) -> tuple[str, ...]:
        """The start URLs, as the crawl spells them."""
        return self._crawler.plan.starts

    @property
    def path(self) -> Path:
        return self._crawler.path

    @property
    def requests(self) -> int:
        """How many this run has made."""
        return self._crawler.requests

    def finish(self) -> Site:
        """Crawl all that is left, and close. The site takes over a file that was not named."""
        self._open().exhaust(self._pages)
        self._is_closed = True
        self._run.close()
        self._files.enter_context(inputs_of(self._crawler.plan, self.path))
        return Site(self.path, self._files.pop_all())

    def close(self) -> None:
        self._is_closed = True
        with self._files:
            self._run.close()

    def follow(self, page: Page, urls: Iterable[str]) -> None:
        """Treat these as links of the page. Every rule of the crawl still applies to them."""
        targets = [
            with_route_of(href, url) if self._renders else url
            for href in listed(urls)
            if (url := try_resolve(href, page.url))
        ]
        self._ordered("follow").follow(page.url, targets)

    def stop_after(self, page: Page) -> None:
        """End the page's site here, and other start sites once they have no page as near."""
        self._ordered("stop_after").stop_after(page.url, page.depth)

    def exclude(self, globs: str | Iterable[str]) -> None:
        """Add to the option `exclude`, for this run."""
        self._open().exclude(listed(globs))

    def robots(self, url: str) -> RobotsAnswer:
        """Whether a URL may be fetched. Its robots.txt is requested only if it is not known yet."""
        url = _absolute(url)
        rules = self._rules(url)
        return RobotsAnswer(url, *rules.decide(url), rules.crawl_delay)

    def robots_txt(self, url: str) -> bytes:
        """The robots.txt that binds a URL. It is empty if the site has none."""
        file = self._rules(_absolute(url)).file
        if file.failure:
            name = f"{origin_of(_absolute(url))}/robots.txt"
            raise CrawlError(f"{name} could not be read: {file.failure.detail}.")
        return file.body

    def fetch(self, url: str, *, image: bool = False, page: str | None = None) -> Download:
        """One file, with the crawl's manners. It is not stored.

        Only an `image` is followed off the start sites when it redirects, and may be larger.
        `page` is the URL of the page that embeds it, from which the Referer is made.
        """
        want, referrer = Want.IMAGE if image else Want.RESOURCE, page and _absolute(page)
        result = self._open().single.fetch(_absolute(url), want, referrer)
        if not isinstance(result, Answer):
            return Download(None, None, result.detail)
        return Download(result.status, None if result.body is None else unpack(result.body), None)

    @property
    def _renders(self) -> bool:
        return self._crawler.plan.settings.render

    @cached_property
    def _templates(self) -> dict[str, GrowingTemplate]:
        """By site. They begin with the file's pages. With many sites, each has a smaller sample."""
        size = max(_SMALLEST_SAMPLE, min(SAMPLE_SIZE, _MOST_PAGES_HELD // len(self.starts)))
        templates: dict[str, GrowingTemplate] = defaultdict(partial(GrowingTemplate, size))
        reader = self._crawler.reader()
        for site, sample in samples_by_site(reader, size).items():
            for page in map(reader.load, map(reader.page, sample.pages())):
                templates[site].offer(page._replace(body=pack(page.body)))
        return templates

    def _crawl(self, progress: Callable[[Progress], None] | None) -> Generator[Fetched, None, None]:
        crawler = self._crawler
        _warn_of_options(crawler.plan)
        try:
            yield from crawler.pages(progress)
            check_starts(crawler.reader())
            if crawler.keeps_old_crawl:
                raise CrawlError(why_no_pages(crawler.reader()))
        finally:
            if crawler.keeps_old_crawl:
                log.warning(f"No start URL gave a page, so {self.path} keeps its earlier crawl.")

    def _rules(self, url: str) -> OriginRules:
        origin = self._crawler.plan.roots.origin_of(url)
        return self._open().single.rules([origin])[origin]

    def _open(self) -> Crawler:
        if self._is_closed:
            raise InputError("This crawl is closed. Make a new one on its file to go on.")
        return self._crawler

    def _ordered(self, method: str) -> Crawler:
        if not self._crawler.plan.in_order:
            raise InputError(f"{method} needs a crawl that was made with ordered=True.")
        return self._open()


def _absolute(url: str) -> str:
    if resolved := try_resolve(url):
        return resolved
    raise InputError(f"{shown(url)} is not a whole http or https URL.")


def _warn_of_options(plan: Plan) -> None:
    if plan.access.has_credentials:
        log.warning(
            "Links that may change the site are skipped, but no rule knows every site: "
            "a read-only account is safest."
        )
    if plan.settings.ignore_robots:
        log.warning("Ignoring robots.txt on the start sites. Do that only on your own.")
    if plan.settings.delay == "auto" and (plan.settings.connections or 1) > 1:
        log.warning("--delay auto keeps one connection to a host, whatever --connections says.")
    if plan.settings.insecure:
        log.warning("TLS certificates are not checked (--insecure).")
    announce_overrides(plan.settings, plan.web_starts)
