"""List every URL found, and what became of it.

Example:
  sitewalk pages site.db -o pages.xlsx
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_output, add_source

_AT_A_GLANCE = ("url", "state", "status", "depth", "title", "reason")


def declare(parser: Parser) -> None:
    add_source(parser)
    add_output(parser)


def run(arguments: Namespace) -> None:
    from sitewalk import PageRow
    from sitewalk.cli.printing import emit, narrow_table
    from sitewalk.cli.sources import opened

    with opened(arguments) as site:
        emit(arguments, PageRow, site.pages(), table=narrow_table(_AT_A_GLANCE))
