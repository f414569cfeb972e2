"""The options of the commands that report problems."""

import os
from argparse import ArgumentTypeError
from typing import Any

from sitewalk.cli.parser import FORMATS, Parser, add_output
from sitewalk.settings import SEVERITIES

# What a crawl needs for all the audit's rules. The user's own options override it.
FOR_AUDIT: dict[str, Any] = {"sitemaps": True, "assets": True, "unlinked": True}


def add_problem_options(parser: Parser) -> None:
    add = parser.add_argument
    add("--baseline", metavar="OLD_FILE", help="report only what that crawl did not have")
    add_ignore(parser)
    add(
        "--source-dir",
        type=_folder,
        metavar="DIR",
        help="name the Markdown or reST file and line in this folder that made each problem",
    )
    add(
        "--fail-on",
        choices=SEVERITIES,
        default="error",
        help="exit with 1 on a problem of this severity or worse; default: error",
    )
    add_output(parser, (*FORMATS, "junit", "github", "sarif", "markdown"))


def add_ignore(parser: Parser) -> None:
    parser.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="GLOB",
        help="ignore these targets, or the rule with this id; repeatable",
    )


def _folder(name: str) -> str:
    if not os.path.isdir(name):  # noqa: PTH112 (no error on long names)
        raise ArgumentTypeError(f"there is no folder {name}")
    return name
