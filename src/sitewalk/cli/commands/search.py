"""Search the pages, best match first.

A page must have every word; double quotes make a phrase. The first search builds an index.
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_output, add_page_filter, add_source

_ONE_SCREEN = 20


def declare(parser: Parser) -> None:
    add_source(parser)
    parser.add_argument("query", metavar="QUERY", help='words, and "phrases in quotes"')
    add_page_filter(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    import re
    import sys

    from sitewalk import SearchResult
    from sitewalk.cli.printing import chosen_format, emit, marking_table, tell
    from sitewalk.cli.progress import status_line
    from sitewalk.cli.sources import opened
    from sitewalk.parse.words import checked_terms

    terms = re.compile("|".join(map(re.escape, checked_terms(arguments.query))), re.IGNORECASE)
    with opened(arguments) as site:
        with status_line(arguments.quiet) as show:
            results = site.search(
                arguments.query,
                page=arguments.page,
                progress=lambda done, total: show(lambda: f"Indexing: {done:,} of {total:,} pages"),
            )
        is_on_screen = (
            sys.stdout.isatty() and chosen_format(arguments) == "table" and not arguments.output
        )
        if is_cut := is_on_screen and arguments.limit is None:
            arguments.limit = _ONE_SCREEN
        if not emit(arguments, SearchResult, results, table=marking_table("snippet", terms)):
            tell("Nothing was found.")
            return 1
        if is_cut and next(results, None):
            tell(f"These are the first {_ONE_SCREEN}; --limit shows more.")
    return 0
