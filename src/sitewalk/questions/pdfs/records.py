"""PDFs as records of `text`: one for each document, or for each of its pages."""

import re
from collections.abc import Iterable, Iterator

from sitewalk.content.markdown import count_words
from sitewalk.content.markdown.escaping import paragraph_markdown
from sitewalk.content.reading import text_hash
from sitewalk.parse.pdf.flow import BREAK, JOINT, PARAGRAPH, UNSPACED, WRAP, plain_text
from sitewalk.questions.pdfs.library import PdfLibrary
from sitewalk.records import PageText, SectionText
from sitewalk.store.queries import one_url
from sitewalk.store.queries.pdfs import KeptPdf

# Not inside a divided word.
_LINE_START = re.compile(f"(?<=[{WRAP}{BREAK}])|(?<=[{UNSPACED}]{JOINT})")


def page_url(url: str, page: int) -> str:
    """A browser opens the PDF at that page (RFC 8118)."""
    return f"{url}#page={page}"


def document_texts(library: PdfLibrary, pdfs: Iterable[KeptPdf]) -> Iterator[PageText]:
    for pdf in pdfs:
        document = library.text_of(pdf)
        flows = {page: flow for page, flow in enumerate(document.flows(), start=1) if flow}
        text = "\n".join(map(plain_text, flows.values()))
        marked = (f"<!-- page {page} -->\n\n{_markdown(flow)}" for page, flow in flows.items())
        yield PageText(
            url=pdf.url,
            title=library.title_of(pdf, document),
            description=document.subject or None,
            lang=None,
            fetched_at=one_url.head_of(library.reader, pdf.id).fetched_at,
            words=count_words(text),
            markdown="\n\n".join(marked),
            hash=text_hash(text),
        )


def pdf_page_texts(
    library: PdfLibrary, pdfs: Iterable[KeptPdf], most_words: int | None
) -> Iterator[SectionText]:
    for pdf in pdfs:
        document = library.text_of(pdf)
        title = library.title_of(pdf, document)
        fetched_at = one_url.head_of(library.reader, pdf.id).fetched_at
        for page, flow in enumerate(document.flows(), start=1):
            for number, part in enumerate(_parts(flow, most_words), start=1):
                text = plain_text(part)
                yield SectionText(
                    url=page_url(pdf.url, page),
                    title=title,
                    description=document.subject or None,
                    lang=None,
                    fetched_at=fetched_at,
                    words=count_words(text),
                    markdown=_markdown(part),
                    hash=text_hash(text),
                    headings=[],
                    part=number,
                    page=page,
                )


def _parts(flow: str, most_words: int | None) -> list[str]:
    """Cut between paragraphs. Their ends are only guessed, so a long one is cut between lines."""
    if not (flow and most_words):
        return [flow] if flow else []
    parts, size = [""], 0
    for paragraph in flow.split(PARAGRAPH):
        is_long = count_words(plain_text(paragraph)) > most_words
        for piece in _LINE_START.split(paragraph) if is_long else [paragraph]:
            words = count_words(plain_text(piece))
            if size and size + words > most_words:
                parts.append("")
                size = 0
            parts[-1] += piece
            size += words
        parts[-1] += PARAGRAPH
    return [part.strip() for part in parts]


def _markdown(flow: str) -> str:
    paragraphs = flow.replace(JOINT, "").replace(WRAP, " ").split(PARAGRAPH)
    return "\n\n".join(paragraph_markdown(each.replace(BREAK, "\n")) for each in paragraphs)
