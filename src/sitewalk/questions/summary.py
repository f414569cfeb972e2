"""A crawl in a few numbers."""

from dataclasses import dataclass

from sitewalk.store.reader import Reader
from sitewalk.web.reasons import Reason


@dataclass(frozen=True)
class Summary:
    pages: int
    links: int
    statuses: dict[int, int]
    failed: dict[str, int]  # by reason, most first
    skipped: dict[str, int]
    queued: int
    ended: str | None  # None while it runs, or if it was killed
    first_trap: str | None
    first_action: str | None


def summary(reader: Reader) -> Summary:
    def by_reason(state: str) -> dict[str, int]:
        query = "SELECT reason, count(*) FROM url WHERE state = ? GROUP BY 1 ORDER BY 2 DESC, 1"
        return dict(reader.rows(query, (state,)))

    def first(reason: str) -> str | None:
        query = "SELECT url, detail FROM url WHERE reason = ? ORDER BY depth IS NULL, depth, url"
        row = reader.row(query, (reason,))
        return f"{row[0]}: {row[1]}" if row else None

    return Summary(
        pages=reader.row("SELECT count(*) FROM answer WHERE is_page")[0],
        links=reader.row("SELECT sum(count) FROM link WHERE kind = 'link'")[0] or 0,
        statuses=dict(reader.rows("SELECT status, count(*) FROM answer GROUP BY 1")),
        failed=by_reason("failed"),
        skipped=by_reason("skipped"),
        queued=reader.row("SELECT count(*) FROM url WHERE state = 'queued'")[0],
        ended=reader.meta["ended"],
        first_trap=first(Reason.TRAP),
        first_action=first(Reason.ACTION),
    )
