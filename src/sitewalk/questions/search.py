"""Ranked full-text search."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from sitewalk.content.trails import section_url, with_trails
from sitewalk.parse.pdf.flow import plain_text
from sitewalk.parse.queries import Query
from sitewalk.parse.words import folded
from sitewalk.questions.aliases import alias_urls
from sitewalk.questions.contents import Contents
from sitewalk.questions.passages import Passage, passages
from sitewalk.questions.pdfs.library import PdfLibrary, distinct
from sitewalk.questions.pdfs.records import page_url
from sitewalk.questions.pdfs.unread import note_unread
from sitewalk.questions.scoring import Scorer
from sitewalk.records import PageProgress, SearchResult
from sitewalk.store.queries import one_url
from sitewalk.store.queries.pdfs import KeptPdf
from sitewalk.store.reader import Reader
from sitewalk.store.search_index import SearchIndex
from sitewalk.text import excerpt
from sitewalk.urls.globs import Globs

log = logging.getLogger("sitewalk")

_VERSION = 3  # raise it when the text is indexed differently, and old indexes are rebuilt
_SNIPPET_REACH = 80


def search(
    contents: Contents,
    library: PdfLibrary,
    typed: str,
    globs: Sequence[str] | str,
    progress: PageProgress,
) -> Iterator[SearchResult]:
    """Pages and PDFs that have all the terms. The best scores 1."""
    query, reader, wanted = Query.of(typed), contents.reader, Globs(globs)
    contents.update(progress)
    note_unread(reader, wanted)
    shown = {pdf.key: pdf for pdf in distinct(library.read(library.admitted(wanted), progress))}
    indexed = {pdf.id: pdf.key for pdf in library.with_text()}
    index, source = SearchIndex(contents.derived), [_VERSION, contents.source, *library.source]
    if not index.is_made_from(source):
        from sitewalk.questions.indexing import add_pdfs, fill_index

        with index.remaking(source):
            fill_index(index, contents, progress)
            add_pdfs(index, library)
    scorer = Scorer(index, query, indexed)
    if scorer.missing_terms and len(query.terms) > 1:
        log.warning(f"No page has “{scorer.missing_terms[0]}”, and a page must have every word.")
    admitted = _admitted(reader, [id for id in scorer.pages if id not in indexed], wanted)
    scores = _without_copies(contents, {id: scorer.score(id) for id in admitted})
    pdfs = {id: shown[indexed[id]] for id in scorer.pages if indexed.get(id) in shown}
    scores |= {id: scorer.score(id) for id in pdfs}
    best = max(scores.values(), default=1.0)

    def result(id: int) -> SearchResult:
        score = round(scores[id] / best, 6)
        if id in pdfs:
            return _pdf_result(library, pdfs[id], scorer.best_pdf_page(id), score, query)
        url, title = reader.url_of(id), one_url.title_of(reader, id)
        section, text = _best_passage(contents, scorer, id, url)
        return SearchResult(url, title, score, _snippet(text, query), section)

    return map(result, _ranked(reader, scores))


def _pdf_result(
    library: PdfLibrary, pdf: KeptPdf, page: int, score: float, query: Query
) -> SearchResult:
    document = library.text_of(pdf)
    snippet = _snippet(plain_text(document.flows()[page - 1]), query)
    title = library.title_of(pdf, document)
    return SearchResult(pdf.url, title, score, snippet, page_url(pdf.url, page), page)


def _admitted(reader: Reader, ids: list[int], globs: Globs) -> Iterable[int]:
    """The pages that the globs admit, under their own URL or an alias."""
    if not globs:
        return ids
    by_alias = {main for alias, main in alias_urls(reader).items() if globs.admit(alias)}
    urls = zip(ids, map(reader.url_of, ids), strict=True)
    return (id for id, url in urls if globs.admit(url) or url in by_alias)


def _ranked(reader: Reader, scores: dict[int, float]) -> Iterator[int]:
    """Equals come in the usual order of URLs."""
    for _, equals in groupby(sorted(scores, key=scores.__getitem__, reverse=True), scores.get):
        yield from sorted(equals, key=lambda id: reader.url_order(reader.url_of(id)))


def _without_copies(contents: Contents, scores: dict[int, float]) -> dict[int, float]:
    """A copy gives way to its original, unless it goes by another title."""
    reader = contents.reader
    for copy, original in contents.originals().items():
        are_found = copy in scores and original in scores
        if are_found and one_url.title_of(reader, copy) == one_url.title_of(reader, original):
            scores[original] = max(scores[original], scores.pop(copy))
    return scores


def _best_passage(contents: Contents, scorer: Scorer, id: int, url: str) -> tuple[str, str]:
    """The URL of its section, and its text."""
    content = contents.of(id)
    by_passage, by_heading = scorer.inside(id)

    def merit(numbered: tuple[int, Passage]) -> tuple[float, bool]:
        number, passage = numbered
        score = by_passage.get(number, 0.0) + by_heading.get(passage.section, 0.0)
        return score, content.sections[passage.section].level > 0

    numbered = list(enumerate(passages(content)))
    if not numbered:
        return url, ""
    number, best = max(numbered, key=merit)
    _, trail = list(with_trails(content.sections[: best.section + 1]))[-1]
    is_bare_heading = best.text == content.sections[best.section].heading
    shown = numbered[number : number + 2] if is_bare_heading else [(number, best)]
    return section_url(url, trail), "\n".join(passage.text for _, passage in shown)


def _snippet(text: str, query: Query) -> str:
    """The page's own words, around the whole query if it stands there, or else around one term."""
    text = text.replace("\n", " ")
    haystack = folded(text)
    for term in (query.whole, *sorted(query.beginnings(), key=len, reverse=True)):
        if (start := _word_start(haystack, folded(term))) >= 0:
            return excerpt(text, start, start + len(term), _SNIPPET_REACH)
    return excerpt(text, 0, 0, 2 * _SNIPPET_REACH)


def _word_start(text: str, term: str) -> int:
    """Where `term` first begins a word; failing that, where it first stands at all."""
    first = start = text.find(term)
    while start > 0 and text[start - 1].isalnum():
        start = text.find(term, start + 1)
    return first if start < 0 else start
