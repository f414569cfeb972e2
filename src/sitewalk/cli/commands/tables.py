"""List the tables, or give one table's rows, as text or numbers, and plot them."""

from argparse import Namespace

from sitewalk import InputError
from sitewalk.cli.parser import Parser, add_output, add_page_filter, add_source, count
from sitewalk.settings import MAX_TABLE_CELLS


def declare(parser: Parser) -> None:
    add_source(
        parser, several=True, help="a crawl file, saved .html files, or URLs (one page each)"
    )
    add = parser.add_argument
    add("--table", metavar="INDEX|SELECTOR", help="the table to give, such as 0 or '#prices'")
    add("--numbers", action="store_true", help="read the columns that hold numbers as numbers")
    add("--locale", metavar="L", help="how to read 1,234 if the column cannot tell: en, de, ...")
    add("--stack", action="store_true", help="join that table from every page, by header")
    add("--plot", metavar="PICTURE", help="draw the numeric columns against the first")
    add(
        "--max-table-cells",
        type=count,
        default=MAX_TABLE_CELLS,
        metavar="N",
        help="refuse larger tables (5,000,000)",
    )
    add_page_filter(parser)
    add_output(parser)


def run(arguments: Namespace) -> None:
    from sitewalk import TableInfo
    from sitewalk.cli.printing import emit, emit_rows, tell
    from sitewalk.cli.sources import opened

    _check(arguments)
    common = {"page": arguments.page, "max_table_cells": arguments.max_table_cells}
    with opened(arguments, saved_pages=True, depth=0) as site:
        if arguments.table is not None:
            how = {
                name: getattr(arguments, name) for name in ("numbers", "locale", "stack", "plot")
            }
            emit_rows(arguments, site.table(arguments.table, **how, **common))
        elif not emit(arguments, TableInfo, site.tables(**common)):
            tell("There is no table. `sitewalk extract` reads other markup.")


def _check(arguments: Namespace) -> None:
    from sitewalk.parse.numbers import decimal_point_of
    from sitewalk.parse.table_choice import table_choice
    from sitewalk.plots.pictures import picture_format

    decimal_point_of(arguments.locale, strict=True)
    if arguments.plot:
        picture_format(arguments.plot)
    if arguments.table is not None:
        table_choice(arguments.table)
    elif arguments.numbers or arguments.stack or arguments.plot:
        raise InputError(
            "Say which table, as in --table 0. With no options, the tables are listed."
        )
