"""Say what to fix in links, indexing, content and page weight.

It exits with 1 if there are errors, or what --fail-on names. On a URL or folder it implies
--sitemaps and --assets, and on a folder --unlinked.

Example:
  sitewalk audit site.db
  sitewalk audit site.db -o findings.xlsx
"""

from argparse import Namespace
from functools import partial

from sitewalk import InputError
from sitewalk.cli.parser import FORMATS, Parser, add_content_options, add_source
from sitewalk.cli.problems.options import FOR_AUDIT, add_problem_options

_PAGE_COLUMNS = ("url", "title", "words", "why_not", "inlinks", "depth")
_RULE_COLUMNS = ("id", "severity", "reason", "fix")


def declare(parser: Parser) -> None:
    add_source(parser, several=True)
    parser.usage = "sitewalk audit SOURCE [options]\n       sitewalk audit --rules"
    add = parser.add_mutually_exclusive_group().add_argument
    add("--pages", action="store_true", help="give the facts of each page, and no judgement")
    add("--rules", action="store_true", help="list the rules; it needs no SOURCE")
    add_problem_options(parser)
    add_content_options(parser)


def run(arguments: Namespace) -> int:
    from sitewalk import Finding, Site
    from sitewalk.cli.problems.asking import ask_for_problems
    from sitewalk.cli.problems.by_rule import write_by_rule
    from sitewalk.cli.problems.writing import Command

    if arguments.rules:
        return _list_rules(arguments)
    if not arguments.source:
        raise InputError("Give a crawl file, a URL or a folder. See `sitewalk audit --help`.")
    if arguments.pages:
        return _list_pages(arguments)
    command = Command("audit", Finding, write_by_rule)
    question = partial(Site.audit, thresholds=arguments.thresholds)
    return ask_for_problems(arguments, command, question, **FOR_AUDIT)


def _list_rules(arguments: Namespace) -> int:
    from sitewalk import RuleInfo, rules
    from sitewalk.cli.printing import emit, narrow_table

    _need_plain_format(arguments, "--rules")
    emit(arguments, RuleInfo, rules(), table=narrow_table(_RULE_COLUMNS))
    return 0


def _list_pages(arguments: Namespace) -> int:
    from sitewalk import PageDetails
    from sitewalk.cli.printing import emit, narrow_table
    from sitewalk.cli.sources import opened

    _need_plain_format(arguments, "--pages")
    with opened(arguments, **FOR_AUDIT) as site:
        pages = site.page_details(keep=arguments.keep, drop=arguments.drop)
        emit(arguments, PageDetails, pages, table=narrow_table(_PAGE_COLUMNS))
    return 0


def _need_plain_format(arguments: Namespace, option: str) -> None:
    from sitewalk.cli.printing import check_output, chosen_format

    check_output(arguments)
    if (name := chosen_format(arguments)) not in FORMATS:
        raise InputError(f"{option} is written as {', '.join(FORMATS)}, and not as {name}.")
