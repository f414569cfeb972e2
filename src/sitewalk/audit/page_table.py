"""`audit --pages`: the facts of each page, with no judgement."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from sitewalk.audit.scan import Scanner
from sitewalk.audit.survey import ScannedPage, Survey
from sitewalk.content.selection import Selectors
from sitewalk.questions.each_page import each_page
from sitewalk.questions.graph import link_graph
from sitewalk.records import PageDetails
from sitewalk.store.queries import timings, totals, weights
from sitewalk.store.reader import Reader


def page_details(reader: Reader, selectors: Selectors) -> Iterator[PageDetails]:
    with reader.snapshot():
        survey = Survey(reader, selectors, is_audit=True)
        inlinks, seconds = _inlinks(survey), np.full(totals.last_url_id(reader) + 1, np.nan)
        for id, value in timings.seconds_by_id(reader):
            seconds[id] = value
        scanner = Scanner(survey.markup_reader, {}, set(), {}, exact_words_up_to=math.inf)
        for number, (ref, scan) in enumerate(each_page(reader, survey.pages, scanner)):
            if survey.indexing.is_second_address(ref.url):
                continue
            page = ScannedPage(survey, number, ref, scan)
            head, why_not = page.head, _why_not_indexable(page)
            yield PageDetails(
                url=page.url,
                title=head.title.text or None,
                description=head.description.text or None,
                h1=head.h1s[0].text if head.h1s else None,
                words=page.body.words,
                canonical=head.canonicals[0].url if head.canonicals else None,
                indexable=why_not is None,
                why_not=why_not,
                inlinks=int(inlinks[page.main.id]),
                depth=page.depth,
                bytes=weights.size_of(reader, page.id),
                seconds=None if np.isnan(seconds[page.id]) else float(seconds[page.id]),
            )


def _inlinks(survey: Survey) -> NDArray[np.int64]:
    """By id: how many other pages link to it, through redirects too. Copies do not count."""
    reader = survey.reader
    graph = link_graph(reader, with_nofollow=True)
    ids = np.asarray(graph.pages.ids)
    copies = survey.indexing.originals.keys() - survey.aliases.values()
    is_counted = ~np.isin(ids, [reader.id_of(url) or 0 for url in copies])
    counts = np.zeros(totals.last_url_id(reader) + 1, np.int64)
    for sources, targets in graph.blocks():
        np.add.at(counts, ids[targets[is_counted[sources]]], 1)
    return counts


def _why_not_indexable(page: ScannedPage) -> str | None:
    indexing = page.survey.indexing
    if page.url in page.survey.walled:
        return "a bot wall answered"
    if page.url in indexing.noindex:
        return f"{indexing.noindex_sign(page.url)} says noindex"
    if canonical := indexing.other_canonical(page.url):
        return f"it names {canonical} as canonical"
    if page.scan.forwards:
        return "it forwards to another page"
    return "it says that it was not found" if page.body.says_not_found else None
