"""The pages that only repeat another's content."""

from functools import lru_cache, partial
from operator import itemgetter

from sitewalk.content.reading import Content
from sitewalk.questions.aliases import preference
from sitewalk.store.content_table import ContentTable
from sitewalk.store.queries import listings
from sitewalk.store.queries.one_url import title_of
from sitewalk.store.reader import Reader

_SHARED_WITH_CANONICAL = 0.9  # of a page's text; sites also name a canonical page by mistake


def find_copies(reader: Reader, table: ContentTable, aliases: dict[int, int]) -> dict[int, int]:
    """By id: each copy, and its original, which is no copy itself."""
    canonicals, noindex = _canonical_ids(reader), set(listings.noindex_ids(reader))
    originals: dict[int, int] = {}

    def first_of(id: int) -> int:
        while id in originals:
            id = originals[id]
        return id

    def join(copy: int, original: int) -> None:
        if first_of(copy) != first_of(original):
            originals[first_of(copy)] = first_of(original)

    for alias, main in aliases.items():
        join(alias, main)
    for ids in table.pages_of_one_key():
        best = min(
            ids, key=lambda id: (id in canonicals, id in noindex, preference(reader.page(id)))
        )
        for id in ids:
            join(id, best)
    pieces_of_canonical = lru_cache(1)(partial(_pieces, table))
    for id, canonical in sorted(canonicals.items(), key=itemgetter(1)):
        known = set() if id in originals else pieces_of_canonical(canonical)
        is_titled_alike = known and title_of(reader, id) == title_of(reader, canonical)
        if is_titled_alike and (pieces := _pieces(table, id)) and is_mostly_in(pieces, known):
            join(id, canonical)
    return {id: first_of(id) for id in originals}


def _canonical_ids(reader: Reader) -> dict[int, int]:
    """The pages that name another URL of the crawl as canonical."""
    named = ((reader.id_of(url), reader.id_of(to)) for url, to in listings.canonicals(reader))
    return {id: canonical for id, canonical in named if id and canonical}


def _pieces(table: ContentTable, id: int) -> set[str]:
    """A page's lines and pictures. What is no page has none."""
    if (packed := table.packed(id)) is None:
        return set()
    content = Content.unpacked(packed)
    return {*content.text.splitlines(), *content.pictures.split()}


def is_mostly_in(pieces: set[str], known: set[str]) -> bool:
    """Whether a page has nearly nothing but what its original has."""
    return sum(map(len, pieces & known)) >= _SHARED_WITH_CANONICAL * sum(map(len, pieces))
