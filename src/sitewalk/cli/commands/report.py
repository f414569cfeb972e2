"""Write one HTML file with an overview, a live map, and tables of problems and pages."""

from argparse import Namespace
from pathlib import Path

from sitewalk.cli.parser import Parser, add_source, crawl_options
from sitewalk.errors import InputError


def declare(parser: Parser) -> None:
    add_source(parser, help="a crawl file, an edges JSON file, or a URL or folder to crawl now")
    parser.add_argument(
        "-o", "--output", default="report.html", metavar="FILE", help="the file (report.html)"
    )


def run(arguments: Namespace) -> None:
    from sitewalk.cli.printing import tell
    from sitewalk.cli.sources import is_file, opened
    from sitewalk.files.outputs import check_outputs
    from sitewalk.report import write_edges_report
    from sitewalk.report.edges import is_json

    (source,), report = arguments.source, arguments.output
    check_outputs(report)
    if is_file(source) and is_json(Path(source)):
        if crawl_options(arguments) or arguments.save:
            raise InputError(f"Crawl options are for a URL or folder, and {source} is a file.")
        write_edges_report(source, report)
    else:
        with opened(arguments) as site:
            site.report(report)
    if not arguments.quiet:
        tell(f"Wrote {report}. Open it in a browser.")
