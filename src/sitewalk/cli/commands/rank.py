"""Rank the pages by PageRank, highest first.

Example:
  sitewalk rank site.db --limit 10
"""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import TextIO

from sitewalk.cli.formats import Row
from sitewalk.cli.parser import Parser, add_output, add_source
from sitewalk.settings import DAMPING


def declare(parser: Parser) -> None:
    add_source(parser)
    parser.add_argument(
        "--damping",
        type=float,
        default=DAMPING,
        metavar="D",
        help=f"the chance of following a link ({DAMPING})",
    )
    add_output(parser)


def run(arguments: Namespace) -> None:
    from sitewalk import Rank
    from sitewalk.cli.printing import emit
    from sitewalk.cli.sources import opened
    from sitewalk.settings import check_damping

    check_damping(arguments.damping)
    with opened(arguments) as site:
        emit(arguments, Rank, site.rank(arguments.damping), table=_write_rounded)


def _write_rounded(columns: Sequence[str], rows: Iterable[Row], stream: TextIO) -> None:
    from sitewalk.cli.terminal import write_table

    if stream.isatty():
        rows = ([url, f"{rank:.7f}"] for url, rank in rows)
    write_table(columns, rows, stream)
