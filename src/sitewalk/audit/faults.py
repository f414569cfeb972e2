"""What a rule finds."""

from typing import NamedTuple, Self


class Fault(NamedTuple):
    url: str  # the target; or the href, if that is no URL
    page: str | None
    line: int | None
    text: str | None
    detail: str
    is_outside_content: bool = False  # as a menu is, or the `head`
    pattern: str | None = None  # what a template would have written to make it, such as the href

    @classmethod
    def of_page(
        cls, url: str, detail: str, line: int | None = None, text: str | None = None
    ) -> Self:
        """A fault of the page as a whole."""
        return cls(url, url, line, text, detail)
