"""What `audit` reads of a page beyond its links."""

import re
from typing import NamedTuple

from sitewalk.audit.likeness import signature_of
from sitewalk.audit.markup import Markup
from sitewalk.content.markdown import count_words, write_sections
from sitewalk.content.markdown.words import split_words
from sitewalk.parse.alternates import Alternate, alternates
from sitewalk.parse.document import (
    CANONICAL_LINK,
    Document,
    Element,
    description_of,
    one_line,
    title_of,
)
from sitewalk.parse.header_links import canonical_target
from sitewalk.parse.not_found import says_not_found
from sitewalk.parse.references import label
from sitewalk.parse.visible import MAIN

_HIDDEN = "[hidden], [aria-hidden=true], template, dialog:not([open])"
_PERMALINK_SIGN = re.compile(r"\s*[¶#§🔗\uf0c1\u200b]$")
_MORE_THAN_TEXT = "img, svg, form, video, audio, canvas, object, embed, :is(li, dt) a[href]"
_HEADING_LINK = ":is(h2, h3) > a[href]:not([href^='#'])"


class Phrase(NamedTuple):
    """The text of an element, and where that stands."""

    text: str = ""
    line: int | None = None


class Canonical(NamedTuple):
    href: str
    url: str | None
    line: int | None  # None in a header
    is_in_body: bool = False


class Head(NamedTuple):
    """What a page says of itself."""

    title: Phrase = Phrase()
    description: Phrase = Phrase()
    h1s: tuple[Phrase, ...] = ()
    lang: Phrase = Phrase()
    canonicals: tuple[Canonical, ...] = ()
    alternates: tuple[Alternate, ...] = ()
    has_frame: bool = False


class Body(NamedTuple):
    """What its own content is like."""

    words: int = 0
    signature: bytes | None = None
    has_more_than_text: bool = False  # such as a picture, a form or a table of contents
    is_list: bool = False  # it only leads to other pages
    says_not_found: bool = False


def head_of(markup: Markup) -> Head:
    document = markup.document
    root = document.select_one("html") or Element("html")
    main = document.select_one(MAIN) or root
    return Head(
        title=Phrase(title_of(document) or "", _line_of(document, "title")),
        description=Phrase(
            description_of(document) or "", _line_of(document, "meta[name=description i]")
        ),
        h1s=tuple(_h1s(document)),
        lang=Phrase(one_line(root.attr("lang") or root.attr("xml:lang") or ""), root.source_line),
        canonicals=tuple(_canonicals(markup)),
        alternates=tuple(alternates(markup.references, markup.headers)),
        has_frame=main.select_one("iframe, frame") is not None,
    )


def body_of(markup: Markup, head: Head, exact_up_to: float) -> Body:
    """It uses the content up, so call it last. Past so many words, a quick count will do."""
    content = markup.content
    linked_words = count_words(" ".join([link.text for link in content.select("a[href]")]))
    has_teasers = content.select_one(_HEADING_LINK) or len(content.select("article")) > 1
    has_more_than_text = head.has_frame or content.select_one(_MORE_THAN_TEXT) is not None
    rough_words = split_words(" ".join(content.strings).casefold())
    words = len(rough_words)
    if words <= exact_up_to:
        sections = write_sections(content, markup.references.base)
        words = count_words("\n".join([each.text for each in sections]))
    names = [head.title.text, *(h1.text for h1 in head.h1s[:1])]
    return Body(
        words=words,
        signature=signature_of(rough_words),
        has_more_than_text=has_more_than_text,
        is_list=bool(has_teasers) or 2 * linked_words > words,
        says_not_found=says_not_found(names, words - linked_words),
    )


def _line_of(document: Document, selector: str) -> int | None:
    element = document.select_one(selector)
    return element.source_line if element else None


def _h1s(document: Document) -> list[Phrase]:
    shown = [each for each in document.select("h1") if not each.closest(_HIDDEN)]
    return [Phrase(_PERMALINK_SIGN.sub("", label(each)), each.source_line) for each in shown]


def _canonicals(markup: Markup) -> list[Canonical]:
    targets, found = markup.references.targets, []
    for link in markup.document.select(CANONICAL_LINK):
        href, is_in_body = link.attr("href") or "", link.closest("body") is not None
        found.append(Canonical(href, targets[href], link.source_line, is_in_body))
    if url := canonical_target(markup.headers, markup.url):
        found.append(Canonical(url, targets[url], None))
    return found
