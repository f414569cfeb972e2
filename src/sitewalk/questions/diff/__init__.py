"""What changed between two crawls."""

from sitewalk.questions.diff.changes import diff
from sitewalk.questions.diff.one_page import text_diff

__all__ = ["diff", "text_diff"]
