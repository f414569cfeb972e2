"""SOURCE: a crawl file, WARC files, or URLs and folders that are crawled on the spot."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sitewalk import InputError, Page, Site, open_pages, open_warc
from sitewalk.cli.parser import ARCHIVE_OPTIONS, crawl_options
from sitewalk.cli.printing import check_output, tell
from sitewalk.cli.progress import archive_progress, crawl_progress
from sitewalk.files.archives import is_archive
from sitewalk.settings import flag
from sitewalk.urls.typed import looks_like_url, shown

_ADD_TO_A_CRAWL = ("files", "assets", "images", "sitemaps", "external")
_TRUE_OF_ARCHIVES = ("files", "assets", "images", "sitemaps", "fresh")  # they need not be given


def is_file(source: str) -> bool:
    return "://" not in source and os.path.isfile(source)  # noqa: PTH113 (no error on long names)


@contextmanager
def opened(
    arguments: Namespace,
    *,
    until: Callable[[Page], bool] | None = None,
    saved_pages: bool = False,
    **defaults: Any,
) -> Iterator[Site]:
    """The site that SOURCE names. `defaults` are crawl options that the user's own override.

    A crawl ends at the nearest page for which `until` is true.
    """
    sources, options, config = arguments.source, crawl_options(arguments), arguments.crawl_config
    is_crawl = not any(map(is_file, sources))
    if is_crawl and config:
        arguments.save = arguments.save or config.save()
    check_output(arguments)
    if not is_crawl:
        if any(map(is_archive, sources)):
            site = read_archives(sources, arguments.save or None, arguments)
        elif saved_pages and all(is_file(each) and is_saved_page(each) for each in sources):
            limit = options.pop("max_page_size", config and config.values().get("max_page_size"))
            _check_alone(sources[:1], options, arguments)
            site = open_pages(sources, max_page_size=limit)
        else:
            _check_alone(sources, options, arguments)
            site = Site(sources[0])
        with site:
            for hint in () if arguments.quiet else site.hints():
                tell(hint)
            yield site
        return
    for source in sources:
        if not looks_like_url(source) and not os.path.isdir(source):  # noqa: PTH112
            raise InputError(
                f"There is no file or folder {shown(source)}. A URL starts with https://."
            )

    from sitewalk import Crawl

    if options.get("follow", config and config.values().get("follow")):
        defaults.pop("depth", None)  # the selectors say how far to go
    options = {**options_for_crawl(arguments, **defaults), "fresh": True}
    with (
        with_since_read(options) as options,
        crawl_progress(arguments.quiet) as progress,
        Crawl(
            sources, arguments.save or None, ordered=bool(until), progress=progress, **options
        ) as crawl,
    ):
        if until:
            for page in filter(until, crawl):
                crawl.stop_after(page)
        site = crawl.finish()
    with site:
        yield site


def read_archives(names: list[str], file: str | None, arguments: Namespace) -> Site:
    """Into `file`, or else into a scratch file."""
    for name in names:
        if not is_archive(name):
            what = "is not one" if "://" in name or os.path.lexists(name) else "is no file"
            raise InputError(f"Only WARC files go together, and {shown(name)} {what}.")
    typed, config = crawl_options(arguments), arguments.crawl_config
    fitting = {*ARCHIVE_OPTIONS, *filter(typed.get, _TRUE_OF_ARCHIVES)}
    if unfit := [name for name in typed if name not in fitting]:
        raise InputError(
            f"{flag(unfit[0])} is for crawling a URL or folder. All that {names[0]} holds is "
            "read, and nothing is requested."
        )
    options = {**(config.values() if config else {}), **typed}
    limits = {name: options.get(name) for name in ARCHIVE_OPTIONS}
    with archive_progress(arguments.quiet) as progress:
        return open_warc(names, file, progress=progress, **limits)


@contextmanager
def with_since_read(options: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """A crawl's options, with a crawl file in place of a WARC file that --since names."""
    if options.get("since") and is_archive(options["since"]):
        with open_warc(options["since"]) as earlier:
            yield {**options, "since": earlier.path}
    else:
        yield options


def options_for_crawl(
    arguments: Namespace, resumed: str | None = None, **implied: Any
) -> dict[str, Any]:
    """The command line's options, over the configuration file's, over the `implied` ones.

    `resumed` is the file that the crawl goes into, if it would go on with a crawl in there.
    """
    typed, config = crawl_options(arguments), arguments.crawl_config
    if config is None:
        return {**implied, **typed}
    stored = None
    is_fresh = {**config.values(), **typed}.get("fresh")
    if resumed and is_file(resumed) and Path(resumed).stat().st_size and not is_fresh:
        with Site(resumed) as site:
            stored = site.options
    return dict(config.options(typed, implied, stored))


def is_saved_page(source: str) -> bool:
    return source.lower().endswith((".html", ".htm", ".xhtml"))


def _check_alone(sources: list[str], given: dict[str, Any], arguments: Namespace) -> None:
    options = [*given, *["save"] * bool(arguments.save)]
    if len(sources) > 1:
        raise InputError("Give one crawl file, or else only URLs, or only saved pages.")
    if options:
        name, option = sources[0], flag(options[0])
        hint = f" To add to its crawl, run `sitewalk crawl URL {option} -o {name}`."
        raise InputError(
            f"{option} is for crawling a URL or folder, and {name} is a file."
            + (hint if options[0] in _ADD_TO_A_CRAWL and not is_saved_page(name) else "")
        )
