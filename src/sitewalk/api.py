"""The ways to get a `Site`, and the one question that needs none."""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from sitewalk.files.inputs import Inputs
from sitewalk.files.paths import StrPath, scratch_file
from sitewalk.records import Progress, RobotsAnswer
from sitewalk.settings import Settings
from sitewalk.site import Site


def open(file: StrPath) -> Site:
    """Open a crawl file, even one that is still being written."""
    return Site(file)


def open_pages(files: StrPath | Iterable[StrPath], *, max_page_size: int | None = None) -> Site:
    """Saved `.html` files as a site, for `tables`, `extract` and the like."""
    from sitewalk.store.saved_pages import store_saved_pages

    limit = Settings.of({"max_page_size": max_page_size}).max_page_size
    with ExitStack() as stack:
        path = stack.enter_context(scratch_file())
        names = _listed(files)
        stack.enter_context(Inputs(names))
        store_saved_pages(names, path, limit)
        return Site(path, stack.pop_all())


def crawl(
    urls: StrPath | Iterable[str] = (),
    file: StrPath | None = None,
    *,
    progress: Callable[[Progress], None] | None = None,
    **options: Any,
) -> Site:
    """Crawl from a URL, several URLs or a folder of built pages, into `file`.

    If `file` holds a crawl of those URLs, it goes on where that stopped. With no `file`, the crawl
    is kept until the site is closed. The `options` are the command's, with underscores:
    `depth=2, max_pages=100, exclude=["/tag/*"]`. `progress` is called many times a second.
    """
    from sitewalk.crawling.running import inputs_of, planned, run_crawl

    with ExitStack() as stack:
        path = stack.enter_context(scratch_file()) if file is None else Path(file)
        with planned(_listed(urls), options) as plan:
            run_crawl(plan, path, watcher=progress)
        stack.enter_context(inputs_of(plan, path))
        return Site(path, stack.pop_all())


def robots(urls: str | Iterable[str], **options: Any) -> list[RobotsAnswer]:
    """Whether each URL may be fetched. Only robots.txt is requested."""
    from sitewalk.crawling.running import ask_robots

    return ask_robots(_listed(urls), options)


def _listed(urls: StrPath | Iterable[StrPath]) -> list[str]:
    return [os.fspath(each) for each in ([urls] if isinstance(urls, str | os.PathLike) else urls)]
