"""Write one HTML file with an overview, a live map, and tables of problems and pages."""

from argparse import Namespace
from pathlib import Path

from sitewalk import InputError
from sitewalk.cli.parser import Parser, add_source, crawl_options


def declare(parser: Parser) -> None:
    add_source(parser, help="a crawl file, an edges JSON file, or a URL or folder to crawl now")
    parser.add_argument(
        "-o", "--output", default="report.html", metavar="FILE", help="the file (report.html)"
    )


def run(arguments: Namespace) -> None:
    from sitewalk import report_edges
    from sitewalk.cli.printing import tell
    from sitewalk.cli.sources import is_file, opened
    from sitewalk.files.outputs import check_outputs

    (source,), report = arguments.source, arguments.output
    check_outputs(report)
    if is_file(source) and _is_json(Path(source)):
        if crawl_options(arguments) or arguments.save:
            raise InputError(f"Crawl options are for a URL or folder, and {source} is a file.")
        report_edges(source, report)
    else:
        with opened(arguments) as site:
            site.report(report)
    if not arguments.quiet:
        tell(f"Wrote {report}. Open it in a browser.")


def _is_json(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(256).removeprefix(b"\xef\xbb\xbf").lstrip()
    return path.suffix.lower() == ".json" or start.startswith((b"{", b"["))
