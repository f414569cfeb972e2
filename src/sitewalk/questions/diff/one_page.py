"""One page's own content in both crawls, as a unified diff."""

import difflib
from collections import Counter
from contextlib import suppress

from sitewalk.content.selection import Selectors
from sitewalk.errors import InputError
from sitewalk.questions.diff.reading import Lines, comparable
from sitewalk.questions.diff.sides import sides
from sitewalk.questions.why import find_url
from sitewalk.store.reader import Reader
from sitewalk.urls.typed import shown


def text_diff(old: Reader, new: Reader, typed: str, selectors: Selectors) -> list[str]:
    """The URL may be either crawl's, or a path."""
    both = sides(old, new, selectors)
    names = []
    for side in both:
        with suppress(InputError):
            names.append(side.name(find_url(side.reader, typed)))
    if not names:
        raise InputError(f"Neither crawl met {shown(typed)}.")
    pages, labels = [], []
    for side in both:
        version = side.get(names[0])
        version = version and (side.landing(version) or version)
        if version and version.is_page:
            pages.append(side.pages.lines(side.load(version)))
        else:
            pages.append(Lines([], Counter()))
        labels.append(f"{side.reader.path} {version.url if version else '(not in this crawl)'}")
    before, after = ([line.text for line in lines] for lines in comparable(*pages))
    return list(difflib.unified_diff(before, after, labels[0], labels[1], lineterm="", n=2))
