"""Crawl a site into a file.

Run it again on the same file to go on where it stopped, with the same settings. An option given
then replaces the stored one, and --no-FLAG turns a stored flag off. --no-depth,
--no-max-pages, --no-include and --no-exclude lift those limits.
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_crawl_options, crawl_options
from sitewalk.urls.parts import host_of


def declare(parser: Parser) -> None:
    parser.usage = "sitewalk crawl URL... [-o FILE] [options]"
    parser.add_argument(
        "urls", metavar="URL", nargs="*", help="where to start; or a folder of pages"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="the crawl file (default: HOST.db)")
    add_crawl_options(parser)


def run(arguments: Namespace) -> None:
    import shlex
    import time

    from sitewalk import Crawl
    from sitewalk.cli.printing import tell
    from sitewalk.cli.progress import crawl_progress
    from sitewalk.cli.summary import summary_lines

    began, file = time.monotonic(), arguments.output or _named_for_host
    crawl = None
    try:
        with (
            crawl_progress(arguments.quiet) as progress,
            Crawl(arguments.urls, file, progress=progress, **crawl_options(arguments)) as crawl,
        ):
            site = crawl.finish()
    except KeyboardInterrupt:
        if crawl:
            tell(f"Stopped. {crawl.path} has all that was fetched; run the same command to go on.")
        raise
    with site:
        if not arguments.quiet:
            name, seconds = shlex.quote(str(site.path)), time.monotonic() - began
            for line in summary_lines(site.summary(), name, crawl.requests, seconds):
                tell(line)


def _named_for_host(start: str) -> str:
    return host_of(start).strip("[]").replace(":", "_") + ".db"
