"""Find broken links, anchors and assets, and where they are.

It exits with 1 if there are errors, or what --fail-on names. On a URL or folder it implies
--assets, and on a folder --unlinked.

Example:
  sitewalk check site.db
  sitewalk check https://example.org --max-pages 200 -o broken.xlsx
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_content_options, add_source
from sitewalk.cli.problems.options import add_problem_options


def declare(parser: Parser) -> None:
    add_source(parser)
    add_problem_options(parser)
    add_content_options(parser)


def run(arguments: Namespace) -> int:
    from sitewalk import Problem, Site
    from sitewalk.cli.problems.asking import ask_for_problems
    from sitewalk.cli.problems.grouped import write_grouped
    from sitewalk.cli.problems.writing import Command

    command = Command("check", Problem, write_grouped, lists_every_place=True)
    return ask_for_problems(arguments, command, Site.check, assets=True, unlinked=True)
