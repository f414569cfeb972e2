"""Find text in the pages, like grep, nearest pages first."""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_output, add_page_filter, add_source


def declare(parser: Parser) -> None:
    add_source(parser)
    add = parser.add_argument
    add("text", metavar="TEXT", help="a phrase; it matches across inline tags and line breaks")
    add("--regex", action="store_true", help="TEXT is a Python regular expression")
    add("-i", "--ignore-case", action="store_true", help="ignore letter case")
    add("--source", dest="in_source", action="store_true", help="search the markup, not the text")
    add(
        "--first", action="store_true", help="give one nearest match; on a URL, stop crawling there"
    )
    add_page_filter(parser)
    add_output(parser)


def run(arguments: Namespace) -> int:
    from sitewalk.cli.printing import emit, marking_table, tell
    from sitewalk.cli.sources import opened
    from sitewalk.crawling.visits import Advice, Visit
    from sitewalk.parse.finder import Finder
    from sitewalk.records import Match
    from sitewalk.urls.globs import Globs

    how = {
        "regex": arguments.regex,
        "ignore_case": arguments.ignore_case,
        "source": arguments.in_source,
    }
    finder, wanted = Finder.of(arguments.text, **how), Globs(arguments.page)

    def stop_at_a_match(visit: Visit) -> Advice:
        return Advice(stop=wanted.admit(visit.page.url) and bool(finder(visit.page)))

    with opened(arguments, until=stop_at_a_match if arguments.first else None) as site:
        matches = site.find(arguments.text, first=arguments.first, page=arguments.page, **how)
        if emit(arguments, Match, matches, table=marking_table("text", finder.pattern)):
            return 0
    tell("Nothing was found.")
    return 1
