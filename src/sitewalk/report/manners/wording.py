"""The manners record in plain sentences."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any

from sitewalk.report.manners.earlier import EarlierRecord
from sitewalk.report.manners.hosts import HostAccount
from sitewalk.report.manners.runs import RunRecord
from sitewalk.settings import Settings, flag
from sitewalk.text import counted
from sitewalk.web.runs import ABANDONED

_ENDINGS = {
    "done": "when it had fetched all that it was allowed to",
    "stopped": "when it had found what it was looking for",
    "interrupted": "when it was interrupted",
    "max-time": "at its time limit",
    "paused": "when a host asked for a long pause, or stopped answering",
    "logged-out": "when it was not logged in",
    "closed": "without following any link",
    "error": "with an error",
}
_FAILURES = {
    ABANDONED: "under way when the run ended",
    "dns": "name not found",
    "connect": "no connection",
    "tls": "no secure connection",
    "proxy": "stopped at the proxy",
    "private": "private address",
    "timeout": "timed out",
    "connection": "connection lost",
    "protocol": "not HTTP",
}
_ACCESS = {
    "login": "a login form",
    "password": "a password",
    "cookies": "given cookies",
    "headers": "given headers",
    "certificate": "a client certificate",
}
_NAMED_OPTIONS = ("user_agent", "ignore_robots", "delay", "connections")


def summary(runs: Sequence[RunRecord], earlier: EarlierRecord | None) -> Iterator[str]:
    accounts = [account for each in runs for account in each.accounts]
    if earlier:
        yield from _earlier_summary(earlier)
    if requests := sum(each.requests for each in accounts):
        hosts = counted(len({each.host for each in accounts if each.requests}), "host")
        made = f"{counted(requests, 'request')} to {hosts}, in {counted(len(runs), 'run')}"
        yield f"{'Since then, the' if earlier else 'The'} crawler made {made}."
        ignoring = (each for each in runs if each.run.options["ignore_robots"])
        if not any(each.requests or each.may_lack_requests for each in ignoring):
            has_exception = any(each.forbidden_login_steps for each in runs)
            yield f"It obeyed robots.txt{', except to log in' if has_exception else ''}."
        pauses = sum(each.pauses for each in accounts)
        yield f"Hosts asked for {counted(pauses, 'pause') if pauses else 'no pause'}."
    elif any(each.may_lack_requests for each in runs):
        yield "The log has no request that reached a server."
    elif not earlier:
        yield "No request reached a server."
    if unsent := sum(each.unsent.total() for each in accounts):
        yield f"Not counted: {counted(unsent, 'attempt')} that never reached a server."
    if any(each.from_disk for each in accounts) or (earlier and earlier.from_disk):
        yield "A folder was read from the disk, which takes no request to a server."


def of_archives(names: Sequence[str]) -> Iterator[str]:
    others = f" and {counted(len(names) - 1, 'more file')}" if names[1:] else ""
    yield f"The pages were read from the archive {PurePath(names[0]).name}{others}."
    yield "sitewalk made no request, and cannot speak for the program that made the archive."


def _earlier_summary(earlier: EarlierRecord) -> Iterator[str]:
    if earlier.requests:
        made = f"{counted(earlier.requests, 'request')} to {counted(earlier.hosts.total, 'host')}"
        yield f"An older release of sitewalk made or tried {made}, and kept no record of its runs."
    else:
        yield "An older release of sitewalk made no request to a server."


def warnings(runs: Sequence[RunRecord], earlier: EarlierRecord | None) -> Iterator[str]:
    if earlier and earlier.forbidden.total:
        urls = counted(earlier.forbidden.total, "URL")
        yield f"The crawl fetched {urls} that the stored robots.txt forbids."
    if earlier and earlier.requests and not earlier.has_ended:
        yield "A run of an older release did not end, so its last requests may be missing."
    for record in runs:
        yield from warnings_of(record)


def warnings_of(record: RunRecord) -> Iterator[str]:
    name = f"Run {record.run.number}"
    if record.forbidden.total:
        urls = counted(record.forbidden.total, "URL")
        yield f"{name} ignored robots.txt and fetched {urls} that it forbids."
    if record.unjudged:
        yield (
            f"{name} fetched {counted(record.unjudged, 'URL')} though robots.txt could not be "
            "read, so it is not known what was allowed."
        )
    hurried = [each.host for each in record.accounts if each.was_hurried]
    if hurried and record.run.options["ignore_robots"]:
        hosts = hurried[0] if len(hurried) == 1 else counted(len(hurried), "host")
        yield f"{name} went faster than the Crawl-delay of {hosts}."
    if record.may_lack_requests:
        fate = "was killed or could not write its file"
        if record.is_last:
            fate = "is still running, was killed, or could not write its file"
        yield f"{name} {fate}, so its last requests may be missing from the record."


def course(record: RunRecord) -> Iterator[str]:
    """When a run began, how it ended, and what it did."""
    run = record.run
    if run.ended_at is None or run.ended is None:
        yield f"It began at {moment(run.began_at)}, and has no recorded end."
    else:
        how = _ENDINGS.get(run.ended, run.ended)
        yield f"It began at {moment(run.began_at)}, and ended at {moment(run.ended_at)} {how}."
    if record.requests:
        at_least = "at least " if record.may_lack_requests else ""
        yield f"It made {at_least}{counted(record.requests, 'request')}."
    elif not record.may_lack_requests:
        yield "No request of it reached a server."
    if unsure := sum(each.unsure for each in record.accounts):
        yield f"Of those, {unsure:,} broke off before it was known whether the server had them."
    if from_disk := sum(each.from_disk for each in record.accounts):
        yield f"It looked up {counted(from_disk, 'address', 'addresses')} in a folder on the disk."


def settings_of(options: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    delay = options["delay"]
    yield "User agent", options["user_agent"]
    yield "robots.txt", "ignored on the start sites" if options["ignore_robots"] else "obeyed"
    if delay is None:
        yield "Delay", "the default: 1 s, or none on the crawler's own machine"
    else:
        yield "Delay", "as long as the last answer took" if delay == "auto" else f"{delay:g} s"
    if options["connections"] and delay != "auto":
        yield "Connections to a host", str(options["connections"])
    elif delay is None:
        yield "Connections to a host", "the default: 1, or 16 on the crawler's own machine"
    else:
        yield "Connections to a host", "1"
    yield "Other options", " ".join(_other_options(options)) or "none"


def _other_options(options: Mapping[str, Any]) -> Iterator[str]:
    for name, value in options.items():
        if name in _NAMED_OPTIONS or value == getattr(Settings, name, None):
            continue
        if isinstance(value, list | tuple):
            yield from (f"{flag(name)} {each}" for each in value)
        else:
            yield flag(name) if value is True else f"{flag(name)} {value}"


def access_of(kinds: Sequence[str]) -> Iterator[tuple[str, str]]:
    yield "Credentials", ", ".join(_ACCESS[kind] for kind in kinds if kind in _ACCESS) or "none"
    if "proxy" in kinds:
        yield "Proxy", "set, though it may not cover every host"


def statuses(counts: Counter[int]) -> str:
    return ", ".join(f"{status} ({count:,})" for status, count in sorted(counts.items())) or "none"


def failures(counts: Counter[str]) -> str:
    parts = (f"{_FAILURES.get(name, name)} ({count:,})" for name, count in counts.most_common())
    return ", ".join(parts) or "none"


def pauses(account: HostAccount) -> str:
    if account.longest_pause:
        return f"{account.pauses:,}, of up to {seconds(account.longest_pause)}"
    return f"{account.pauses:,}" if account.pauses else "none"


def gap(smallest: float | None) -> str:
    if smallest is None:
        return "–"
    return f"{smallest:.3f} s" if smallest else "0 s: in parallel"


def seconds(length: float) -> str:
    return f"{round(length, 3):,.12g} s" if length else "none"


def moment(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M:%S} UTC"
