"""A whole crawl, from what the user typed to a file that is ready for questions."""

import logging
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from sitewalk.crawling.crawler import Crawler
from sitewalk.crawling.planning import make_plan
from sitewalk.crawling.visits import Visit, Visitor
from sitewalk.errors import CrawlError
from sitewalk.files.inputs import Inputs
from sitewalk.files.paths import scratch_file
from sitewalk.plan import Plan
from sitewalk.policy.preview import public_folder
from sitewalk.questions.starts import check_starts
from sitewalk.records import Progress, RobotsAnswer
from sitewalk.settings import INPUT_OPTIONS, Settings
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import origin_of
from sitewalk.urls.typed import typed_url
from sitewalk.web.bodies import unpack
from sitewalk.web.results import StoredPage

log = logging.getLogger("sitewalk")


@contextmanager
def planned(sources: Sequence[str], options: Mapping[str, Any]) -> Iterator[Plan]:
    """The plan for some URLs and folders. The folders are served while it is in use."""
    site_url = Settings.of({"site_url": options.get("site_url")}).site_url
    with ExitStack() as stack:
        urls, folders = [], {}
        # A build is served where it will be published, so that its links mean what they will mean.
        prefix = public_folder(typed_url(site_url)) if site_url else ""
        for source in sources:
            if is_folder(source):
                from sitewalk.crawling.folder import serve_folder

                urls.append(stack.enter_context(serve_folder(Path(source), prefix)))
                folders[urls[-1]] = source
            else:
                urls.append(source)
        yield replace(make_plan(urls, options), folders=folders)


def inputs_of(plan: Plan, path: Path) -> Inputs:
    """The files that the crawl in `path` was made from, and any that their pages point to."""
    inputs = Inputs(getattr(plan.settings, name) for name in INPUT_OPTIONS)
    for root_url, folder in plan.folders.items():
        from sitewalk.crawling.folder import files_behind

        inputs.add(folder)
        with closing(Reader(path)) as reader:
            for file in files_behind(reader.urls(), root_url, Path(folder)):
                inputs.add(file)
    return inputs


def is_folder(source: str) -> bool:
    return "://" not in source and bool(source) and os.path.isdir(source)  # noqa: PTH112


def run_crawl(
    plan: Plan,
    path: Path,
    *,
    visitor: Visitor | None = None,
    watcher: Callable[[Progress], None] | None = None,
) -> int:
    """Crawl into `path`, and return the number of requests made."""
    with Crawler(plan, path) as crawler:
        settings = crawler.plan.settings
        if plan.access.has_credentials:
            log.warning(
                "Links that seem to act are not followed, but no rule knows every site: "
                "a read-only account is safest."
            )
        if settings.ignore_robots:
            log.warning("Ignoring robots.txt on the start sites. Do that only on your own.")
        if settings.insecure:
            log.warning("TLS certificates are not checked (--insecure).")
        try:
            pages = crawler.pages(watcher)
            for url, depth, answer in pages if visitor else ():
                assert visitor and answer.body is not None
                page = StoredPage(url, unpack(answer.body), answer.headers.charset)
                origin = origin_of(url)
                rules = crawler.single.rules([origin])[origin]
                advice = visitor(Visit(page, depth, rules.allows))
                if advice.stop:
                    crawler.stop_after(url, depth)
                if advice.links is not None:
                    crawler.follow(url, advice.links)
            crawler.exhaust(pages)
            check_starts(crawler.reader())
        finally:
            if crawler.keeps_old_crawl:
                log.warning(f"No start URL gave a page, so {path} keeps its earlier crawl.")
    return crawler.requests


def ask_robots(urls: Sequence[str], options: Mapping[str, Any]) -> list[RobotsAnswer]:
    """Whether each URL may be fetched. Only robots.txt is requested."""
    plan = make_plan(urls, options)
    with scratch_file() as path, Crawler(plan, path) as crawler:
        found = crawler.single.rules([*dict.fromkeys(map(origin_of, plan.starts))])
    if all(rules.file.failure and rules.file.status is None for rules in found.values()):
        raise CrawlError(f"{found[origin_of(plan.starts[0])].decide(plan.starts[0]).rule}.")
    return [
        RobotsAnswer(url, *found[origin_of(url)].decide(url), found[origin_of(url)].crawl_delay)
        for url in plan.starts
    ]
