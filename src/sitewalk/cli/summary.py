"""What a crawl says when it ends."""

import re
from collections.abc import Iterator, Mapping, Sequence

from sitewalk import Summary, Trap
from sitewalk.text import counted, in_units

_MOST_TRAPS = 20
_ORIGIN = re.compile("^https?://[^/]+")  # the example shows it


def summary_lines(summary: Summary, file: str, requests: int, seconds: float) -> Iterator[str]:
    holds = _holds(summary, file)
    if requests or summary.queued:
        yield f"{holds}, after {counted(requests, 'request')} in {seconds:,.1f} s."
    else:
        yield f"Nothing is left to fetch: {holds}."
        yield f"  To crawl again, use --since {file} -o NEW.db, or --fresh to replace this crawl."
    yield from _fates(summary)
    yield from _trap_lines(summary.traps, file)
    if summary.first_action:
        yield f"  The first action: {summary.first_action}"
    if summary.incomplete:
        pages = counted(summary.incomplete, "page")
        yield f"  {pages} may be incomplete, such as {summary.first_incomplete}"
        yield "  Only --fresh renders a stored page again."
    has_failed = summary.failed.keys() - {"too-large"}
    if has_failed or any(status in (401, 403, 429) or status >= 500 for status in summary.statuses):
        yield "  --retry-failed asks again for what failed or was refused."
    if summary.queued:
        yield f"  Still queued: {summary.queued:,}. Run the same command to go on."
    yield _next_steps(file)


def archive_summary_lines(summary: Summary, file: str) -> list[str]:
    return [f"{_holds(summary, file)}. Nothing was requested.", *_fates(summary), _next_steps(file)]


def _holds(summary: Summary, file: str) -> str:
    files = f", {counted(summary.files, 'file')} ({in_units(summary.file_bytes)})"
    pages = counted(summary.pages, "page") + (files if summary.files else "")
    return f"{file} holds {pages} and {counted(summary.links, 'link')}"


def _fates(summary: Summary) -> Iterator[str]:
    failed = dict(summary.failed)
    too_large = failed.pop("too-large", 0)
    errors = {str(status): number for status, number in summary.statuses.items() if status >= 400}
    for label, counts in (
        ("Errors", errors),
        ("Failed", failed),
        ("Skipped", summary.skipped),
    ):
        if counts:
            yield f"  {label}: {_tally(counts)}"
    if too_large:
        yield f"  Refused as too large: {too_large:,}, such as {summary.first_too_large}"


def _next_steps(file: str) -> str:
    commands = (f"sitewalk {name} {file}" for name in ("report", "check", "audit", "pages"))
    return f"Next: {' · '.join(commands)}"


def _trap_lines(traps: Sequence[Trap], file: str) -> Iterator[str]:
    if not traps:
        return
    yield f"  Cut as traps, since nothing new came back; {traps[0].option} would follow them:"
    for trap in traps[:_MOST_TRAPS]:
        tried = "" if trap.tried is None else f"{trap.tried:,} tried, "
        pattern = _ORIGIN.sub("", trap.pattern)
        yield f"    {pattern}: {tried}{trap.left:,} left, such as {trap.example}"
    if len(traps) > _MOST_TRAPS:
        yield f"    And {len(traps) - _MOST_TRAPS:,} more, which `sitewalk report {file}` lists."
    if note := next((trap.note for trap in traps if trap.note), None):
        yield f"  {note}"


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ({number:,})" for name, number in counts.items())
