"""Tell what changed between two crawls, most important pages first.

It exits with 1 if anything did. Crawls of different hosts are compared by path.
-o _redirects writes a redirect for each lost page whose content is found elsewhere.

Example:
  sitewalk diff last-week.db site.db
"""

from argparse import Namespace
from pathlib import Path

from sitewalk import InputError
from sitewalk.cli.parser import FORMATS, Parser, add_content_options, add_output


def declare(parser: Parser) -> None:
    parser.add_argument(
        "source", action="append", metavar="OLD", help="the earlier crawl or WARC file"
    )
    parser.add_argument(
        "source", action="append", metavar="NEW", help="the later crawl or WARC file"
    )
    parser.add_argument(
        "--url", metavar="URL", help="show how this page's own content changed; a path will do"
    )
    add_content_options(parser)
    add_output(parser, (*FORMATS, "redirects"))


def run(arguments: Namespace) -> int:
    import sitewalk
    from sitewalk import Change
    from sitewalk.cli.changes import write_changes
    from sitewalk.cli.printing import check_output, destination, emit, emit_cells
    from sitewalk.cli.redirects_file import losing_no_rule, lost_pages
    from sitewalk.text import harmless
    from sitewalk.urls.typed import shown

    for name in arguments.source:
        if "://" in name:
            raise InputError(
                "diff compares two crawl files. "
                f"Make one with `sitewalk crawl {shown(name)} -o FILE`."
            )
    if arguments.url:
        # A diff has one form, whatever file it goes into; but plain text is no workbook.
        arguments.format = "xlsx" if _is_for_workbook(arguments) else "table"
    elif not arguments.format and Path(arguments.output or "").name == "_redirects":
        arguments.format = "redirects"
    check_output(arguments)
    selectors = {"keep": arguments.keep, "drop": arguments.drop}
    with sitewalk.open(arguments.source[0]) as old, sitewalk.open(arguments.source[1]) as new:
        if not arguments.url:
            changes = list(new.diff(old, **selectors))
            if arguments.format == "redirects":
                emit(arguments, Change, lost_pages(changes), table=losing_no_rule(arguments.output))
            else:
                emit(arguments, Change, changes, table=write_changes)
            return int(bool(changes))
        lines = new.text_diff(old, arguments.url, **selectors)
    if arguments.format == "xlsx":
        emit_cells(arguments, ["line"], ([line] for line in lines))
    else:
        with destination(arguments) as stream:
            stream.writelines(f"{harmless(line)}\n" for line in lines[: arguments.limit])
    return int(bool(lines))


def _is_for_workbook(arguments: Namespace) -> bool:
    if arguments.format:
        return bool(arguments.format == "xlsx")
    return Path(arguments.output or "").suffix.lower() == ".xlsx"
