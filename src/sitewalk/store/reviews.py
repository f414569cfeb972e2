"""A changed option is a query: it puts the rows that it bears on into the queue for reviews.

Nothing here decides what becomes of a URL. The frontier does, when the row's turn comes.
"""

from collections.abc import Iterable

from sitewalk.schedule.entries import Part, Role, Task
from sitewalk.store.writer import Writer
from sitewalk.web.levels import NO_LEVEL
from sitewalk.web.reasons import Reason

_REVIEW = f"""
UPDATE url SET task = {Task.REVIEW}, site = site_of(url),
    priority = coalesce(level, 0), sort_key = ''
"""
_SERVER_ERROR = "status IN (401, 403, 408, 429) OR status >= 500"


def of_skipped(writer: Writer, reasons: Iterable[Reason]) -> None:
    listed = ", ".join(f"'{reason}'" for reason in reasons)
    writer.run(f"{_REVIEW} WHERE state = 'skipped' AND reason IN ({listed})")


def of_unfinished(writer: Writer) -> None:
    """What is queued, and what was fetched without all that could be asked of it."""
    writer.run(
        f"{_REVIEW} WHERE task = {Task.FETCH} OR (state = 'fetched' AND have != {Part.ALL:d})"
    )


def of_embedded(writer: Writer) -> None:
    roles = Role.IMAGE | Role.ASSET | Role.VERSION
    writer.run(f"{_REVIEW} WHERE roles & {roles:d} AND have != {Part.ALL:d}")


def of_pages(writer: Writer) -> None:
    writer.run(f"{_REVIEW} WHERE id IN (SELECT id FROM answer WHERE is_page)")


def of_failed(writer: Writer) -> None:
    writer.run(
        f"{_REVIEW}, have = 0"
        f" WHERE state = 'failed' OR id IN (SELECT id FROM answer WHERE {_SERVER_ERROR})",
        "DELETE FROM robots WHERE reason IS NOT NULL",
    )


def of_too_large(writer: Writer) -> None:
    writer.run(f"{_REVIEW}, have = 0 WHERE reason = '{Reason.TOO_LARGE}'")


def of_every_way(writer: Writer) -> None:
    """Forget how each URL was met, so that the stored links are followed anew from the start.

    What is queued goes last, in case they no longer lead there.
    """
    writer.run(
        f"UPDATE url SET roles = roles & {Role.ACTS:d}, level = NULL, hops = 0",
        f"UPDATE url SET task = {Task.REVIEW}, priority = {NO_LEVEL}, sort_key = ''"
        " WHERE task IS NOT NULL",
    )
