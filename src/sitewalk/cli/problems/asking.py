"""The course of `check` and `audit`: open the source, ask, write, and say how it went."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import sitewalk
from sitewalk import CrawlFileError, InputError, Problem
from sitewalk.cli.printing import tell
from sitewalk.cli.problems.listing import UNFINISHED
from sitewalk.cli.problems.writing import Command, write_problems
from sitewalk.cli.sources import opened
from sitewalk.files.static_host import page_names


def ask_for_problems(
    arguments: Namespace,
    command: Command,
    question: Callable[..., Iterable[Problem]],
    **implied: Any,
) -> int:
    """`question` is a method of `Site`, and `implied` are crawl options. Gives the exit status."""
    with ExitStack() as stack:
        baseline = arguments.baseline and stack.enter_context(sitewalk.open(arguments.baseline))
        _refuse_folders_without_pages(arguments.source)
        site = stack.enter_context(opened(arguments, **implied))
        problems = question(
            site,
            ignore=arguments.ignore,
            ignore_rules=arguments.ignore_rules,
            baseline=baseline or None,
            keep=arguments.keep,
            drop=arguments.drop,
        )
        listing = write_problems(arguments, site, problems, command)
        if not arguments.quiet:
            tell(listing.tally)
            for sentence in site.unchecked():
                tell(sentence)
        if not site.finished:
            raise CrawlFileError(f"{UNFINISHED} Run it again to go on.")
    return int(listing.fails)


def _refuse_folders_without_pages(sources: list[str]) -> None:
    """An empty build would pass, with only the list of its files for a page."""
    for source in sources:
        if os.path.isdir(source) and not any(page_names(Path(source))):  # noqa: PTH112 (long names)
            raise InputError(f"{source} has no HTML file. Build the site, and name its folder.")
