"""A parsed page, as the rules see it."""

from collections.abc import Container, Iterator
from functools import cached_property
from typing import NamedTuple

from sitewalk.audit.faults import Fault
from sitewalk.content.selection import Selectors, own_content
from sitewalk.content.template.places import Template
from sitewalk.parse.document import Element, parse_page
from sitewalk.parse.references import References, label
from sitewalk.parse.resolver import Resolver
from sitewalk.plan import Plan
from sitewalk.policy.preview import preview_mapper
from sitewalk.urls.parts import site_of
from sitewalk.web.results import StoredPage


class Link(NamedTuple):
    element: Element
    kind: str
    href: str
    url: str | None


class Spot(NamedTuple):
    """A fault, and the element that has it."""

    element: Element
    fault: Fault


class MarkupReader:
    """It can be sent to a helper process."""

    def __init__(self, plan: Plan, templates: dict[str, Template], selectors: Selectors) -> None:
        self.plan = Plan(plan.starts[:1], plan.settings)
        self.templates, self.selectors = templates, selectors

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "resolver"}

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(preview_mapper(self.plan))


class Markup:
    def __init__(self, page: StoredPage, reader: MarkupReader) -> None:
        self.url = page.url
        self.document = parse_page(page, lines=True)
        self.references = References(self.document, page.url, reader.resolver, page.refresh)
        self.targets = self.references.targets.of_all(self.references.hrefs)  # of its `a` elements
        self.embedded = [
            Link(element, kind, href, self.references.targets[href])
            for element, kind, href in self.references.embedded()
        ]
        self._reader = reader

    @property
    def forwards(self) -> bool:
        """Whether a `meta` refresh or a header sends its visitors on."""
        return any(each.kind == "refresh" and each.url != self.url for each in self.embedded)

    @cached_property
    def content(self) -> Element:
        """Its own content. This takes all else out of the document, so ask for it last."""
        template = self._reader.templates[site_of(self.url)]
        return own_content(self.document, template, self._reader.selectors)

    def links_to(self, urls: Container[str | None]) -> Iterator[Link]:
        """Embeds too. None stands for each href that gives no web address."""
        yield from (each for each in self.embedded if each.url in urls)
        if any(map(urls.__contains__, self.targets)):
            anchors = zip(self.references.anchors, self.references.hrefs, self.targets, strict=True)
            yield from (Link(a, "link", href, url) for a, href, url in anchors if url in urls)

    def spot_of(self, link: Link, detail: str = "", url: str | None = None) -> Spot:
        text = label(link.element) if link.kind in ("link", "image") else None
        target = url or link.url or link.href
        line = link.element.source_line
        return Spot(link.element, Fault(target, self.url, line, text or None, detail))
