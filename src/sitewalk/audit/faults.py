"""What a rule finds."""

from typing import NamedTuple


class Fault(NamedTuple):
    """Its first fields are a `Problem`'s."""

    url: str  # the target; or the href, if that is no URL
    page: str | None
    line: int | None
    text: str | None
    detail: str
