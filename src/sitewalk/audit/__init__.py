"""What needs a fix: facts about each page, and one small rule for each problem."""

from sitewalk.audit.baseline import Identity, Known, options_only_in
from sitewalk.audit.choices import Ignored, rule_infos
from sitewalk.audit.coverage import unchecked, was_cut
from sitewalk.audit.findings import audit
from sitewalk.audit.judging import judge, judge_baseline
from sitewalk.audit.page_table import page_details
from sitewalk.audit.problems import check
from sitewalk.audit.rule import Rule
from sitewalk.audit.rules import BY_ID

__all__ = [
    "BY_ID",
    "Identity",
    "Ignored",
    "Known",
    "Rule",
    "audit",
    "check",
    "judge",
    "judge_baseline",
    "options_only_in",
    "page_details",
    "rule_infos",
    "unchecked",
    "was_cut",
]
