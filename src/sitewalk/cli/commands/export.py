"""Write the crawl for other tools: as a graph, a sitemap, a folder of pages, or an archive."""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_source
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
        help="a file; for html and markdown, a folder",
    )


def run(arguments: Namespace) -> None:
    from pathlib import Path

    from sitewalk.cli.sources import opened
    from sitewalk.export.checks import check_export

    check_export(arguments.to, Path(arguments.output))
    with opened(arguments) as site:
        site.export(arguments.to, arguments.output)
