"""The one definition of a page's own content."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from turbohtml import Text

from sitewalk.content.boxes import has_text_beside, ink, picture_name
from sitewalk.content.landmarks import remove_landmarks
from sitewalk.content.lone import trim_to_article
from sitewalk.content.template.places import Template
from sitewalk.content.unseen import remove_unseen
from sitewalk.files.paths import listed
from sitewalk.parse.document import Document, Element
from sitewalk.parse.selectors import check_css

_KEPT = "data-sitewalk-keep"
_SHORTEST_ARTICLE = 300  # on a page with less ink, trafilatura has nothing to judge by


class Selectors(NamedTuple):
    """How the user overrules the choice of content."""

    keep: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()

    @classmethod
    def of(cls, keep: Sequence[str] | str, drop: Sequence[str] | str) -> Self:
        selectors = cls(tuple(listed(keep)), tuple(listed(drop)))
        for each in (*selectors.keep, *selectors.drop):
            check_css(each)
        return selectors

    def matching_in(self, document: Document) -> list[str]:
        body = document.select_one("body")
        return [each for each in (*self.keep, *self.drop) if body and _matches(body, [each])]


NO_SELECTORS = Selectors()


def own_content(document: Document, template: Template, selectors: Selectors) -> Element:
    """The body with only its content left in it. This changes the document."""
    body = document.select_one("body")
    if body is None:  # a frameset
        return Element("body")
    kept, dropped = _matches(body, selectors.keep), _matches(body, selectors.drop)
    if body in dropped:
        return Element("body")
    if kept:
        _keep_only(body, kept)
    else:
        remove_unseen(body)
        _remove_boilerplate(document, body, template)
    for element in dropped:
        element.extract()
    return body


def pictures_in(content: Element) -> str:
    """Pages that have the same text but show other pictures are no copies."""
    return " ".join(map(picture_name, content.iter_elements("img")))


def _matches(body: Element, selectors: Sequence[str]) -> list[Element]:
    """In the body, which also stands for the whole page."""
    found = [each for selector in selectors for each in body.select(selector)]
    return [body] if any(map(body.closest, selectors)) else found


def _keep_only(body: Element, kept: list[Element]) -> None:
    if body in kept:
        remove_unseen(body)
        return
    for element in kept:
        element.attrs[_KEPT] = ""
    body.prune(f"[{_KEPT}]")
    for outermost in body.select(f"[{_KEPT}]:not([{_KEPT}] *)"):
        remove_unseen(outermost)
        outermost.insert_after(Text(" "))  # or two links would run together


def _remove_boilerplate(document: Document, body: Element, template: Template) -> None:
    if template.knows_layout_of(body):
        remove_landmarks(body, has_template=True)
        boilerplate = [node for box in template.boilerplate_in(body) for node in box.nodes]
        if has_text_beside(body, boilerplate):  # a page that shows text never gives none
            for node in boilerplate:
                node.extract()
    elif ink(body.text) < _SHORTEST_ARTICLE or not trim_to_article(document):
        remove_landmarks(body, has_template=False)
