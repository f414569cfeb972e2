"""What a crawl says when it ends."""

from collections.abc import Iterator, Mapping

from sitewalk import Summary
from sitewalk.text import counted


def summary_lines(summary: Summary, file: str, requests: int, seconds: float) -> Iterator[str]:
    holds = f"{file} holds {counted(summary.pages, 'page')} and {counted(summary.links, 'link')}"
    if requests or summary.queued:
        yield f"{holds}, after {counted(requests, 'request')} in {seconds:,.1f} s."
    else:
        yield f"Nothing is left to fetch: {holds}. Add --fresh to crawl the site again."
    errors = {str(status): number for status, number in summary.statuses.items() if status >= 400}
    for label, counts in (
        ("Errors", errors),
        ("Failed", summary.failed),
        ("Skipped", summary.skipped),
    ):
        if counts:
            yield f"  {label}: {_tally(counts)}"
    if summary.first_trap:
        yield f"  The first trap: {summary.first_trap}"
    if summary.first_action:
        yield f"  The first action: {summary.first_action}"
    if summary.failed or any(
        status in (401, 403, 429) or status >= 500 for status in summary.statuses
    ):
        yield "  --retry-failed asks again for what failed or was refused."
    if summary.queued:
        yield f"  Still queued: {summary.queued:,}. Run the same command to go on."
    yield f"Next: sitewalk report {file} · sitewalk check {file} · sitewalk pages {file}"


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ({number:,})" for name, number in counts.items())
