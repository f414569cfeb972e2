"""What needs a fix: facts about each page, and one small rule for each problem."""

from sitewalk.audit.coverage import unchecked
from sitewalk.audit.problems import check

__all__ = ["check", "unchecked"]
