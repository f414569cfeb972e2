"""What needs a fix. A false alarm is worse than a miss, so what we skipped is never broken."""

from sitewalk.questions.check.coverage import unchecked
from sitewalk.questions.check.problems import check

__all__ = ["check", "unchecked"]
