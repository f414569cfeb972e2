"""The pages that only repeat another's content."""

from sitewalk.content.reading import Content
from sitewalk.questions.aliases import preference
from sitewalk.store.content_table import ContentTable
from sitewalk.store.queries import listings
from sitewalk.store.reader import Reader

_SHARED_WITH_CANONICAL = 0.9  # of a page's text; sites also name a canonical page by mistake


def find_copies(reader: Reader, table: ContentTable, aliases: dict[int, int]) -> dict[int, int]:
    """By id: each copy, and its original, which is no copy itself."""
    canonicals = _canonical_ids(reader)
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
    for ids in table.pages_of_one_hash():
        best = min(ids, key=lambda id: (id in canonicals, preference(reader.page(id))))
        for id in ids:
            join(id, best)
    for id, canonical in canonicals.items():
        if id not in originals and _repeats(table.packed(id), table.packed(canonical)):
            join(id, canonical)
    return {id: first_of(id) for id in originals}


def _canonical_ids(reader: Reader) -> dict[int, int]:
    """The pages that name another URL of the crawl as canonical."""
    named = ((reader.id_of(url), reader.id_of(to)) for url, to in listings.canonicals(reader))
    return {id: canonical for id, canonical in named if id and canonical}


def _repeats(packed: bytes | None, packed_canonical: bytes | None) -> bool:
    if packed is None or packed_canonical is None:
        return False
    lines = Content.unpacked(packed).text.splitlines()
    known = set(Content.unpacked(packed_canonical).text.splitlines())
    shared = sum(len(line) for line in lines if line in known)
    return shared > _SHARED_WITH_CANONICAL * sum(map(len, lines))
