"""`audit`: every rule's faults, as things to fix, the most pressing first."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import closing

from sitewalk.audit.baseline import Known, options_only_in, warn_of_other_root
from sitewalk.audit.choices import Ignored
from sitewalk.audit.faults import Fault
from sitewalk.audit.judging import judge, judge_baseline
from sitewalk.audit.rules import BY_ID
from sitewalk.content.selection import Selectors
from sitewalk.records import Finding
from sitewalk.store.fault_table import FaultTable, Ranked
from sitewalk.store.reader import Reader

log = logging.getLogger("sitewalk")


def audit(
    reader: Reader,
    ignored: Ignored,
    thresholds: Mapping[str, float],
    baseline: Reader | None,
    selectors: Selectors,
) -> Iterator[Finding]:
    known = None
    if baseline:
        warn_of_other_root(reader, baseline)
        for option in options_only_in(reader, baseline, ("sitemaps", "assets")):
            log.warning(f"The baseline was crawled without {option}, so old faults may seem new.")
        with closing(judge_baseline(baseline, thresholds, selectors)) as old:
            known = Known(reader, baseline, old.records())

    def is_ignored(rule: str, fault: Fault) -> bool:
        is_known = known is not None and known.has(rule, fault.url, fault.page, fault.pattern)
        return is_known or ignored.covers_fault(rule, fault)

    return _findings(judge(reader, thresholds, selectors, is_ignored))


def _findings(table: FaultTable) -> Iterator[Finding]:
    with closing(table):
        yield from map(_finding, table.records())


def _finding(each: Ranked) -> Finding:
    rule, detail = BY_ID[each.rule], each.detail
    if each.template_pages > 1:
        detail = f"on {each.template_pages:,} pages, so most likely in the template: {detail}"
    place = each.url, each.page, each.line, each.text
    return Finding(rule.id, rule.severity, *place, detail, rule.fix, each.priority, each.pages)
