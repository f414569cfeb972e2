"""Learns a site's template from a sample of its pages. Each page votes on each of its boxes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from sitewalk.content.boxes import MIN_SIBLINGS, Box, names_of
from sitewalk.content.landmarks import remove_landmarks
from sitewalk.content.template.core import Counts, Path
from sitewalk.content.template.judging import Judge, Role, Verdict
from sitewalk.content.template.outline import Outline, Part, outline
from sitewalk.content.template.places import Place, SizeLimit, Template, layout_marks
from sitewalk.content.unseen import remove_unseen
from sitewalk.parse.document import Document, Element, parse_page
from sitewalk.settings import MIB
from sitewalk.web.results import StoredPage

_MAJORITY = 0.8
_SPARE_PROSE = 20
# The whole sample is in memory at once, as trees.
_MOST_BYTES = 24 * MIB
_LARGEST_PAGE = 2 * MIB
# A long page takes long and teaches no more, so one is taken only while there are few.
_LONG_TEXT = 30_000
_ENOUGH_PAGES = 16

# A box is known by its place and signature, or, if others share those, by its opening as well.
_Key = tuple[Path, str, str | None]
_Votes = list[tuple[int, Verdict]]  # each with the number of its page


def learn_template(sample: Iterable[StoredPage]) -> Template:
    documents = _distinct_documents(sample)
    name_counts = Counter(name for body in documents for name in _names_in(body))
    template = Template(
        pages=len(documents),
        name_counts={name: count for name, count in name_counts.items() if count >= MIN_SIBLINGS},
        mark_counts=Counter(mark for body in documents for mark in layout_marks(body)),
    )
    outlines = []
    for body, document in documents.items():
        remove_landmarks(body, has_template=True)
        outlines.append(outline(document, body, template.name_counts))
    for (path, signature, opening), votes in _votes(outlines).items():
        if chrome := _elected(votes, {Role.CHROME}):
            _place_at(template, path).chrome[signature, opening] = _size_limit(chrome)
        elif opening and (fixed := _elected(votes, {Role.CHROME, Role.FIXED})):
            contents = {part.box.contents() for part in fixed}
            _place_at(template, path).fixed[signature, opening] = contents
    return template


def _distinct_documents(sample: Iterable[StoredPage]) -> dict[Element, Document]:
    """By body. A page's copies are not its siblings."""
    by_text: dict[str, tuple[Element, Document]] = {}
    room = _MOST_BYTES
    for page in sample:
        if len(page.body) > min(room, _LARGEST_PAGE):
            continue
        room -= len(page.body)
        document = parse_page(page)
        if (body := document.select_one("body")) is None:
            continue
        remove_unseen(body)
        if len(body.text) < _LONG_TEXT or len(by_text) < _ENOUGH_PAGES:
            by_text[Box(body, [body]).contents()] = body, document
    return dict(by_text.values())


def _names_in(body: Element) -> set[str]:
    return {name for element in body.select("[class], [id]") for name in names_of(element)}


def _votes(pages: list[Outline]) -> dict[_Key, _Votes]:
    counts = Counts(len(pages), Counter(), Counter())
    for page in pages:
        counts.lines.update({line.as_line for line in page.body.lines})
        counts.places.update(set(_places_in(page.body, ())))
    votes: dict[_Key, _Votes] = defaultdict(list)
    for number, page in enumerate(pages):
        for verdict in Judge(page, counts).verdicts():
            for opening in (None, verdict.part.box.opening):
                votes[verdict.place, verdict.part.signature, opening].append((number, verdict))
    return {key: each for key, each in votes.items() if len(each) >= MIN_SIBLINGS}


def _places_in(part: Part, place: Path) -> Iterator[Path]:
    yield place
    for inner in part.parts:
        yield from _places_in(inner, (*place, inner.signature))


def _elected(votes: _Votes, roles: set[Role]) -> list[Part]:
    """The parts that have one of the roles, if on most pages all such boxes have."""
    pages = {page for page, _ in votes}
    against = {page for page, verdict in votes if verdict.role not in roles}
    if len(pages - against) < max(MIN_SIBLINGS, _MAJORITY * len(pages)):
        return []
    return [verdict.part for page, verdict in votes if page not in against]


def _size_limit(parts: list[Part]) -> SizeLimit:
    """Pages outside the sample may have somewhat longer titles in their trails."""
    prose = max(part.box.prose() for part in parts)
    length = max(len(part.box.text) for part in parts)
    return SizeLimit(prose + prose // 4 + _SPARE_PROSE, 2 * length + _SPARE_PROSE)


def _place_at(template: Template, path: Path) -> Place:
    place = template.body
    for signature in path:
        place = place.inner.setdefault(signature, Place())
    return place
