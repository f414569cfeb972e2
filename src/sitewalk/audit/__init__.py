"""What needs a fix. A false alarm is worse than a miss, so what we skipped is never broken."""

from sitewalk.audit.coverage import unchecked
from sitewalk.audit.problems import check

__all__ = ["check", "unchecked"]
