"""The interfaces that university courses teach, as thin adapters over the one crawler."""

from sitewalk.classic.edges import crawl_page
from sitewalk.classic.image_processing import (
    darken,
    flipped,
    grayscale,
    make_borders,
    mirrored,
    sepia,
)
from sitewalk.classic.paths import next_path
from sitewalk.classic.validator import LinkValidator, parse_robots

__all__ = [
    "LinkValidator",
    "crawl_page",
    "darken",
    "flipped",
    "grayscale",
    "make_borders",
    "mirrored",
    "next_path",
    "parse_robots",
    "sepia",
]
