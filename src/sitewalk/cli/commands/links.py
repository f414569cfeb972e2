"""Count how often each URL is linked, most first.

Example:
  sitewalk links site.db --limit 20
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_output, add_source


def declare(parser: Parser) -> None:
    add_source(parser)
    parser.add_argument(
        "--histogram", metavar="PICTURE", help="also draw the counts (PNG, SVG or PDF)"
    )
    add_output(parser)


def run(arguments: Namespace) -> None:
    from sitewalk import LinkCount
    from sitewalk.cli.printing import emit
    from sitewalk.cli.sources import opened
    from sitewalk.plots.pictures import picture_format

    if arguments.histogram:
        picture_format(arguments.histogram)
    with opened(arguments) as site:
        if arguments.histogram:
            site.histogram(arguments.histogram)
        emit(arguments, LinkCount, site.links())
