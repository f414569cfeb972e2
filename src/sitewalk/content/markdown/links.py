"""Links and images, with absolute targets."""

import re
from urllib.parse import quote

from ada_url import join_url

from sitewalk.content.markdown import drafts
from sitewalk.content.markdown.drafts import BLOCK_END, LINE_END, LINK_START, LINK_TARGET, MARKUP
from sitewalk.content.markdown.escaping import inline_markdown, link_label
from sitewalk.parse.document import Element, one_line
from sitewalk.parse.images import image_source

_NO_PLACE = ("javascript:", "vbscript:", "data:", "blob:")
_SAFE = r"[\w!#$%*+,./:;=?@\[\]~'-]*+"
_NEEDS_NO_ESCAPE = re.compile(rf"{_SAFE}(?:\({_SAFE}\){_SAFE})*+", re.ASCII)
_UNSAFE = re.compile(r"[\x00-\x20\x7f-\x9f()<>\\`|]")
_ENTITY_START = re.compile(r"&(?=#?\w+;)")


class Links:
    def __init__(self, base: str) -> None:
        self._base = base
        self._pages: dict[str, str | None] = {}  # most links differ only in their fragment

    def link(self, draft: str, href: str) -> str:
        """Of a link round several blocks, the first block carries the target."""
        target = self._target(href)
        label = draft.strip().partition(BLOCK_END)[0].rstrip()
        if not target or not label or href == "#":  # that one is a script's button
            return draft
        text = link_label(label.replace(LINE_END, " "))
        link = f"{LINK_START}{text}{MARKUP[0]}{LINK_TARGET}{target}){MARKUP[1]}"
        return link if label == draft else draft.replace(label, link, 1)

    def image(self, image: Element) -> str:
        source = image_source(image)
        target = self._target(source) if source else None
        alt = one_line(drafts.printable(image.attr("alt") or ""))
        alt = inline_markdown(link_label(alt))
        if target:
            return drafts.markup(f"![{alt}]({target})")
        return drafts.markup(f"![{alt}]()") if alt else ""

    def stays_on_page(self, href: str) -> bool:
        page, mark, _ = href.partition("#")
        return bool(mark) and self._target(page) == self._target("")

    def _target(self, href: str) -> str | None:
        page, mark, fragment = href.partition("#")
        if mark and (page.endswith(" ") or not _NEEDS_NO_ESCAPE.fullmatch(fragment)):
            return self._resolved(href)
        if page not in self._pages:
            self._pages[page] = self._resolved(page)
        url = self._pages[page]
        return url and f"{url}{mark}{fragment}"

    def _resolved(self, href: str) -> str | None:
        try:
            url = join_url(self._base, href)
        except ValueError:
            return None
        if url.startswith(_NO_PLACE):
            return None
        if _NEEDS_NO_ESCAPE.fullmatch(url):
            return url
        return _ENTITY_START.sub(r"\\&", _UNSAFE.sub(lambda found: quote(found[0]), url))


def as_markdown(text: str) -> str:
    """Plain text as one line of Markdown, which can also be a link's label."""
    return inline_markdown(link_label(one_line(drafts.printable(text))))


def as_link(text: str, url: str) -> str:
    return inline_markdown(Links(url).link(one_line(drafts.printable(text)) or url, url))
