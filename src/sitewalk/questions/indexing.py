"""Makes the full-text index."""

import math
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import unquote

from sitewalk.content.markdown import count_words
from sitewalk.content.reading import Content
from sitewalk.parse.page import has_noindex_header
from sitewalk.parse.words import as_one_word, indexable, with_humps_apart
from sitewalk.questions.contents import Contents
from sitewalk.questions.graph import link_graph
from sitewalk.questions.passages import passages
from sitewalk.questions.pdfs.library import PdfLibrary
from sitewalk.questions.rank import page_rank
from sitewalk.records import PageProgress
from sitewalk.store.queries import links, one_url
from sitewalk.store.search_index import Field, SearchIndex
from sitewalk.urls.parts import target_of

_RANK_WEIGHT = 0.1  # a page with 1,000 times the average rank gains 70%: text still counts most
_INDEX_PENALTY = 0.9  # what a page of nothing but links loses
_LENGTH_WEIGHT = 0.12  # a long page matches by chance: one of 20,000 words loses a fifth
_USUAL_WORDS = 3000
_NOINDEX_SHARE = 0.5  # for such pages as a wiki's edit forms and old revisions
_RANK_OF_PDF = 1.0  # PageRank is of pages alone, so it counts as an average one


def fill_index(index: SearchIndex, contents: Contents, progress: PageProgress) -> None:
    reader = contents.reader
    graph = link_graph(reader)
    ranks = (page_rank(graph) * len(graph.pages)).tolist()
    # Rows go in fastest in the order of their ids.
    for done, (id, rank) in enumerate(sorted(zip(graph.pages.ids, ranks, strict=True)), start=1):
        content, head = contents.of(id), one_url.head_of(reader, id)
        fields = _fields(reader.url_of(id), head.title or "", content)
        for field, texts in fields.items():
            index.add(field, id, map(indexable, texts))
        boost = _boost(content.words, content.linked_words, rank)
        index.add_page(id, boost * (_NOINDEX_SHARE if head.noindex else 1))
        if progress:
            progress(done, len(graph.pages))
    for id, texts in links.texts_by_target(reader):
        index.add(Field.LINK, id, map(indexable, texts))


def add_pdfs(index: SearchIndex, library: PdfLibrary) -> None:
    """Each distinct one, under its nearest URL. A row's number is its page's, and 0 the title."""
    for pdf in sorted(library.with_text()):
        document = library.text_of(pdf)
        title, texts = library.title_of(pdf, document), document.texts()
        names = [title, *(name for _, name in document.bookmarks)]
        headings = defaultdict(list)
        for page, name in document.bookmarks:
            headings[page].append(with_humps_apart(name))
        fields: dict[Field, Iterable[str]] = {
            Field.TITLE: [title],
            Field.PATH: [unquote(target_of(pdf.url))],
            Field.HEADING: ("\n".join(headings[page]) for page in range(len(texts) + 1)),
            Field.NAME: map(with_humps_apart, names),
            Field.WHOLE_NAME: map(as_one_word, names),
            Field.PASSAGE: [title, *texts],
            Field.LINK: library.link_texts(pdf),
        }
        for field, rows in fields.items():
            index.add(field, pdf.id, map(indexable, rows))
        boost = _boost(sum(map(count_words, texts)), linked_words=0, rank=_RANK_OF_PDF)
        is_hidden = has_noindex_header(library.response(pdf).headers)
        index.add_page(pdf.id, boost * (_NOINDEX_SHARE if is_hidden else 1))


def _fields(url: str, title: str, content: Content) -> dict[Field, Iterable[str]]:
    headings = [section.heading for section in content.sections]
    # Of `class queue.Queue(maxsize)`, people look for `queue.Queue` or `Queue`.
    terms = [term.partition("(")[0].strip() for term in content.terms]
    short_terms = {term.rpartition(mark)[2] for term in terms for mark in " ."}
    first, *later = [passage.text for passage in passages(content)] or [""]
    return {
        Field.TITLE: [title],
        Field.PATH: [unquote(target_of(url))],
        Field.HEADING: map(with_humps_apart, headings),
        Field.NAME: map(with_humps_apart, [title, *headings, *terms]),
        Field.WHOLE_NAME: map(as_one_word, [title, *headings, *sorted(short_terms)]),
        Field.PASSAGE: [f"{title}\n{first}", *later],
    }


def _boost(words: int, linked_words: int, rank: float) -> float:
    link_share = min(linked_words / max(words, 1), 1)
    popularity = 1 + _RANK_WEIGHT * math.log1p(rank)
    length = 1 + _LENGTH_WEIGHT * math.log1p(words / _USUAL_WORDS)
    return popularity * (1 - _INDEX_PENALTY * link_share) / length
