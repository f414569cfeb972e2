"""Search the pages and PDFs, best match first.

A page must have every word, in any form, except for words such as "the" and "how". Double quotes
make a phrase. The first search builds an index.

Example:
  sitewalk search site.db "lighthouse lens" --limit 5
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_content_options, add_output, add_page_filter, add_source

_ONE_SCREEN = 20


def declare(parser: Parser) -> None:
    add_source(parser)
    parser.add_argument("query", metavar="QUERY", help='words, and "phrases in quotes"')
    add_content_options(parser)
    add_page_filter(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    import re
    import sys
    from functools import partial

    from sitewalk import SearchResult
    from sitewalk.cli.printing import chosen_format, emit, marking_table, tell
    from sitewalk.cli.progress import page_progress
    from sitewalk.cli.sources import opened
    from sitewalk.cli.terminal import write_hits
    from sitewalk.parse.queries import Query

    beginnings = "|".join(map(re.escape, Query.of(arguments.query).beginnings()))
    terms = re.compile(rf"(?<![a-z])(?:{beginnings})[a-z]*", re.IGNORECASE)
    with opened(arguments) as site:
        with page_progress(arguments.quiet) as progress:
            results = site.search(
                arguments.query,
                page=arguments.page,
                keep=arguments.keep,
                drop=arguments.drop,
                progress=progress,
            )
        is_on_screen = (
            sys.stdout.isatty() and chosen_format(arguments) == "table" and not arguments.output
        )
        if is_cut := is_on_screen and arguments.limit is None:
            arguments.limit = _ONE_SCREEN
        table = partial(write_hits, terms) if is_on_screen else marking_table("snippet", terms)
        if not emit(arguments, SearchResult, results, table=table):
            tell("Nothing was found.")
            return 1
        if is_cut and next(results, None):
            tell(f"These are the first {_ONE_SCREEN}; --limit shows more.")
    return 0
