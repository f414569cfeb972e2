"""A parsed page, as the rules see it."""

from collections.abc import Container, Iterator
from functools import cached_property
from typing import NamedTuple

from sitewalk.audit.faults import Fault
from sitewalk.content.selection import Selectors, own_content
from sitewalk.content.template.places import Template
from sitewalk.parse.assets import further_assets
from sitewalk.parse.document import Element, base_url, parse_page
from sitewalk.parse.followed_links import LinkChooser
from sitewalk.parse.other_files import other_files
from sitewalk.parse.references import References, label
from sitewalk.parse.resolver import Resolver
from sitewalk.plan import Plan
from sitewalk.policy.preview import preview_mapper, public_mapper
from sitewalk.urls.parts import site_of
from sitewalk.urls.resolving import try_resolve
from sitewalk.web.results import StoredPage


class Link(NamedTuple):
    element: Element
    kind: str
    href: str
    url: str | None
    lines_below: int = 0  # how far below the start of its element it stands


class Spot(NamedTuple):
    """A fault, and the element that has it."""

    element: Element
    fault: Fault


class MarkupReader:
    """It can be sent to a helper process."""

    def __init__(
        self, plan: Plan, templates: dict[str, Template], selectors: Selectors, *, is_audit: bool
    ) -> None:
        self.plan = Plan(plan.starts[:1], plan.settings)
        self.templates, self.selectors = templates, selectors
        self.chooser = LinkChooser(plan.settings.follow)
        self.is_audit = is_audit  # which needs more of a page than `check` does

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "resolver"}

    @cached_property
    def resolver(self) -> Resolver:
        return Resolver(preview_mapper(self.plan), keeps_routes=self.plan.settings.render)


class Markup:
    def __init__(self, page: StoredPage, reader: MarkupReader) -> None:
        self.url, self.headers = page.url, page.headers
        self.document = parse_page(page, lines=True)
        self.references = References(self.document, page.url, reader.resolver, page.refresh)
        self.targets = self.references.targets.of_all(self.references.hrefs)  # of its `a` elements
        self.embedded = [
            Link(element, kind, href, self.references.target_of(kind, href))
            for element, kind, href in self.references.embedded()
        ]
        settings = reader.plan.settings
        further = (
            further_assets(self.references) if settings.reads_assets or reader.is_audit else []
        )
        further += other_files(self.document) if settings.files else []
        self.embedded += [
            Link(element, kind, href, self.references.targets[href], lines_below)
            for element, kind, href, lines_below in further
        ]
        self.embedded += [
            Link(element, "followed", element.attr("href") or "", url)
            for chosen in reader.chooser.choose(self.references)
            for url, element in chosen.items()
            if element.tag == "link" and url not in self.targets
        ]
        self._reader = reader

    @cached_property
    def published_url(self) -> str:
        """A preview's is under `--site-url`."""
        return public_mapper(self._reader.plan)(self.url)

    @cached_property
    def _published_base(self) -> str:
        return base_url(self.document, self.published_url)

    def as_published(self, href: str) -> str | None:
        """The URL that a visitor of the published page gets for it."""
        return try_resolve(href, self._published_base)

    def is_on_site(self, url: str) -> bool:
        return site_of(url) in self._reader.templates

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
        line = link.element.source_line and link.element.source_line + link.lines_below
        fault = Fault(target, self.url, line, text or None, detail, pattern=link.href.strip())
        return Spot(link.element, fault)

    def place(self, spot: Spot) -> Fault:
        """Its fault, which for `audit` says where it stands. That needs the `content`."""
        is_of_link = spot.fault.url != self.url
        if self._reader.is_audit and is_of_link and not self._is_in_content(spot.element):
            return spot.fault._replace(is_outside_content=True)
        return spot.fault

    def _is_in_content(self, element: Element) -> bool:
        content = self.content  # first, since that takes all else out of the body
        return element.closest("body") == content
