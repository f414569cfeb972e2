"""Explain why one URL was or was not crawled, and what links to it.

Example:
  sitewalk why site.db /visit/cafe.html
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_output, add_source


def declare(parser: Parser) -> None:
    add_source(parser)
    parser.add_argument("url", metavar="URL", help="a URL, or a path such as /about")
    add_output(parser)


def run(arguments: Namespace) -> None:
    from sitewalk import Explanation
    from sitewalk.cli.printing import chosen_format, emit
    from sitewalk.cli.sources import opened
    from sitewalk.cli.terminal import write_fields

    with opened(arguments) as site:
        if chosen_format(arguments) == "json":
            arguments.format = "jsonl"  # one object, not an array of one
        emit(arguments, Explanation, [site.why(arguments.url)], table=write_fields)
