"""Find broken links, anchors and assets, with every place where they stand.

It exits with 1 if there are errors, or what --fail-on names. On a URL or folder it implies
--assets.
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_content_options, add_source
from sitewalk.cli.problems.options import add_problem_options


def declare(parser: Parser) -> None:
    add_source(parser)
    add_problem_options(parser)
    add_content_options(parser)


def run(arguments: Namespace) -> int:
    from collections import Counter
    from contextlib import ExitStack

    from sitewalk import CrawlFileError, Site
    from sitewalk.cli.printing import tell
    from sitewalk.cli.problems.listing import tally
    from sitewalk.cli.problems.writing import write_problems
    from sitewalk.cli.sources import opened

    with ExitStack() as stack:
        baseline = arguments.baseline and stack.enter_context(Site(arguments.baseline))
        site = stack.enter_context(opened(arguments, assets=True))
        problems = list(
            site.check(
                ignore=arguments.ignore,
                baseline=baseline or None,
                keep=arguments.keep,
                drop=arguments.drop,
            )
        )
        status = write_problems(arguments, site, problems)
        if not arguments.quiet:
            tell(tally(Counter(each.severity for each in problems), is_new=bool(baseline)))
            for sentence in site.unchecked():
                tell(sentence)
        if not site.finished:
            raise CrawlFileError(
                "The crawl was not finished, so there may be more. Run it again to go on."
            )
    return status
