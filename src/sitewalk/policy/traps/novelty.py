"""What a page adds to the pages before it."""

import zlib
from collections.abc import Sequence
from enum import Enum, Flag, auto
from functools import lru_cache
from typing import NamedTuple

from sitewalk.policy.traps.seen import Seen
from sitewalk.policy.traps.shapes import shape_of
from sitewalk.urls.parts import path_of, site_of, without_numbers
from sitewalk.web.links import ONLY_WITH_ASSETS, Links
from sitewalk.web.results import PageFacts
from sitewalk.web.sketches import Sketch, mark

_LETTERS_OF_A_SENTENCE = 50
_PARAMETERS_OF_A_LIST = 2  # which list, and which page of it


class Content(Enum):
    OWN = auto()  # a new word in its title, or a sentence that no page had
    SLIGHT = auto()  # a few new words, a new picture, or new figures in a table
    RENAMED = auto()  # a new title of known words, as "Item 2" is after "Item 1"
    COPY = auto()


class Hint(Flag):
    """How a site says that a page has no content of its own."""

    NONE = 0
    NOINDEX = auto()
    CANONICAL_ELSEWHERE = auto()
    LOGIN_FORM = auto()
    NO_PAGE = auto()  # a feed, data for a program, or a redirect


class Yield(NamedTuple):
    content: Content
    hints: Hint = Hint.NONE
    has_new_word: bool = False  # in its title
    is_list: bool = False  # it is one page of several, and has links that no other page had

    @property
    def is_noindex_of_known_page(self) -> bool:
        """Its title names nothing new, as with a page's history."""
        return Hint.NOINDEX in self.hints and not (self.has_new_word or self.is_list)

    def without_own_content(self) -> "Yield":
        return self._replace(content=Content.SLIGHT) if self.content is Content.OWN else self


def sketch_of_file(url: str, page: PageFacts, body: bytes | None) -> Sketch:
    """Its title stands in for its text, and other bytes under a known title are a slight change."""
    title = _title_mark(url, page)
    return Sketch(title, (title,), {}, (zlib.crc32(body or b""),))


def _title_mark(url: str, page: PageFacts) -> int:
    return mark(without_numbers((page.title or "").replace(path_of(url), "")))


@lru_cache(maxsize=256)
def _page_without(hint: Hint, site: str) -> int:
    """The mark that says that the site has shown a page without this hint."""
    return mark(hint.name, site)


class Novelty:
    def __init__(self, texts: Seen, urls: Seen) -> None:
        self._texts = texts
        self._urls = urls

    def is_new_file(self, url: str, page: PageFacts) -> bool:
        """Whether a static file has a new title, which spares it the rest of the rule.

        The site's first pages are never spared, since `_hints` must see one without `noindex`.
        """
        if page.sketch or _page_without(Hint.NOINDEX, site_of(url)) not in self._texts:
            return False
        return self._texts.add(_title_mark(url, page))

    def read_links(self, url: str, links: Sequence[Links]) -> bool:
        """Remember a page's link texts. Returns whether it is a new page of a list."""
        links = [each for each in links if each.kind not in ONLY_WITH_ASSETS]
        labels = (text for each in links for text in each.texts if not text.isdigit())
        if not self._texts.add(mark(*labels)) or len(shape_of(url).names) > _PARAMETERS_OF_A_LIST:
            return False
        pattern = without_numbers(url)
        targets = (target for each in links for target in each.urls if target != url)
        return any(without_numbers(target) == pattern for target in targets)

    def of_page(self, url: str, page: PageFacts, sketch: Sketch) -> Yield:
        hints = self._hints(url, page, sketch)
        has_new_word = bool(self._texts.add_all(sketch.name_words))
        new_letters = sum(sketch.lines[each] for each in self._texts.add_all(sketch.lines))
        has_new_figures = bool(self._texts.add_all(sketch.figures))
        has_new_name = self._texts.add(sketch.name)
        has_new_text = new_letters >= _LETTERS_OF_A_SENTENCE
        # Sites get their hints wrong, so enough that is new outweighs them.
        is_mostly_new = has_new_text and new_letters > sum(sketch.lines.values()) / 2
        if has_new_text and shape_of(url).is_paged:  # later pages of a text often have hints
            is_own = True
        elif Hint.CANONICAL_ELSEWHERE in hints:
            is_own = has_new_word and (
                has_new_text or path_of(url) != path_of(page.canonical or url)
            )
        elif Hint.NOINDEX in hints:
            is_own = is_mostly_new
        else:
            is_own = has_new_word or has_new_text
        if is_own:
            return Yield(Content.OWN, hints, has_new_word)
        if has_new_word or new_letters or has_new_figures:
            return Yield(Content.SLIGHT, hints, has_new_word)
        return Yield(Content.RENAMED if has_new_name else Content.COPY, hints)

    def _hints(self, url: str, page: PageFacts, sketch: Sketch) -> Hint:
        """A hint means nothing until the site has shown a page without it."""
        canonical, site = page.canonical or url, site_of(url)
        signs = {
            Hint.NOINDEX: page.noindex,
            # If no link leads to its canonical, this URL is the only way to that content.
            Hint.CANONICAL_ELSEWHERE: canonical != url and shape_of(canonical).mark in self._urls,
            Hint.LOGIN_FORM: sketch.asks_for_password,
        }
        hints = Hint.NONE
        for hint, is_shown in signs.items():
            a_page_without_it = _page_without(hint, site)
            if not is_shown:
                self._texts.add(a_page_without_it)
            elif a_page_without_it in self._texts:
                hints |= hint
        return hints
