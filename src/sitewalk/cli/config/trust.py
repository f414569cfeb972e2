"""What a file may say if it was merely found, as in a repository that somebody else wrote.

All that is not allowed here is refused, so a new option is safe until it has been thought about.
"""

import os
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sitewalk import InputError
from sitewalk.cli.config.keys import Entry
from sitewalk.policy.pace import DEFAULT_DELAY, LOOPBACK_CONNECTIONS
from sitewalk.settings import OPTIONS, Settings
from sitewalk.urls.addresses import is_loopback
from sitewalk.urls.parts import host_of
from sitewalk.urls.typed import looks_like_url, typed_url

# Only a start site gets credentials, and `subdomains` makes none. Each robots dialect binds on top
# of the standard one, so none is laxer.
_HARMLESS = frozenset(
    {
        *("site-url", "depth", "max-pages", "max-time", "include", "exclude", "under-path"),
        *("subdomains", "sitemaps", "unlinked", "obey-nofollow", "robots", "since"),
        *("assets", "external", "images", "render"),
        *("timeout", "max-wait", "max-page-size", "max-image-size"),
        *("baseline", "ignore", "thresholds", "source-dir", "fail-on", "pages"),
        *("format", "limit", "quiet", "page", "keep", "drop"),
        *("regex", "ignore-case", "source", "first", "sections", "max-words", "skip-noindex"),
        *("table", "numbers", "locale", "stack", "max-table-cells", "each"),
        *("filter", "damping", "url", "to"),
    }
)
_MOST_WORKERS = 16
_REACH_OTHER_SITES = ("external", "images", "render", "urls_from")


def check_found(entry: Entry, path: Path) -> None:
    if entry.name not in _HARMLESS and entry.value not in ([], _default(entry)):
        raise _refusal(entry, "cannot be set", path)


def check_for_crawl(
    entries: Sequence[Entry], path: Path, starts: Sequence[str], options: Mapping[str, Any]
) -> None:
    """Some entries are harmless only in some crawls. `options` are all that this one has."""
    names = {entry.name for entry in entries}
    is_local = _stays_local(starts, options)
    # The user's own delay means one connection, on loopback too.
    may_hurry = is_local and (options.get("delay") is None or "delay" in names)
    most = {
        "connections": LOOPBACK_CONNECTIONS if may_hurry else 1,
        "retries": Settings.retries,
        "workers": _MOST_WORKERS,
    }
    for entry in entries:
        if entry.name == "delay":
            if not is_local and _least_wait(entry.value) < DEFAULT_DELAY:
                fault = f"cannot be under {DEFAULT_DELAY:g} s, where other machines may be asked,"
                raise _refusal(entry, fault, path)
        elif entry.name in most:
            if entry.value > most[entry.name]:
                raise _refusal(entry, f"cannot be over {most[entry.name]} for this crawl", path)
        else:
            check_found(entry, path)


def yields_to_stored(entry: Entry, stored: Mapping[str, Any]) -> bool:
    """Whether a found entry would make a resumed crawl less polite, or cost it its pages."""
    name, value = entry.action.dest, entry.value
    if name in ("render", "site_url"):  # a change of either can start the crawl afresh
        return True
    if name not in stored:
        return False
    if name == "delay":
        return _least_wait(value) < _least_wait(stored[name])
    if name in ("connections", "retries"):
        return bool(value > stored[name])
    return name in ("robots", "obey_nofollow", "user_agent", "proxy", "ca_cert")


def _stays_local(starts: Sequence[str], options: Mapping[str, Any]) -> bool:
    """Whether a crawl asks only this machine. A delay and connections hold for every host."""
    if any(options.get(name) for name in _REACH_OTHER_SITES):
        return False
    urls = [start for start in starts if not _is_folder(start)]
    return all(looks_like_url(url) and is_loopback(host_of(typed_url(url))) for url in urls)


def _is_folder(start: str) -> bool:
    return "://" not in start and os.path.isdir(start)  # noqa: PTH112 (no error on long names)


def _refusal(entry: Entry, fault: str, path: Path) -> InputError:
    return InputError(
        f"{entry.place} {fault} in a file that was merely found. If you trust the file, "
        f"name it: --config {shlex.quote(str(path))}. --no-config does without it."
    )


def _default(entry: Entry) -> Any:
    dest = entry.action.dest
    return getattr(Settings, dest) if dest in OPTIONS else entry.action.default


def _least_wait(delay: float | str) -> float:
    return 0.1 if isinstance(delay, str) else delay  # "auto"
