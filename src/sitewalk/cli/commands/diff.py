"""Tell what changed between two crawls, most important pages first.

It exits with 1 if anything did. Crawls of different hosts are compared by path.
"""

from argparse import Namespace

from sitewalk import InputError
from sitewalk.cli.parser import Parser, add_output


def declare(parser: Parser) -> None:
    parser.add_argument("source", action="append", metavar="OLD", help="the earlier crawl file")
    parser.add_argument("source", action="append", metavar="NEW", help="the later crawl file")
    parser.add_argument(
        "--url", metavar="URL", help="show how this page's text changed; a path will do"
    )
    add_output(parser)


def run(arguments: Namespace) -> int:
    from sitewalk import Change, Site
    from sitewalk.cli.printing import check_output, destination, emit
    from sitewalk.text import harmless
    from sitewalk.urls.typed import shown

    for name in arguments.source:
        if "://" in name:
            raise InputError(
                "diff compares two crawl files. "
                f"Make one with `sitewalk crawl {shown(name)} -o FILE`."
            )
    if arguments.url:
        arguments.format = "table"  # a diff has one form, whatever file it goes into
    check_output(arguments)
    with Site(arguments.source[0]) as old, Site(arguments.source[1]) as new:
        if not arguments.url:
            return int(emit(arguments, Change, new.diff(old)))
        lines = new.text_diff(old, arguments.url)
    with destination(arguments) as stream:
        stream.writelines(f"{harmless(line)}\n" for line in lines[: arguments.limit])
    return int(bool(lines))
