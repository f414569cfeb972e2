"""Crawl a site once, politely, into one SQLite file; then ask it anything.

The names exported here and in `sitewalk.classic` are the public API. All else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sitewalk.errors import CrawlError, CrawlFileError, InputError, SitewalkError
from sitewalk.version import __version__

if TYPE_CHECKING:
    from sitewalk.api import crawl, open, open_pages, robots
    from sitewalk.policy.robots import Decision, Robots
    from sitewalk.records import (
        Change,
        Explanation,
        ImageInfo,
        LinkCount,
        Match,
        PageRow,
        Problem,
        Progress,
        Rank,
        RobotsAnswer,
        Rows,
        SearchResult,
        TableInfo,
    )
    from sitewalk.site import Site

__all__ = [
    "Change",
    "CrawlError",
    "CrawlFileError",
    "Decision",
    "Explanation",
    "ImageInfo",
    "InputError",
    "LinkCount",
    "Match",
    "PageRow",
    "Problem",
    "Progress",
    "Rank",
    "Robots",
    "RobotsAnswer",
    "Rows",
    "SearchResult",
    "Site",
    "SitewalkError",
    "TableInfo",
    "__version__",
    "crawl",
    "open",
    "open_pages",
    "robots",
]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `--help` and worker processes load only what they need."""
    if name in __all__:
        for home in ("records", "policy.robots", "site", "api"):
            if name in vars(module := import_module(f"sitewalk.{home}")):
                return getattr(module, name)
    raise AttributeError(f"module 'sitewalk' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
