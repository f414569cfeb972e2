"""Run a read-only SQL query on a crawl file.

The views `pages`, `links` and `requests` are public.

Example:
  sitewalk sql site.db "SELECT url FROM pages WHERE status = 404"
"""

from argparse import Namespace

from sitewalk.cli.parser import ARCHIVE_OPTIONS, Parser, add_crawl_options, add_output


def declare(parser: Parser) -> None:
    parser.add_argument("source", metavar="FILE", nargs="+", help="a crawl file, or WARC files")
    parser.set_defaults(has_one_source=True)
    parser.add_argument(
        "query", metavar="QUERY", help="such as: SELECT url FROM pages WHERE status = 404"
    )
    parser.add_argument("--save", metavar="FILE", help="keep the crawl of a WARC")
    add_crawl_options(parser, ARCHIVE_OPTIONS, shown=False)
    add_output(parser)


def run(arguments: Namespace) -> None:
    from sitewalk import Site
    from sitewalk.cli.printing import check_output, emit_rows
    from sitewalk.cli.sources import is_file, opened

    check_output(arguments)
    first = arguments.source[0]  # `Site` says what is wrong with a URL, where `opened` would crawl
    with opened(arguments) if is_file(first) else Site(first) as site:
        emit_rows(arguments, site.sql(arguments.query))
