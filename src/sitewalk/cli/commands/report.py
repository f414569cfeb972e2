"""Write one HTML file that says what to fix, with a map of the site.

On a URL or folder it implies --sitemaps and --assets, and on a folder --unlinked.

Example:
  sitewalk report site.db -o report.html
"""

from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from sitewalk import InputError
from sitewalk.cli.parser import Parser, add_content_options, add_source, crawl_options
from sitewalk.cli.problems.options import FOR_AUDIT, add_ignore

_ONLY_HTML = "It is HTML, whatever its name. A browser prints it, and `audit` writes workbooks."


def declare(parser: Parser) -> None:
    add_source(parser, help="a crawl, WARC or edges JSON file, or a URL or folder to crawl now")
    parser.add_argument(
        "-o", "--output", default="report.html", metavar="FILE", help="the file (report.html)"
    )
    parser.explain("--since", "show what is new, fixed and changed since that crawl")
    add_ignore(parser)
    add_content_options(parser)


def run(arguments: Namespace) -> None:
    from sitewalk import report_edges
    from sitewalk.cli.printing import tell
    from sitewalk.cli.sources import is_file
    from sitewalk.files.outputs import check_outputs

    source, report = arguments.source[0], arguments.output
    check_outputs(report)
    is_misnamed = Path(report).suffix.lower() in (".xlsx", ".csv", ".pdf")
    if is_misnamed and _is_other_than_html(Path(report)):
        raise InputError(f"A report would replace {report}. {_ONLY_HTML}")
    if len(arguments.source) == 1 and is_file(source) and _is_json(Path(source)):
        if crawl_options(arguments) or arguments.save:
            raise InputError(f"Crawl options are for a URL or folder, and {source} is a file.")
        report_edges(source, report)
    else:
        _report_crawl(arguments)
    if not arguments.quiet:
        tell(f"Wrote {report}. Open it in a browser.")
    if is_misnamed:
        tell(_ONLY_HTML)


def _is_other_than_html(path: Path) -> bool:
    return path.is_file() and not _start_of(path).lower().startswith(b"<!doctype html")


def _report_crawl(arguments: Namespace) -> None:
    import sitewalk
    from sitewalk.cli.sources import is_file, opened

    if is_file(arguments.source[0]):  # there is no crawl to speed up, so only a typed one counts
        old = vars(arguments).pop("since", None)
    else:
        configured = arguments.crawl_config.values() if arguments.crawl_config else {}
        old = vars(arguments).get("since", configured.get("since"))
    with ExitStack() as stack:
        since = stack.enter_context(sitewalk.open(old)) if old else None
        stack.enter_context(opened(arguments, **FOR_AUDIT)).report(
            arguments.output,
            since=since,
            ignore=arguments.ignore,
            ignore_rules=arguments.ignore_rules,
            thresholds=arguments.thresholds,
            keep=arguments.keep,
            drop=arguments.drop,
        )


def _is_json(path: Path) -> bool:
    return path.suffix.lower() == ".json" or _start_of(path).startswith((b"{", b"["))


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(256).removeprefix(b"\xef\xbb\xbf").lstrip()
