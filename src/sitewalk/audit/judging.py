"""Runs every rule, and sorts the faults into things to fix, each with its priority."""

import logging
import math
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from sitewalk.audit.choices import make_rules
from sitewalk.audit.faults import Fault
from sitewalk.audit.gathering import gather
from sitewalk.audit.indexing import Indexing, is_later_page
from sitewalk.audit.rule import ERROR, Rule
from sitewalk.audit.rules import BY_ID
from sitewalk.audit.survey import Reach, Survey
from sitewalk.content.selection import Selectors
from sitewalk.questions.rank import ranks_by_id
from sitewalk.settings import SEVERITIES
from sitewalk.store.fault_table import FaultRow, FaultTable
from sitewalk.store.reader import Reader
from sitewalk.urls.routes import split_place

log = logging.getLogger("sitewalk")

# How many pages must have a fault for it to be the template's.
_OUTSIDE_CONTENT = 3
_SHARE_OF_ALL, _FEWEST_WHOLE_PAGES, _FEWEST_IN_CONTENT = 0.8, 5, 10
_PARTICULARS = re.compile(r"(?<!\S)\S+:/\S*|[0-9][0-9.,]*(?: [KM]iB| bytes)?")
_POINTS_FOR_RANK = 30
_POINTS_BETWEEN_SEVERITIES = 35


def judge(
    reader: Reader,
    thresholds: Mapping[str, float],
    selectors: Selectors,
    is_ignored: Callable[[str, Fault], bool],
) -> FaultTable:
    """The caller closes the table."""
    survey = Survey(reader, selectors, is_audit=True)
    table = _table(survey, thresholds, is_ignored)
    if survey.indexing.is_preview:
        log.warning("The start page says noindex, so the site is judged as a preview. Is it one?")
    return table


def judge_baseline(
    reader: Reader, thresholds: Mapping[str, float], selectors: Selectors
) -> FaultTable:
    """Nothing is ignored in it: a fault of its template is known, on whichever pages it stood."""
    survey = Survey(reader, selectors, is_audit=True)
    return _table(survey, thresholds, lambda *_: False)


def _table(
    survey: Survey, thresholds: Mapping[str, float], is_ignored: Callable[[str, Fault], bool]
) -> FaultTable:
    rules = make_rules(thresholds)
    with survey.reader.snapshot():
        table = FaultTable(_rows(survey, rules, is_ignored))
    table.blame_template(partial(_enough_for_template, survey))
    table.rank(partial(_priority, max(len(survey.pages), 1)), survey.reader.url_order)
    return table


def _rows(
    survey: Survey, rules: list[Rule], is_ignored: Callable[[str, Fault], bool]
) -> Iterator[FaultRow]:
    ranks, reader = ranks_by_id(survey.reader), survey.reader
    for rule, found in gather(survey, rules):
        fault = _under_canonical_address(survey.indexing, rule, found)
        if fault is None:
            continue
        if rule.blames_template and fault.pattern is None:
            fault = fault._replace(pattern=_PARTICULARS.sub("", fault.detail))
        subject = fault.page if fault.page and reader.is_page(fault.page) else fault.url
        id = reader.id_of(survey.aliases.get(subject, subject))
        rank = float(ranks[id]) if id else 0.0
        yield FaultRow(
            rule.id,
            *fault,
            subject=subject,
            rank=rank,
            is_ignored=is_ignored(rule.id, fault),
            original=survey.indexing.originals.get(found.page or ""),
            found_on=found.page,
            found_line=found.line,
            is_on_alias=found.page in survey.aliases,
        )


def _under_canonical_address(indexing: Indexing, rule: Rule, fault: Fault) -> Fault | None:
    """A copy has no faults as a page. It may have a link that its original lacks."""
    originals = indexing.originals
    target, fragment = split_place(fault.url)
    if target != fault.url and (target == fault.page or indexing.is_second_address(target)):
        fault = fault._replace(url=f"{originals.get(target, target)}#{fragment}")
    if fault.url in originals and fault.page in (None, fault.url):
        return None
    if fault.page is None or fault.page not in originals:
        return fault
    is_view = "?" in fault.page and indexing.is_second_address(fault.page)
    if is_view and not is_later_page(fault.page):
        detail = f"in a view of this page that has a query, {fault.detail}"
        on_original = fault._replace(page=originals[fault.page], line=None, detail=detail)
        return on_original if rule.severity == ERROR else None
    return None if fault.is_outside_content and rule.severity != ERROR else fault


def _enough_for_template(survey: Survey, id: str, is_outside_content: bool) -> int:
    if is_outside_content:
        return _OUTSIDE_CONTENT
    rule = BY_ID[id]
    pages = survey.pages_within(max(rule.reach, Reach.DISTINCT))
    fewest = _FEWEST_WHOLE_PAGES if rule.blames_template else _FEWEST_IN_CONTENT
    return max(fewest, math.ceil(_SHARE_OF_ALL * pages))


def _priority(pages: int, rule: str, rank: float) -> float:
    """From 0 to 100. The severity sets the band, and the pages' share of all rank the place in it.

    The scale is logarithmic, since on a large site nearly every page has a tiny share.
    """
    band = SEVERITIES[::-1].index(BY_ID[rule].severity) * _POINTS_BETWEEN_SEVERITIES
    weight = math.log1p(10 * pages * min(rank, 1)) / math.log1p(10 * pages)
    return round(band + _POINTS_FOR_RANK * weight, 1)
