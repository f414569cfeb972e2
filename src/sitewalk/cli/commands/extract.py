"""Take named values from each page, or from each match of a selector.

A selector is CSS, with @attr for an attribute (link=a@href), or XPath (title=//h1).
"""

import re
from argparse import Namespace

from sitewalk import InputError
from sitewalk.cli.parser import Parser, add_output, add_page_filter, add_source

_FIELD = re.compile(r"([\w -]+)=(.*)", re.DOTALL)


def declare(parser: Parser) -> None:
    parser.usage = "sitewalk extract SOURCE... NAME=SELECTOR... [options]"
    add_source(
        parser,
        several=True,
        help="a crawl file, saved .html files or URLs; then each NAME=SELECTOR",
    )
    parser.add_argument("--each", metavar="SELECTOR", help="a record for each match, not each page")
    add_page_filter(parser)
    add_output(parser)


def run(arguments: Namespace) -> None:
    from sitewalk.cli.printing import emit_rows, tell
    from sitewalk.cli.sources import opened
    from sitewalk.content.fields.extractor import Extractor

    pairs = [found.groups() for word in arguments.source if (found := _FIELD.fullmatch(word))]
    arguments.source = [word for word in arguments.source if not _FIELD.fullmatch(word)]
    fields = {name: selector for name, selector in pairs}  # noqa: C416 (the types need it)
    if len(fields) < len(pairs):
        raise InputError("Each NAME can stand only once.")
    Extractor(fields, arguments.each)
    with opened(arguments, saved_pages=True, depth=0) as site:
        if not emit_rows(arguments, site.extract(fields, each=arguments.each, page=arguments.page)):
            tell("Nothing matched.")
