"""Which file an `img` element shows a visitor with a large screen, once it has loaded.

Other visitors may get its other candidates.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sitewalk.parse.document import Element
from sitewalk.parse.media_queries import media_matches

SOURCE_ATTRIBUTES = ("data-src", "data-lazy-src", "data-original", "data-lazy", "src")
SET_ATTRIBUTES = ("data-srcset", "data-lazy-srcset", "srcset")
_BESIDE_SRC = frozenset({*SOURCE_ATTRIBUTES, *SET_ATTRIBUTES}) - {"src"}
_NOWHERE = "//:0"  # a `src` that is valid HTML, and that no browser requests
_SHOWN_TYPE = re.compile(
    r"image/(?:avif|webp|a?png|p?jpe?g|gif|svg\+xml|bmp|x-icon|vnd\.microsoft\.icon)"
)
# What a script would fill in, as `{width}`, `{{ item.url }}` or `<%= url %>`; a GUID is longer.
_TEMPLATE = re.compile(r"(?:\{|%7B)[^/]{1,30}?(?:\}|%7D)|\{[{%]|\$\{|<[%?]|\[\[|^[{\[]", re.I)
_FLAG = re.compile(r"true|false|yes|no|[01]|null|undefined|none|lazy|loaded|#|about:blank", re.I)
_URL = re.compile(r"[\t\n\f\r ,]*+([^\t\n\f\r ]+)")
_DESCRIPTORS = re.compile(r"(?:[^,(]++|\([^)]*+\)?)*+")
_SIZE = re.compile(r"([0-9]+)w|((?:[0-9]*\.)?[0-9]+(?:[eE][-+]?[0-9]+)?)x")


class Candidate(NamedTuple):
    url: str
    width: float = 0.0
    density: float = 1.0


def parse_srcset(srcset: str) -> Iterator[Candidate]:
    """The HTML standard's algorithm: a URL may hold commas, and a bad candidate is dropped."""
    for _, url, descriptors in split_srcset(srcset):
        sizes = [word for word in descriptors.split() if not word.endswith("h")]
        if not sizes:
            yield Candidate(url)
        elif len(sizes) == 1 and (size := _SIZE.fullmatch(sizes[0])):
            yield Candidate(url, float(size[1] or 0), float(size[2] or 1))


def split_srcset(srcset: str) -> Iterator[tuple[int, str, str]]:
    """Where each candidate begins, its URL, and its descriptors."""
    position = 0
    while found := _URL.match(srcset, position):
        url, position = found[1], found.end()
        if url.endswith(","):
            yield found.start(1), url.rstrip(","), ""
            continue
        descriptors = _DESCRIPTORS.match(srcset, position)
        assert descriptors is not None  # it matches the empty text
        position = descriptors.end()
        yield found.start(1), url, descriptors[0]


def image_source(image: Element) -> str | None:
    """The largest candidate. The `img` wins a tie, as its format is the most widely known."""
    address = _first_of(image, SOURCE_ATTRIBUTES)
    candidates = _candidates(image)
    if address:
        candidates.append(Candidate(address))
    if source := _chosen_source(image):
        if (source.attr("media") or "").strip():  # another picture, not just another format
            candidates = []
        candidates += _candidates(source)
    best = max(candidates, key=_preference, default=None)
    return best.url if best else None


def other_candidates(
    image: Element, targets: Mapping[str, str | None]
) -> Iterator[tuple[Element, str]]:
    """Element and href of each file that it or its `source`s name, but for the one it shows."""
    sources = _sources_before(image)
    if not sources and _BESIDE_SRC.isdisjoint(image.attrs):
        return
    named = [(image, href) for href in addresses_of(image)]
    for element in (*sources, image):
        for srcset in addresses_of(element, SET_ATTRIBUTES):
            named += [(element, each.url) for each in parse_srcset(srcset)]
    shown = image_source(image) or ""
    for element, href in named:
        if (targets[href] or href) != (targets[shown] or shown):
            yield element, href


def addresses_of(element: Element, names: tuple[str, ...] = SOURCE_ATTRIBUTES) -> list[str]:
    """What a lazy loader would put in the last of these attributes, and what is there now."""
    lazy, plain = _first_of(element, names[:-1]), _first_of(element, names[-1:])
    is_placeholder = plain == _NOWHERE or (lazy and is_no_address(plain))
    return [each for each in (lazy, "" if is_placeholder else plain) if each]


def _chosen_source(image: Element) -> Element | None:
    """The first `source` that suits the screen and the browser."""
    for source in _sources_before(image):
        media_type = (source.attr("type") or "").partition(";")[0].strip().lower()
        is_shown = not media_type or _SHOWN_TYPE.fullmatch(media_type)
        if is_shown and media_matches(source.attr("media") or "") and _candidates(source):
            return source
    return None


def _sources_before(image: Element) -> list[Element]:
    """A `picture` has one `img`. If it has more, each gets only its own, or time would square."""
    parent = image.parent
    if not isinstance(parent, Element) or parent.tag != "picture":
        return []
    sources, node = [], image.previous_sibling
    while node is not None:
        if isinstance(node, Element) and node.tag == "img":
            break
        if isinstance(node, Element) and node.tag == "source":
            sources.append(node)
        node = node.previous_sibling
    return sources[::-1]


def _candidates(element: Element) -> list[Candidate]:
    return [*parse_srcset(_first_of(element, SET_ATTRIBUTES))]


def _preference(candidate: Candidate) -> tuple[bool, float, float]:
    # Beside a real file, a data: URI is a placeholder.
    return candidate.url[:5].lower() != "data:", candidate.width, candidate.density


def _first_of(element: Element, names: tuple[str, ...]) -> str:
    for name in names:
        value = (element.attr(name) or "").strip()
        if value and not (name.startswith("data-") and is_no_address(value)):
            return value
    return ""


def is_no_address(value: str) -> bool:
    """Only a script reads a `data-` attribute, so it may hold a template, settings or a flag."""
    return not value.startswith("data:") and bool(_FLAG.fullmatch(value) or _TEMPLATE.search(value))
