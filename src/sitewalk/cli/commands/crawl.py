"""Crawl a site into a file.

Run it again on the same file to go on where it stopped, with the same settings. An option given
then replaces the stored one, and --no-FLAG turns a stored flag off.
"""

from argparse import Namespace

from sitewalk.cli.parser import Parser, add_crawl_options, crawl_options


def declare(parser: Parser) -> None:
    parser.usage = "sitewalk crawl URL... [-o FILE] [options]"
    parser.add_argument(
        "urls", metavar="URL", nargs="*", help="where to start; or a folder of pages"
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="the crawl file (default: HOST.db)")
    add_crawl_options(parser)


def run(arguments: Namespace) -> None:
    import shlex
    import time
    from contextlib import closing
    from pathlib import Path

    from sitewalk.cli.printing import tell
    from sitewalk.cli.progress import crawl_progress
    from sitewalk.cli.summary import summary_lines
    from sitewalk.crawling.running import planned, run_crawl
    from sitewalk.questions.summary import summary
    from sitewalk.store.reader import Reader
    from sitewalk.urls.parts import host_of

    began = time.monotonic()
    with planned(arguments.urls, crawl_options(arguments)) as plan:
        name = host_of(plan.starts[0]).strip("[]").replace(":", "_")
        path = Path(arguments.output or f"{name}.db")
        try:
            with crawl_progress(arguments.quiet) as watcher:
                requests = run_crawl(plan, path, watcher=watcher)
        except KeyboardInterrupt:
            tell(f"Stopped. {path} has all that was fetched; run the same command to go on.")
            raise
    if not arguments.quiet:
        with closing(Reader(path)) as reader:
            seconds = time.monotonic() - began
            for line in summary_lines(summary(reader), shlex.quote(str(path)), requests, seconds):
                tell(line)
