"""A site as clean text: a record for each page, or for each of its sections."""

import logging
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from sitewalk.content.markdown import count_words, split_section
from sitewalk.content.reading import text_hash
from sitewalk.content.trails import section_url, with_trails
from sitewalk.parse.page import has_noindex_header
from sitewalk.questions.contents import Contents
from sitewalk.questions.pdfs.library import PdfLibrary, distinct
from sitewalk.questions.pdfs.records import document_texts, pdf_page_texts
from sitewalk.records import PageProgress, PageText, SectionText
from sitewalk.store.queries import listings, one_url
from sitewalk.store.queries.pdfs import KeptPdf
from sitewalk.store.reader import Pages, Reader
from sitewalk.text import counted
from sitewalk.urls.globs import Globs

log = logging.getLogger("sitewalk")

_USUAL_INDEXABLE = 0.8  # with fewer, the rest are likely a wiki's forms and histories


class Choice(NamedTuple):
    globs: Sequence[str] | str
    skip_noindex: bool
    by_section: bool
    most_words: int | None


def text(
    contents: Contents, library: PdfLibrary, choice: Choice, progress: PageProgress
) -> Iterator[PageText]:
    """The pages, and then the PDFs."""
    contents.update(progress)
    pages = _chosen_pages(contents, choice.globs, choice.skip_noindex)
    pdfs = _chosen_pdfs(library, choice, progress)
    if choice.by_section or choice.most_words:
        most = choice.most_words
        return chain(_section_texts(contents, pages, most), pdf_page_texts(library, pdfs, most))
    return chain(_page_texts(contents, pages), document_texts(library, pdfs))


def _chosen_pdfs(library: PdfLibrary, choice: Choice, progress: PageProgress) -> list[KeptPdf]:
    wanted = library.admitted(Globs(choice.globs))
    if choice.skip_noindex:
        wanted = [pdf for pdf in wanted if not has_noindex_header(library.response(pdf).headers)]
    readable = library.read(wanted, progress) if wanted else []
    pdfs = distinct(readable)
    if copies := len(readable) - len(pdfs):
        log.warning(f"Left out: {counted(copies, 'copy of a PDF', 'copies of PDFs')}.")
    return pdfs


def _chosen_pages(contents: Contents, globs: Sequence[str] | str, skip_noindex: bool) -> Pages:
    pages = contents.distinct_pages(globs)
    indexable = without_noindex(contents.reader, pages)
    if skip_noindex:
        return indexable
    if 0 < len(indexable) < _USUAL_INDEXABLE * len(pages):
        share = f"{len(pages) - len(indexable):,} of these {len(pages):,} pages"
        log.warning(f"{share} say noindex. --skip-noindex leaves them out.")
    return pages


def without_noindex(reader: Reader, pages: Pages) -> Pages:
    hidden = set(listings.noindex_ids(reader))
    return Pages(reader, (id for id in pages.ids if id not in hidden))


def _page_texts(contents: Contents, pages: Pages) -> Iterator[PageText]:
    for page in pages:
        content, head = contents.of(page.id), one_url.head_of(contents.reader, page.id)
        yield PageText(
            url=page.url,
            title=head.title,
            description=head.description,
            lang=content.lang,
            fetched_at=head.fetched_at,
            words=content.words,
            markdown=content.markdown,
            hash=content.hash,
        )


def _section_texts(
    contents: Contents, pages: Pages, most_words: int | None
) -> Iterator[SectionText]:
    for page in pages:
        content, head = contents.of(page.id), one_url.head_of(contents.reader, page.id)
        for section, trail in with_trails(content.sections):
            if not section.text:  # only pictures
                continue
            parts = split_section(section, most_words) if most_words else [section]
            for number, part in enumerate(parts, start=1):
                yield SectionText(
                    url=section_url(page.url, trail),
                    title=head.title,
                    description=head.description,
                    lang=content.lang,
                    fetched_at=head.fetched_at,
                    words=count_words(part.text),
                    markdown=part.markdown,
                    hash=text_hash(part.text),
                    headings=[each.heading for each in trail],
                    part=number,
                )
