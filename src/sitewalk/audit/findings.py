"""`audit`: every rule's faults, as things to fix, the most pressing first."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from functools import partial

from sitewalk.audit.baseline import Identity
from sitewalk.audit.choices import Ignored, make_rules
from sitewalk.audit.faults import Fault
from sitewalk.audit.gathering import gather
from sitewalk.audit.rule import ERROR, SEVERITIES, Rule
from sitewalk.audit.rules import BY_ID
from sitewalk.audit.survey import Reach, Survey
from sitewalk.content.selection import Selectors
from sitewalk.questions.rank import ranks_by_id
from sitewalk.records import Finding
from sitewalk.store.fault_table import Entry, FaultTable, Ranked
from sitewalk.store.reader import Reader

_SHARED_BY = 3  # pages that have a fault outside their content, for it to be the template's
_WIDESPREAD, _FEWEST_WIDESPREAD = 0.8, 5  # the share and number of pages, for any other fault
_POINTS_FOR_RANK = 30
_POINTS_BETWEEN_SEVERITIES = 35


def audit(
    reader: Reader,
    ignored: Ignored,
    thresholds: Mapping[str, float],
    baseline: Reader | None,
    selectors: Selectors,
) -> Iterator[Finding]:
    known = (
        _Known(reader, baseline, _ranked(baseline, ignored, thresholds, selectors))
        if baseline
        else None
    )
    return map(_finding, _ranked(reader, ignored, thresholds, selectors, known))


class _Known:
    """A baseline's faults. One that its template has is known on every page, new ones too."""

    def __init__(self, reader: Reader, baseline: Reader, old: Iterable[Ranked]) -> None:
        self._identity, identity = Identity(reader, baseline), Identity(baseline, reader)
        self._keys = set()
        for each in old:
            url = "" if each.is_whole_rule else each.url
            self._keys.add(identity(each.rule, url, "*" if each.template_pages else each.page))

    def has(self, entry: Entry) -> bool:
        places = ((entry.url, entry.page), (entry.url, "*"), ("", "*"))
        return any(self._identity(entry.rule, url, page) in self._keys for url, page in places)


def _ranked(
    reader: Reader,
    ignored: Ignored,
    thresholds: Mapping[str, float],
    selectors: Selectors,
    known: _Known | None = None,
) -> Iterator[Ranked]:
    rules = make_rules(thresholds)
    with reader.snapshot():
        survey = Survey(reader, selectors, is_thorough=True)
        entries = (
            each
            for each in _entries(survey, rules)
            if not ignored.covers(each.rule, each.url, each.page)
            and not (known and known.has(each))
        )
        table = FaultTable(entries)
    _blame_template(table, survey)
    return _closing(table, table.ranked(partial(_priority, len(survey.pages)), reader.url_order))


def _closing(table: FaultTable, rows: Iterator[Ranked]) -> Iterator[Ranked]:
    with closing(table):
        yield from rows


def _entries(survey: Survey, rules: list[Rule]) -> Iterator[Entry]:
    ranks, reader = ranks_by_id(survey.reader), survey.reader
    for rule, found in gather(survey, rules):
        if fault := _under_canonical_address(survey, rule, found):
            is_on_page = fault.page is not None and reader.is_page(fault.page)
            subject = fault.page if fault.page and is_on_page else fault.url
            original = survey.indexing.originals.get(fault.page or "")
            id = reader.id_of(survey.aliases.get(subject, subject))
            yield Entry(rule.id, *fault, subject, original, float(ranks[id]) if id else 0.0)


def _under_canonical_address(survey: Survey, rule: Rule, fault: Fault) -> Fault | None:
    """A copy has no faults as a page. It may have a link that its original lacks."""
    originals = survey.indexing.originals
    target, mark, fragment = fault.url.partition("#")
    if mark and (target == fault.page or survey.indexing.is_second_address(target)):
        fault = fault._replace(url=f"{survey.original_of(target)}#{fragment}")
    if fault.url in originals and fault.page in (None, fault.url):
        return None
    is_minor = rule.severity != ERROR and fault.is_outside_content
    return None if fault.page in originals and (is_minor or rule.reach) else fault


def _blame_template(table: FaultTable, survey: Survey) -> None:
    def nearly_all(reach: Reach) -> int:
        return max(_FEWEST_WIDESPREAD, math.ceil(_WIDESPREAD * survey.pages_within(reach)))

    for id, pages in table.pages_by_rule().items():
        if BY_ID[id].blames_template and pages >= nearly_all(BY_ID[id].reach):
            table.blame_template_for_rule(id)
    table.blame_template_for_targets(_SHARED_BY, nearly_all(Reach.DISTINCT))


def _priority(pages: int, rule: str, rank: float) -> float:
    """From 0 to 100. The severity sets the band, and the pages' share of all rank the place in it.

    The scale is logarithmic, since on a large site nearly every page has a tiny share.
    """
    band = SEVERITIES[::-1].index(BY_ID[rule].severity) * _POINTS_BETWEEN_SEVERITIES
    weight = math.log1p(10 * pages * min(rank, 1)) / math.log1p(10 * pages)
    return round(band + _POINTS_FOR_RANK * weight, 1)


def _finding(each: Ranked) -> Finding:
    rule, detail = BY_ID[each.rule], each.detail
    if each.template_pages:
        detail = f"on {each.template_pages:,} pages, so most likely in the template: {detail}"
    place = each.url, each.page, each.line, each.text
    return Finding(rule.id, rule.severity, *place, detail, rule.fix, each.priority, each.pages)
