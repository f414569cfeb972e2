"""List the tables, or give one table's rows, and plot them.

Example:
  sitewalk tables site.db
  sitewalk tables site.db --table 0 --page /weather/2025.html --plot chart.png
"""

from argparse import Namespace

from sitewalk import InputError
from sitewalk.cli.parser import Parser, add_output, add_page_filter, add_source, count
from sitewalk.cli.plot_options import add_plot_options, plot_options
from sitewalk.settings import MAX_TABLE_CELLS


def declare(parser: Parser) -> None:
    add_source(
        parser, several=True, help="a crawl file, saved .html files, or URLs (one page each)"
    )
    add = parser.add_argument
    add(
        "--table",
        metavar="INDEX|SELECTOR|WORDS",
        help='the table to give, such as 0, "#prices", or words of its caption or heading',
    )
    add("--links", action="store_true", help="add the addresses in cells as columns")
    add("--stack", action="store_true", help="join that table from every page, by header")
    add(
        "--max-table-cells",
        type=count,
        default=MAX_TABLE_CELLS,
        metavar="N",
        help="refuse larger tables (5,000,000)",
    )
    add_page_filter(parser)
    add_plot_options(parser)
    add_output(parser)


def run(arguments: Namespace) -> None:
    from sitewalk import TableInfo
    from sitewalk.cli.printing import emit, emit_rows, tell
    from sitewalk.cli.sources import opened

    how = {**plot_options(arguments), "stack": arguments.stack, "links": arguments.links}
    _check(arguments)
    common = {"page": arguments.page, "max_table_cells": arguments.max_table_cells}
    with opened(arguments, saved_pages=True, depth=0) as site:
        if arguments.table is not None:
            emit_rows(arguments, site.table(arguments.table, **how, **common))
        elif not emit(arguments, TableInfo, site.tables(**common)):
            tell("There is no table. `sitewalk extract` reads other markup.")


def _check(arguments: Namespace) -> None:
    from sitewalk.parse.table_choice import table_choice

    if arguments.table is not None:
        table_choice(arguments.table)
    elif arguments.numbers or arguments.stack or arguments.links or arguments.plot:
        raise InputError(
            "Say which table, as in --table 0. With no options, the tables are listed."
        )
