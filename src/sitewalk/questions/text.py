"""A site as clean text: a record for each page, or for each of its sections."""

from collections.abc import Iterator

from sitewalk.content.markdown import count_words, split_section
from sitewalk.content.reading import text_hash
from sitewalk.content.trails import section_url, with_trails
from sitewalk.questions.contents import Contents
from sitewalk.records import PageText, SectionText
from sitewalk.store.queries import one_url
from sitewalk.store.reader import Pages


def page_texts(contents: Contents, pages: Pages) -> Iterator[PageText]:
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


def section_texts(
    contents: Contents, pages: Pages, most_words: int | None
) -> Iterator[SectionText]:
    for page in pages:
        content, head = contents.of(page.id), one_url.head_of(contents.reader, page.id)
        for section, trail in with_trails(content.sections):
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
