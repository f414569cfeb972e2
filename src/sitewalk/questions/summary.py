"""A crawl in a few numbers."""

from sitewalk.questions.hints import incomplete_pages
from sitewalk.questions.traps import traps
from sitewalk.records import Summary
from sitewalk.store.queries import totals
from sitewalk.store.reader import Reader
from sitewalk.web.reasons import Reason


def summary(reader: Reader) -> Summary:
    def first(reason: Reason) -> str | None:
        found = totals.nearest_with(reader, reason)
        return ": ".join(found) if found else None

    files, file_bytes = totals.files(reader)
    incomplete, first_incomplete = incomplete_pages(reader)
    return Summary(
        pages=totals.page_count(reader),
        links=totals.link_count(reader),
        statuses=totals.by_status(reader),
        failed=totals.by_reason(reader, "failed"),
        skipped=totals.by_reason(reader, "skipped"),
        queued=totals.queued_count(reader),
        first_trap=first(Reason.TRAP),
        first_action=first(Reason.ACTION),
        traps=traps(reader),
        files=files,
        file_bytes=file_bytes,
        first_too_large=first(Reason.TOO_LARGE),
        incomplete=incomplete,
        first_incomplete=first_incomplete,
    )
