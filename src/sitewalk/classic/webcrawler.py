"""The `webcrawler` command."""

import sys
from collections.abc import Callable, Sequence
from functools import partial

from sitewalk import InputError
from sitewalk.cli.reporting import guarded
from sitewalk.urls.typed import typed_url

USAGE = """\
usage: webcrawler -c URL PLOT CSV [--depth N] [--links FILE]   count the links of a site
       webcrawler -p URL PLOT CSV                              plot the table CS111-Project4b
       webcrawler -i URL PREFIX FILTER                         save a page's images, filtered

FILTER is -s (sepia), -g (grayscale), -f (flip), -m (mirror), -k SHARE (darken, from 0 to 1)
or -b THICKNESS RED GREEN BLUE (border)."""

_PLAIN_FILTERS = {"-s": "sepia", "-g": "grayscale", "-f": "flip", "-m": "mirror"}


def main(argv: Sequence[str] | None = None) -> None:
    """Returns on success, so that a script which runs it goes on, and exits with 1 otherwise."""
    words = sys.argv[1:] if argv is None else list(argv)
    if words in (["-h"], ["--help"]):
        print(USAGE)
        return
    try:
        job = _job(words)
    except ValueError as mistake:
        print(
            f"invalid arguments{f': {mistake}' if isinstance(mistake, InputError) else ''}\n{USAGE}"
        )
        sys.exit(1)
    if status := guarded("webcrawler", job, failure=1):
        sys.exit(status)


def _job(words: list[str]) -> Callable[[], None]:
    """Raises ValueError for any argument list that is not in the usage."""
    mode, url, first, *rest = words
    typed_url(url)
    match mode, rest:
        case "-c", [table, *options] if _are_names(first, table):
            from sitewalk.classic.count_links import count_links

            return partial(count_links, url, first, table, *_count_options(options))
        case "-p", [table] if _are_names(first, table):
            from sitewalk.classic.plot_data import plot_data

            return partial(plot_data, url, first, table)
        case "-i", _:
            from sitewalk.classic.modify_images import modify_images
            from sitewalk.images.filters import parse_filter

            return partial(modify_images, url, first, parse_filter(_filter(" ".join(rest).split())))
    raise ValueError


def _are_names(*words: str) -> bool:
    return all(word and not word.startswith("-") for word in words)


def _count_options(words: list[str]) -> tuple[int | None, str | None]:
    options = dict(zip(words[::2], words[1::2], strict=True))
    is_known = options.keys() <= {"--depth", "--links"} and 2 * len(options) == len(words)
    if not is_known or not _are_names(*options.values()):
        raise ValueError
    return int(options["--depth"]) if "--depth" in options else None, options.get("--links")


def _filter(words: list[str]) -> str:
    match words:
        case [flag] if flag in _PLAIN_FILTERS:
            return _PLAIN_FILTERS[flag]
        case ["-k", share]:
            return f"darken={share}"
        case ["-b", thickness, red, green, blue]:
            return f"border={thickness},#{bytes(map(int, (red, green, blue))).hex()}"
    raise ValueError
