"""Which table a user means."""

from sitewalk.parse.selectors import check_css


def table_choice(which: int | str) -> int | str:
    """An index, or a selector that is known to be valid."""
    if isinstance(which, int) or which.strip().removeprefix("-").isdecimal():
        return int(which)
    check_css(which)
    return which
