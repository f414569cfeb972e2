"""What changed between two crawls."""

from sitewalk.questions.diff.changes import Comparison, diff
from sitewalk.questions.diff.one_page import text_diff

__all__ = ["Comparison", "diff", "text_diff"]
