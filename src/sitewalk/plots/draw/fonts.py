"""Finds fonts for the letters that matplotlib's own lacks, such as Chinese ones."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

_OWN = "DejaVu Sans"


def fonts_for(text: str) -> tuple[list[str], str]:
    """The families to use in turn, and the letters that none of those installed has."""
    families = [_OWN]
    letters = {each for each in text if not each.isascii() and each.isprintable()}
    missing = _lacking(findfont(FontProperties(family=[_OWN])), letters)
    plain_first = sorted(fontManager.ttflist, key=lambda font: ("Sans" not in font.name, font.name))
    for font in plain_first:
        if not missing:
            break
        if font.name in families or font.style != "normal" or "Last Resort" in font.name:
            continue
        with suppress(OSError, RuntimeError):  # it is gone, or is one of bitmaps
            if (still := _lacking(font.fname, missing)) != missing:
                families.append(font.name)
                missing = still
    return families, "".join(sorted(missing))


@contextmanager
def any_weight() -> Iterator[None]:
    """matplotlib would complain of each such font that has no bold."""

    def is_about_something_else(record: logging.LogRecord) -> bool:
        return "font weight" not in record.getMessage()

    logger = logging.getLogger("matplotlib.font_manager")
    logger.addFilter(is_about_something_else)
    try:
        yield
    finally:
        logger.removeFilter(is_about_something_else)


def _lacking(file: str, letters: set[str]) -> set[str]:
    known = get_font(file).get_charmap()
    return {each for each in letters if ord(each) not in known}
