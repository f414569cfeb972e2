"""What the classic commands share: a crawl that leaves no file, and plain plots and CSV."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from sitewalk.crawling.crawler import Crawler
from sitewalk.crawling.planning import make_plan
from sitewalk.files.outputs import check_outputs, open_output, write_lines
from sitewalk.files.paths import scratch_file
from sitewalk.plots.pictures import picture_format
from sitewalk.questions.starts import check_starts
from sitewalk.web.results import StoredPage

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@contextmanager
def crawler_for(url: str, **options: Any) -> Iterator[Crawler]:
    with scratch_file() as path, Crawler(make_plan([url], options), path) as crawler:
        yield crawler


def start_page(crawler: Crawler) -> StoredPage:
    """Run a crawl of depth 0, and give its one page."""
    crawler.exhaust(crawler.pages())
    reader = crawler.reader()
    check_starts(reader)
    return reader.load(reader.pages()[0])


def check_files(plot: str, *others: str | None) -> None:
    check_outputs(plot, *others)
    _plot_format(plot)


def _plot_format(path: str) -> str:
    from matplotlib.backend_bases import FigureCanvasBase

    # As in matplotlib itself, a name with no ending is a PNG.
    return picture_format(path, {"", *FigureCanvasBase.get_supported_filetypes()}) or "png"


@contextmanager
def default_axes(path: str) -> Iterator["Axes"]:
    """matplotlib's defaults and nothing else, since test scripts compare the pictures."""
    from matplotlib import style
    from matplotlib.figure import Figure

    with style.context("default"):
        figure = Figure()
        yield figure.add_subplot()
        with open_output(path) as stream:
            figure.savefig(stream, format=_plot_format(path))


def write_floats(rows: Iterable[Sequence[float]], path: str) -> None:
    write_lines(path, (",".join(repr(float(value)) for value in row) for row in rows))
