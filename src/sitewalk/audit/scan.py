"""What is read from each page. It runs in helper processes, so it returns little."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from sitewalk.audit.anchor_index import Anchors, anchors_of
from sitewalk.audit.copy_index import fingerprint_of
from sitewalk.audit.faults import Fault
from sitewalk.audit.markup import Markup, MarkupReader, Spot
from sitewalk.audit.traits import Body, Head, body_of, head_of
from sitewalk.content.selection import pictures_in
from sitewalk.parse.document import Element
from sitewalk.web.results import StoredPage

_SHORT_PAGE = 150  # words
_WHITE_SPACE = b" \t\r\n\f"


class Scan(NamedTuple):
    links: list[tuple[str, Fault]]  # to faulty URLs, with their kinds, and as yet with no detail
    faults: list[tuple[str, Fault]]  # with the ids of their rules
    anchors: Anchors
    forwards: bool
    fingerprint: bytes | None  # of its own content
    head: Head | None = None  # `check` needs neither
    body: Body | None = None


class Scanner:
    def __init__(
        self,
        reader: MarkupReader,
        rules: Mapping[str, Callable[[Markup], Iterable[Spot]]],
        faulty: set[str],
        landings: dict[str, str],
        exact_words_up_to: float = _SHORT_PAGE,
    ) -> None:
        self._reader, self._rules, self._faulty = reader, rules, faulty
        self._exact_words_up_to = exact_words_up_to
        self._landings = landings  # for the redirects that keep a link's fragment

    def __call__(self, page: StoredPage) -> Scan:
        markup = Markup(page, self._reader)
        links = [(link.kind, markup.spot_of(link)) for link in markup.links_to(self._faulty)]
        spots = [(id, spot) for id, find in self._rules.items() for spot in find(markup)]
        anchors = anchors_of(markup, self._landings)
        head = head_of(markup) if self._reader.is_audit else None
        # From here on, the document has only its own content.
        return Scan(
            [(kind, markup.place(spot)) for kind, spot in links],
            [(id, markup.place(spot)) for id, spot in spots],
            anchors,
            markup.forwards,
            None if markup.forwards else _fingerprint(markup.content),
            head,
            body_of(markup, head, self._exact_words_up_to) if head else None,
        )


def _fingerprint(content: Element) -> bytes | None:
    ink = content.text.encode().translate(None, _WHITE_SPACE)
    return fingerprint_of(ink + pictures_in(content).encode()) if ink else None
