"""A page without its menus, banners and footers."""

from ada_url import join_url

from sitewalk.parse.document import Document, Element, base_url
from sitewalk.parse.images import image_source
from sitewalk.parse.visible import unseen_elements

_FRAMING = "nav, aside, [role=navigation], [role=banner], [role=contentinfo], [role=complementary]"


def main_content(document: Document) -> Document | Element:
    """The part marked as main, or else the body less its framing. It changes the document."""
    root = document.select_one("main, [role=main]")
    if root is None:
        root = document.remove(_FRAMING).select_one("body")
        for edge in document.select("header, footer"):
            if edge.closest("article, section") is None:
                edge.extract()
    for element in unseen_elements(root or document):
        element.extract()
    return root or document


def markdown(document: Document, url: str) -> str:
    """The main content, with absolute links."""
    base = base_url(document, url)
    content = main_content(document)
    for selector, name in (("a[href]", "href"), ("img", "src")):
        for element in content.select(selector):
            href = image_source(element) if name == "src" else element.attr(name)
            if target := _absolute(base, href):
                element.attrs[name] = target
            else:
                element.attrs.pop(name, None)
    return content.to_markdown()


def _absolute(base: str, href: str | None) -> str | None:
    try:
        target = None if href is None else join_url(base, href)
    except ValueError:
        return None
    return None if target and target.startswith(("javascript:", "vbscript:")) else target
