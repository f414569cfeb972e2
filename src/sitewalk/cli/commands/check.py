"""Find broken links, anchors and assets, with every place where they stand.

It exits with 1 if there are errors. On a URL or folder it implies --assets.
"""

from argparse import Namespace

from sitewalk.cli.parser import FORMATS, Parser, add_content_options, add_output, add_source


def declare(parser: Parser) -> None:
    add_source(parser)
    add = parser.add_argument
    add("--baseline", metavar="OLD_FILE", help="report only what that crawl did not have")
    add(
        "--ignore",
        action="append",
        default=[],
        metavar="GLOB",
        help="pass over these targets; repeatable",
    )
    add_content_options(parser)
    add_output(parser, (*FORMATS, "junit"))


def run(arguments: Namespace) -> int:
    from collections import Counter
    from contextlib import ExitStack

    from sitewalk import CrawlFileError, Problem, Site
    from sitewalk.cli.printing import chosen_format, emit, tell
    from sitewalk.cli.problems.grouped import write_grouped, write_junit
    from sitewalk.cli.sources import opened
    from sitewalk.text import counted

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
        severities = Counter(problem.severity for problem in problems)
        emit(
            arguments,
            Problem,
            problems,
            table=write_junit if chosen_format(arguments) == "junit" else write_grouped,
        )
        if not arguments.quiet:
            new = "new " if baseline else ""
            tally = (counted(severities[each], new + each) for each in ("error", "warning"))
            tell(f"{', '.join(tally)}.")
            for sentence in site.unchecked():
                tell(sentence)
        if not site.finished:
            raise CrawlFileError(
                "The crawl was not finished, so there may be more. Run it again to go on."
            )
    return 1 if severities["error"] else 0
