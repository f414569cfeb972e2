"""Write the crawl for other tools: as a graph, a sitemap, pages, text or an archive."""

from argparse import Namespace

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
        help="a file; for html, markdown and llms-txt, a folder",
    )
    add_content_options(parser)


def run(arguments: Namespace) -> None:
    from pathlib import Path

    from sitewalk.cli.progress import page_progress
    from sitewalk.cli.sources import opened
    from sitewalk.export.checks import check_export

    keep, drop = arguments.keep, arguments.drop
    check_export(arguments.to, Path(arguments.output), has_selectors=bool(keep or drop))
    with opened(arguments) as site, page_progress(arguments.quiet) as progress:
        site.export(arguments.to, arguments.output, keep=keep, drop=drop, progress=progress)
