"""SOURCE: a crawl file, or URLs and folders that are crawled on the spot."""

import os
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sitewalk.api import open_pages
from sitewalk.cli.parser import crawl_options
from sitewalk.cli.printing import check_output
from sitewalk.cli.progress import crawl_progress
from sitewalk.errors import InputError
from sitewalk.files.paths import scratch_file
from sitewalk.settings import flag
from sitewalk.site import Site
from sitewalk.urls.typed import looks_like_url, shown

if TYPE_CHECKING:
    from sitewalk.crawling.visits import Visitor


def is_file(source: str) -> bool:
    return "://" not in source and os.path.isfile(source)  # noqa: PTH113 (no error on long names)


@contextmanager
def opened(
    arguments: Namespace,
    *,
    until: "Visitor | None" = None,
    saved_pages: bool = False,
    **defaults: Any,
) -> Iterator[Site]:
    """The site that SOURCE names. `defaults` are crawl options that the user's own override."""
    check_output(arguments)
    sources, options = arguments.source, crawl_options(arguments)
    if any(map(is_file, sources)):
        if saved_pages and all(is_file(each) and is_saved_page(each) for each in sources):
            limit = options.pop("max_page_size", None)
            _check_alone(sources[:1], options, arguments)
            site = open_pages(sources, max_page_size=limit)
        else:
            _check_alone(sources, options, arguments)
            site = Site(sources[0])
        with site:
            yield site
        return
    for source in sources:
        if not looks_like_url(source) and not os.path.isdir(source):  # noqa: PTH112
            raise InputError(
                f"There is no file or folder {shown(source)}. A URL starts with https://."
            )

    from sitewalk.crawling.running import inputs_of, planned, run_crawl

    with ExitStack() as stack:
        path = Path(arguments.save) if arguments.save else stack.enter_context(scratch_file())
        with (
            planned(sources, {**defaults, **options, "fresh": True}) as plan,
            crawl_progress(arguments.quiet) as watcher,
        ):
            run_crawl(
                replace(plan, in_order=until is not None), path, visitor=until, watcher=watcher
            )
        stack.enter_context(inputs_of(plan, path))
        yield stack.enter_context(Site(path))


def is_saved_page(source: str) -> bool:
    return source.lower().endswith((".html", ".htm", ".xhtml"))


def _check_alone(sources: list[str], given: dict[str, Any], arguments: Namespace) -> None:
    options = [*given, *["save"] * bool(arguments.save)]
    if len(sources) > 1:
        raise InputError("Give one crawl file, or else only URLs, or only saved pages.")
    if options:
        raise InputError(
            f"{flag(options[0])} is for crawling a URL or folder, and {sources[0]} is a file."
        )
