"""Crawl a site into a file.

Run it again on the same file to resume where it stopped, with the same options. An option given
then replaces the stored one, and --no-OPTION takes a stored flag, limit or list away, as in
--no-assets, --no-depth or --no-exclude.

Example:
  sitewalk crawl https://example.org -o site.db
  sitewalk crawl https://example.org --max-pages 500 --exclude "/tag/*" --assets -o part.db
"""

import os
import re
from argparse import Namespace
from pathlib import Path

from sitewalk import InputError
from sitewalk.cli.parser import Parser, add_crawl_options
from sitewalk.files.archives import is_archive
from sitewalk.system.console import as_typed
from sitewalk.urls.parts import host_of
from sitewalk.urls.typed import looks_like_url, typed_url


def declare(parser: Parser) -> None:
    parser.usage = "sitewalk crawl URL... [-o FILE] [options]"
    parser.add_argument(
        "urls", metavar="URL", nargs="*", help="where to start; or a folder of pages, or WARC files"
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="the crawl file (default: HOST.db or FOLDER.db)"
    )
    add_crawl_options(parser)


def run(arguments: Namespace) -> None:
    import time

    from sitewalk import Crawl
    from sitewalk.cli.printing import tell
    from sitewalk.cli.progress import crawl_progress
    from sitewalk.cli.sources import options_for_crawl, with_since_read
    from sitewalk.cli.summary import summary_lines

    began, urls = time.monotonic(), arguments.urls
    if any(map(is_archive, urls)):
        _read_archives(arguments)
        return
    named = arguments.output or _named_for_folder(urls)
    options = options_for_crawl(arguments, named or _expected_name(urls))

    def file(start: str) -> str:
        name: str = named or _named_for_host(start)
        if options_for_crawl(arguments, name) != options:  # its name was not foreseen
            raise InputError(f"{name} holds a crawl with other options. To go on, add -o {name}.")
        return name

    crawl = None
    try:
        with (
            with_since_read(options) as given,
            crawl_progress(arguments.quiet) as progress,
            Crawl(urls, file, progress=progress, **given) as crawl,
        ):
            site = crawl.finish()
    except KeyboardInterrupt:
        if crawl:
            tell(f"Stopped. {crawl.path} has all that was fetched; run the same command to go on.")
        raise
    with site:
        if not arguments.quiet:
            name, seconds = as_typed(str(site.path)), time.monotonic() - began
            for line in summary_lines(site.summary(), name, crawl.requests, seconds):
                tell(line)


def _read_archives(arguments: Namespace) -> None:
    from sitewalk.cli.printing import tell
    from sitewalk.cli.sources import read_archives
    from sitewalk.cli.summary import archive_summary_lines

    stem = re.sub(r"(?i)(?:\.warc)?(?:\.gz)?$", "", Path(arguments.urls[0]).name, count=1)
    name = arguments.output or f"{stem.lstrip('.-') or 'archive'}.db"
    with read_archives(arguments.urls, name, arguments) as site:
        if not arguments.quiet:
            for line in archive_summary_lines(site.summary(), as_typed(name)):
                tell(line)


def _expected_name(urls: list[str]) -> str | None:
    """--urls-from has no start URL until the crawl is planned."""
    return _named_for_host(typed_url(urls[0])) if urls and looks_like_url(urls[0]) else None


def _named_for_folder(sources: list[str]) -> str | None:
    if not sources or "://" in sources[0] or not os.path.isdir(sources[0]):  # noqa: PTH112
        return None
    name = Path(os.path.abspath(sources[0])).name  # noqa: PTH100 (a link keeps its own name)
    return f"{name.lstrip('.-') or 'folder'}.db"


def _named_for_host(start: str) -> str:
    return host_of(start).strip("[]").replace(":", "_") + ".db"
