"""Records from any part of a page, by selectors."""

from sitewalk.questions.extract.rows import extract

__all__ = ["extract"]
