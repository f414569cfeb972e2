"""A URL's path and query, taken apart as a server would."""

import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote, unquote_plus

from sitewalk.policy.words import last_word
from sitewalk.urls.parts import target_of
from sitewalk.urls.resolving import MAX_URL_LENGTH
from sitewalk.urls.routes import unfolded

SCRIPTS = frozenset(
    {"action", "ashx", "asp", "aspx", "cfm", "cgi", "do", "jsf", "jsp", "jspa", "php", "pl", "py"}
)
DOCUMENTS = frozenset({"htm", "html", "xhtml"})
PAGE_PARTS = frozenset({"css", "ico", "js", "mjs", "otf", "svg", "ttf", "woff", "woff2"})
PICTURES = frozenset({"avif", "gif", "jpeg", "jpg", "png", "webp"})

_ID = re.compile(r"[0-9]+|(?=[a-f-]*[0-9])[0-9a-f-]{8,}", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)[0-9]{2}")
_SEGMENTS_AT_EACH_END = 16
_NOT_IDS = frozenset({"limit", "offset", "page", "paged", "start", "v", "ver", "version"})


class UrlParts:
    def __init__(self, url: str) -> None:
        path, _, query = target_of(unfolded(url)).partition("?")
        self.segments = [unquote(each).partition(";")[0] for each in _segments(path)]
        pairs = (pair.partition("=") for pair in re.split("[&;]", query[:MAX_URL_LENGTH]) if pair)
        self.parameters = [(unquote_plus(name), unquote_plus(value)) for name, _, value in pairs]
        self.extension = extension_of(self.segments[-1]) if self.segments else ""
        self.has_id_in_query = any(
            last_word(name) == "id" or (is_id(value) and last_word(name) not in _NOT_IDS)
            for name, value in self.parameters
        )

    @property
    def names_an_object(self) -> bool:
        return bool(self.parameters) or any(map(is_id, self.segments))

    def routes(self) -> Iterator[list[str]]:
        """The path, and any path in the query: some applications route by `?r=post/delete`."""
        yield self.segments
        for name, value in self.parameters:
            route = (value or name).partition("?")[0]
            if "/" in route and "://" not in route:
                yield _segments(route)


def _segments(path: str) -> list[str]:
    """Of an absurdly long path, only both ends: the rules compare each segment with the others."""
    segments = [segment for segment in path.split("/") if segment]
    return (
        segments[:_SEGMENTS_AT_EACH_END] + segments[_SEGMENTS_AT_EACH_END:][-_SEGMENTS_AT_EACH_END:]
    )


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text)) and not is_year(text)


def is_year(text: str) -> bool:
    return bool(_YEAR.fullmatch(text))


@lru_cache(maxsize=1024)
def extension_of(segment: str) -> str:
    stem, _, extension = segment.rpartition(".")
    return extension.lower() if stem and len(extension) <= 6 and extension[:1].isalpha() else ""


def stem_of(segment: str) -> str:
    return segment.rpartition(".")[0] if extension_of(segment) else segment
