"""Find exact text in the pages and PDFs, like grep.

The pages nearest to the start come first.

Example:
  sitewalk find site.db "the ferry" --ignore-case
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_output, add_page_filter, add_source


def declare(parser: Parser) -> None:
    add_source(parser)
    add = parser.add_argument
    add("text", metavar="TEXT", help="a phrase; it matches across inline tags and line breaks")
    add("--regex", action="store_true", help="TEXT is a Python regular expression")
    add("-i", "--ignore-case", action="store_true", help="ignore letter case")
    add(
        "--source",
        dest="in_source",
        action="store_true",
        help="search the markup, not the text; it leaves out PDFs",
    )
    add(
        "--first", action="store_true", help="give one nearest match; on a URL, stop crawling there"
    )
    add_page_filter(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    from sitewalk import Match, Page
    from sitewalk.cli.printing import emit, marking_table, tell
    from sitewalk.cli.progress import page_progress
    from sitewalk.cli.sources import opened
    from sitewalk.parse.finder import Finder
    from sitewalk.urls.globs import Globs
    from sitewalk.web.results import StoredPage

    how = {
        "regex": arguments.regex,
        "ignore_case": arguments.ignore_case,
        "source": arguments.in_source,
    }
    finder, wanted = Finder.of(arguments.text, **how), Globs(arguments.page)

    def has_a_match(page: Page) -> bool:
        return wanted.admit(page.url) and bool(
            finder(StoredPage(page.url, page.body, page.charset, page.content_type))
        )

    with opened(arguments, until=has_a_match if arguments.first else None) as site:
        with page_progress(arguments.quiet) as progress:
            matches = site.find(
                arguments.text, first=arguments.first, page=arguments.page, progress=progress, **how
            )
        if emit(arguments, Match, matches, table=marking_table("text", finder.pattern)):
            return 0
    tell("Nothing was found.")
    return 1
