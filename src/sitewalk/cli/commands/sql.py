"""Run a read-only SQL query on a crawl file.

The views `pages`, `links` and `requests` are public.
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_output


def declare(parser: Parser) -> None:
    parser.add_argument("source", metavar="FILE", nargs=1, help="a crawl file")
    parser.add_argument(
        "query", metavar="QUERY", help="such as: SELECT url FROM pages WHERE status = 404"
    )
    add_output(parser)


def run(arguments: Namespace) -> None:
    from sitewalk import Site
    from sitewalk.cli.printing import check_output, emit_rows

    check_output(arguments)
    with Site(arguments.source[0]) as site:
        emit_rows(arguments, site.sql(arguments.query))
