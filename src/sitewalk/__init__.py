"""Crawl a site once, politely, into one SQLite file; then ask it anything.

The names exported here and in `sitewalk.classic` are the public API. All else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sitewalk.errors import CrawlError, CrawlFileError, InputError, SitewalkError
from sitewalk.version import __version__

if TYPE_CHECKING:
    from sitewalk.api import crawl, open, open_pages, open_warc, report_edges, robots, rules, stream
    from sitewalk.live_crawl import Crawl
    from sitewalk.option_types import CrawlOptions
    from sitewalk.page import Page
    from sitewalk.policy.robots import Decision, Robots
    from sitewalk.records import (
        Change,
        Download,
        Explanation,
        Finding,
        ImageInfo,
        LinkCount,
        Location,
        Match,
        PageDetails,
        PageRow,
        PageText,
        Problem,
        Progress,
        Rank,
        RobotsAnswer,
        Rows,
        RuleInfo,
        SearchResult,
        SectionText,
        Summary,
        TableInfo,
        Trap,
    )
    from sitewalk.site import Site

__all__ = [
    "Change",
    "Crawl",
    "CrawlError",
    "CrawlFileError",
    "CrawlOptions",
    "Decision",
    "Download",
    "Explanation",
    "Finding",
    "ImageInfo",
    "InputError",
    "LinkCount",
    "Location",
    "Match",
    "Page",
    "PageDetails",
    "PageRow",
    "PageText",
    "Problem",
    "Progress",
    "Rank",
    "Robots",
    "RobotsAnswer",
    "Rows",
    "RuleInfo",
    "SearchResult",
    "SectionText",
    "Site",
    "SitewalkError",
    "Summary",
    "TableInfo",
    "Trap",
    "__version__",
    "crawl",
    "open",
    "open_pages",
    "open_warc",
    "report_edges",
    "robots",
    "rules",
    "stream",
]
_HOMES = ("records", "option_types", "policy.robots", "site", "api", "page", "live_crawl")


def __getattr__(name: str) -> Any:
    """Import on first use, so that `--help` and worker processes load only what they need."""
    if name in __all__:
        for home in _HOMES:
            if name in vars(module := import_module(f"sitewalk.{home}")):
                return getattr(module, name)
    raise AttributeError(f"module 'sitewalk' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
