"""A page's text in the short pieces that search scores, so that words count more when close."""

from collections.abc import Iterator
from typing import NamedTuple

from sitewalk.content.reading import Content

_LENGTH = 1000  # characters; a passage runs on to the end of its block


class Passage(NamedTuple):
    section: int
    text: str


def passages(content: Content) -> Iterator[Passage]:
    for number, section in enumerate(content.sections):
        start, text = 0, section.text
        while start < len(text):
            end = text.find("\n", start + _LENGTH)
            end = len(text) if end < 0 else end
            yield Passage(number, text[start:end])
            start = end + 1
