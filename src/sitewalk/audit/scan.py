"""What `check` reads from each page. It runs in helper processes, so it returns little."""

import hashlib
import re
from array import array
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from sitewalk.audit.copy_index import FINGERPRINT_SIZE
from sitewalk.content.selection import Selectors, own_content, pictures_in
from sitewalk.content.template.places import Template
from sitewalk.parse.anchors import anchor_names, is_for_script, wanted_anchor
from sitewalk.parse.document import Element, parse_page
from sitewalk.parse.references import References, label
from sitewalk.parse.resolver import Resolver
from sitewalk.plan import Plan
from sitewalk.policy.preview import preview_mapper
from sitewalk.urls.parts import site_of
from sitewalk.urls.resolving import resolve
from sitewalk.web.results import StoredPage

_OTHER_SCHEME = re.compile(r"\s*(?!https?:)[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_WHITE_SPACE = b" \t\r\n\f"


class Place(NamedTuple):
    url: str  # or the href, if it is no URL
    kind: str
    line: int | None
    text: str | None


class Scan(NamedTuple):
    places: list[Place]  # of the links to faulty URLs, and of those that are no URLs
    offered: "array[int]"  # anchors, as keys
    wanted: "array[int]"
    forwards: bool  # by meta refresh, so its anchors are somewhere else
    fingerprint: bytes | None


def page_key(url: str) -> int:
    """An anchor is compared as a number: its page in the high half, its name in the low."""
    return crc32(url.encode()) << 32


class Scanner:
    def __init__(
        self,
        plan: Plan,
        faulty: set[str],
        landings: dict[str, str],
        templates: dict[str, Template],
        selectors: Selectors,
    ) -> None:
        self._plan = Plan(plan.starts[:1], plan.settings)
        self._faulty = faulty
        self._landings = landings  # for the redirects that keep a link's fragment
        self._templates, self._selectors = templates, selectors
        self._resolver: Resolver | None = None  # made where it is used: it cannot be pickled

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_resolver": None}

    def __call__(self, page: StoredPage) -> Scan:
        references, targets = self._read(page)
        embedded = [
            (e, kind, href, references.targets[href]) for e, kind, href in references.embedded()
        ]
        places = [
            _place(url or href, kind, e)
            for e, kind, href, url in embedded
            if self._is_bad(url, href)
        ]
        if None in targets or not self._faulty.isdisjoint(targets):
            anchors = zip(references.anchors, references.hrefs, targets, strict=True)
            suspects = (each for each in anchors if each[2] is None or each[2] in self._faulty)
            places += [
                _place(url or href, "link", e)
                for e, href, url in suspects
                if self._is_bad(url, href)
            ]
        pairs = dict(zip(references.hrefs, targets, strict=True)).items()
        wanted = {self._wanted_key(href, url) for href, url in pairs if url and "#" in href}
        own = page_key(page.url)
        offered = {own | crc32(name.encode()) for name in anchor_names(references.document)}
        forwards = any(kind == "refresh" and url != page.url for _, kind, _, url in embedded)
        template = self._templates[site_of(page.url)]
        content = own_content(references.document, template, self._selectors)
        ink = content.text.encode().translate(None, _WHITE_SPACE)
        digest = hashlib.sha256(ink + pictures_in(content).encode()).digest()
        fingerprint = digest[:FINGERPRINT_SIZE] if ink and not forwards else None
        return Scan(
            places, array("Q", offered), array("Q", wanted - offered - {0}), forwards, fingerprint
        )

    def places_of(self, missing: frozenset[int], page: StoredPage) -> list[Place]:
        """Where a page asks for these anchors. Each URL has its fragment."""
        return list(self._places_of(missing, page))

    def _places_of(self, missing: frozenset[int], page: StoredPage) -> Iterator[Place]:
        references, targets = self._read(page)
        for element, href, url in zip(references.anchors, references.hrefs, targets, strict=True):
            is_missing = url and "#" in href and self._wanted_key(href, url) in missing
            if is_missing and not is_for_script(element):
                yield _place(f"{url}#{href.partition('#')[2].strip()}", "link", element)

    def _read(self, page: StoredPage) -> tuple[References, list[str | None]]:
        self._resolver = self._resolver or Resolver(preview_mapper(self._plan))
        references = References(
            parse_page(page, lines=True), page.url, self._resolver, page.refresh
        )
        return references, references.targets.of_all(references.hrefs)

    def _wanted_key(self, href: str, url: str) -> int:
        name = wanted_anchor(href.partition("#")[2])
        return 0 if name is None else page_key(self._landings.get(url, url)) | crc32(name.encode())

    def _is_bad(self, url: str | None, href: str) -> bool:
        return url in self._faulty if url else not _OTHER_SCHEME.match(href) and _is_invalid(href)


def _is_invalid(href: str) -> bool:
    try:
        resolve(href, "http://host/")
    except ValueError:
        return True
    return False


def _place(url: str, kind: str, element: Element) -> Place:
    text = label(element) if kind in ("link", "image") else None
    return Place(url, kind, element.source_line, text or None)
