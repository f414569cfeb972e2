"""How well each page answers a query: a weighted sum of signals, each from 0 to 1.

The weights were fitted to model-labelled queries on nine manuals, and then rounded.
"""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache

from sitewalk.parse.queries import Query
from sitewalk.parse.words import as_one_word, indexable
from sitewalk.questions.matches import Matches
from sitewalk.store.search_index import Field, SearchIndex

_WEIGHTS = {
    "best passage": 3.5,
    "early passage": 3.0,
    "many good passages": 5.5,
    "terms all over": 3.5,
    "phrase in text": 1.5,
    "phrase in name": 1.5,
    "name": 1.5,
    "heading": 1.0,
    "title": 1.0,
    "path": 2.5,
    "link text": 2.0,
    "whole name": 2.0,
    "whole title": 2.0,
    "quotation": 2.0,
}
_SHORTEST_QUOTATION = 4
_INNER_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")


class Scorer:
    def __init__(self, index: SearchIndex, query: Query, pdfs: Collection[int] = ()) -> None:
        self._index, self._pdfs = index, pdfs
        self._having = cache(self._find)
        rarity, pages = {}, None
        self.missing_terms = []
        for term in query.terms:
            ids = set(self._having(Field.PASSAGE, term).ids)
            pages = ids if pages is None else pages & ids
            # A rare term says more about a page than a common one.
            rarity[term] = math.log1p(index.size() / max(len(ids), 1))
            if not ids:
                self.missing_terms.append(term)
        self.pages = sorted(pages or ())
        self._shares = {term: each / (sum(rarity.values()) or 1) for term, each in rarity.items()}
        self._phrases = {query.whole, " ".join(query.terms), "".join(query.terms)}
        self._named = self._having(Field.WHOLE_NAME, as_one_word(query.whole))
        # So many words in a row are most likely an error message.
        is_long = len(query.whole.split()) >= _SHORTEST_QUOTATION
        self._quoting = self._having(Field.PASSAGE, query.whole) if is_long else Matches([])

    def score(self, id: int) -> float:
        """For one of `pages`."""
        boost = self._index.boost(id)
        if self._is_titled_so(id):  # then it is wanted even if it is a chapter's table of contents
            boost = max(boost, 1.0)
        return boost * sum(_WEIGHTS[name] * value for name, value in self._signals(id).items())

    def inside(self, id: int) -> tuple[dict[int, float], dict[int, float]]:
        """The scores of a page's passages, and of its headings.

        A term of the title is about the whole page, so the others tell its sections apart.
        """
        telling = [term for term in self._shares if id not in self._having(Field.TITLE, term)]
        return self._rows(Field.PASSAGE, id, telling), self._rows(Field.HEADING, id, telling)

    def best_pdf_page(self, id: int) -> int:
        """The page with most of the terms, and of those the best. The first, if none has any."""
        scores = self._rows(Field.PASSAGE, id, self._shares)
        headings = self._rows(Field.HEADING, id, self._shares)
        having = [self._having(Field.PASSAGE, term).in_page(id) for term in self._shares]
        phrases = [self._having(Field.PASSAGE, phrase).in_page(id) for phrase in self._phrases]

        def merit(page: int) -> tuple[int, float, int]:
            phrase = max(rows.get(page, 0.0) for rows in phrases)
            score = scores[page] + headings.get(page, 0.0) + phrase
            return sum(page in rows for rows in having), score, -page

        return max(scores.keys() - {0}, key=merit, default=1)  # row 0 is the title

    def _rows(self, field: Field, id: int, terms: Iterable[str]) -> dict[int, float]:
        """How well each row of a page has the terms."""
        scores: dict[int, float] = defaultdict(float)
        for term in terms:
            for number, score in self._having(field, term).in_page(id).items():
                scores[number] += self._shares[term] * score
        return scores

    def _signals(self, id: int) -> dict[str, float]:
        passages = self._rows(Field.PASSAGE, id, self._shares)
        return {
            "best passage": max(passages.values()),
            "early passage": max(score / (1 + number) for number, score in passages.items()),
            "many good passages": _saturated(sum(each**3 for each in passages.values()), half=1),
            "terms all over": sum(share * self._spread(t, id) for t, share in self._shares.items()),
            "phrase in text": self._best_phrase(Field.PASSAGE, id),
            "phrase in name": self._best_phrase(Field.NAME, id),
            # Squared, so that half of the query counts for little.
            "name": self._best_row(Field.NAME, id) ** 2,
            "heading": self._best_row(Field.HEADING, id) ** 2,
            "title": self._best_row(Field.TITLE, id) ** 2,
            "path": self._best_row(Field.PATH, id) ** 2,
            "link text": self._best_row(Field.LINK, id),
            "whole name": id in self._named,
            "whole title": self._is_titled_so(id),
            "quotation": id in self._quoting,
        }

    def _is_titled_so(self, id: int) -> bool:
        return 0 in self._named.in_page(id)  # the first name is the title

    def _best_row(self, field: Field, id: int) -> float:
        return max(self._rows(field, id, self._shares).values(), default=0.0)

    def _best_phrase(self, field: Field, id: int) -> float:
        """The words side by side, or run together as in `HttpClient`."""
        found = (self._having(field, phrase).in_page(id) for phrase in self._phrases)
        return max((score for rows in found for score in rows.values()), default=0.0)

    def _spread(self, term: str, id: int) -> float:
        """How much of the page has the term."""
        return _saturated(sum(self._having(Field.PASSAGE, term).in_page(id).values()), half=2)

    def _find(self, field: Field, phrase: str) -> Matches:
        rows = self._index.matches(field, indexable(phrase))
        # Where a PDF's line ends in the hyphen of `well-known`, it may be indexed as one word.
        for hyphen in _INNER_HYPHEN.finditer(phrase) if self._pdfs else ():
            joined = indexable(phrase[: hyphen.start()] + phrase[hyphen.end() :])
            in_pdfs = (row for row in self._index.matches(field, joined) if row[0] in self._pdfs)
            rows = iter(heapq.merge(rows, in_pdfs))
        return Matches(rows)


def _saturated(amount: float, *, half: float) -> float:
    """It is 1/2 at `half`, and never reaches 1."""
    return amount / (amount + half)
