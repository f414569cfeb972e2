"""Write a mirror, a WARC archive, Markdown, a sitemap or a graph.

Example:
  sitewalk export https://example.org --to mirror -o copy
  sitewalk export site.db --to graphml -o site.graphml
"""

from argparse import Namespace
from typing import Any

from sitewalk.cli.parser import Parser, add_content_options, add_source
from sitewalk.settings import EXPORTS


def declare(parser: Parser) -> None:
    add_source(parser)
    parser.add_argument(
        "--to", required=True, choices=EXPORTS, metavar="KIND", help=", ".join(EXPORTS)
    )
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="PATH",
        help="a file; for html, markdown, llms-txt and mirror, a folder",
    )
    add_content_options(parser)


def run(arguments: Namespace) -> None:
    from pathlib import Path

    from sitewalk.cli.progress import page_progress
    from sitewalk.cli.reporting import say
    from sitewalk.cli.sources import opened
    from sitewalk.export.checks import check_export
    from sitewalk.text import harmless

    keep, drop = arguments.keep, arguments.drop
    check_export(arguments.to, Path(arguments.output), has_selectors=bool(keep or drop))
    if arguments.to == "sitemap":
        _check_has_address(arguments)
    implied: dict[str, Any] = {"files": True} if arguments.to == "mirror" else {}
    with opened(arguments, **implied) as site, page_progress(arguments.quiet) as progress:
        site.export(arguments.to, arguments.output, keep=keep, drop=drop, progress=progress)
    if arguments.to == "mirror" and not arguments.quiet:
        say(harmless(f"Open {Path(arguments.output, 'index.html')} in a browser."))


def _check_has_address(arguments: Namespace) -> None:
    """Before a folder is crawled for nothing."""
    from os.path import isdir

    from sitewalk.cli.sources import options_for_crawl
    from sitewalk.export.sitemap import check_has_address

    if any(map(isdir, arguments.source)):
        check_has_address(has_folder=True, site_url=options_for_crawl(arguments).get("site_url"))
