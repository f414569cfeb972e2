"""What needs a fix: facts about each page, and one small rule for each problem."""

from sitewalk.audit.choices import Ignored, rule_infos
from sitewalk.audit.coverage import unchecked
from sitewalk.audit.findings import audit
from sitewalk.audit.page_table import page_details
from sitewalk.audit.problems import check

__all__ = ["Ignored", "audit", "check", "page_details", "rule_infos", "unchecked"]
