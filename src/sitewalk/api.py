"""The ways to get a `Site`, and the questions that need none."""

import os
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Unpack

from sitewalk.boundary import raises_only_ours, with_its_own_errors
from sitewalk.files.archives import is_archive
from sitewalk.files.inputs import Inputs
from sitewalk.files.paths import StrPath, listed, scratch_file
from sitewalk.option_types import CrawlOptions
from sitewalk.page import Page
from sitewalk.records import PageProgress, Progress, RobotsAnswer, RuleInfo
from sitewalk.settings import Settings
from sitewalk.site import Site


@raises_only_ours
def open(file: StrPath) -> Site:
    """Open a crawl file, even one that is still being written; or a WARC file, as `open_warc`."""
    return open_warc(file) if is_archive(file) else Site(file)


@raises_only_ours
def open_warc(
    files: StrPath | Iterable[StrPath],
    file: StrPath | None = None,
    *,
    max_page_size: int | None = None,
    max_file_size: int | None = None,
    progress: PageProgress = None,
) -> Site:
    """Read a WARC file, or several, into the crawl file `file`. Nothing is requested.

    With no `file`, the crawl is kept until the site is closed. `progress` is told how many URLs
    of how many have been read.
    """
    from sitewalk.archives import import_archives

    limits = Settings.of({"max_page_size": max_page_size, "max_file_size": max_file_size})
    with ExitStack() as stack:
        path = stack.enter_context(scratch_file()) if file is None else Path(file)
        names = listed(files)
        stack.enter_context(Inputs(names))
        import_archives(names, path, limits, with_its_own_errors(progress))
        return Site(path, stack.pop_all())


@raises_only_ours
def open_pages(files: StrPath | Iterable[StrPath], *, max_page_size: int | None = None) -> Site:
    """Saved `.html` files as a site, for `tables`, `extract` and the like."""
    from sitewalk.store.saved_pages import store_saved_pages

    limit = Settings.of({"max_page_size": max_page_size}).max_page_size
    with ExitStack() as stack:
        path = stack.enter_context(scratch_file())
        names = listed(files)
        stack.enter_context(Inputs(names))
        store_saved_pages(names, path, limit)
        return Site(path, stack.pop_all())


@raises_only_ours
def crawl(
    urls: StrPath | Iterable[str] = (),
    file: StrPath | None = None,
    *,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[CrawlOptions],
) -> Site:
    """Crawl from a URL, several URLs or a folder of built pages, into `file`.

    If `file` holds a crawl of those URLs, it goes on where that stopped. With no `file`, the crawl
    is kept until the site is closed. The `options` are the command's, with underscores:
    `depth=2, max_pages=100, exclude=["/tag/*"]`. `progress` is called many times a second.
    """
    from sitewalk.live_crawl import Crawl

    with Crawl(urls, file, progress=progress, **options) as running:
        return running.finish()


@raises_only_ours
def stream(
    urls: StrPath | Iterable[str] = (),
    file: StrPath | None = None,
    *,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[CrawlOptions],
) -> Generator[Page, None, None]:
    """Crawl as `crawl` does, and yield each page once the file has it.

    Leaving the loop stops the crawl. The same call then goes on with the pages not yet yielded.
    """
    from sitewalk.live_crawl import Crawl

    with Crawl(urls, file, progress=progress, **options) as running:
        yield from running


@raises_only_ours
def robots(urls: str | Iterable[str], **options: Unpack[CrawlOptions]) -> list[RobotsAnswer]:
    """Whether each URL may be fetched. Only robots.txt is requested."""
    from sitewalk.crawling.robots_only import ask_robots

    return ask_robots(listed(urls), options)


def rules() -> list[RuleInfo]:
    """What `Site.audit` looks for."""
    from sitewalk.audit import rule_infos

    return rule_infos()


@raises_only_ours
def report_edges(edges: StrPath, path: StrPath = "report.html") -> None:
    """Write the report, with only its map, for a JSON file like that of `export("edges", …)`."""
    from sitewalk.report import write_edges_report

    write_edges_report(os.fspath(edges), path)
