"""What a file may say if it was merely found, as in a repository that somebody else wrote.

All that is not allowed here is refused, so a new option is safe until it has been thought about.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sitewalk import InputError
from sitewalk.cli.config.keys import Entry
from sitewalk.policy.pace import DEFAULT_DELAY, SHORTEST_AUTO_DELAY
from sitewalk.settings import BROWSER_OPTIONS, OPTIONS, Settings

# Only a start site gets credentials, and `subdomains` makes none. Each robots dialect binds on top
# of the standard one, so none is laxer.
_HARMLESS = frozenset(
    {
        *("site-url", "depth", "max-pages", "max-time", "include", "exclude", "under-path"),
        *("follow", "subdomains", "sitemaps", "unlinked", "obey-nofollow", "robots", "since"),
        *("assets", "external", "images", "files", "render", "scroll", "wait"),
        *("timeout", "max-wait", "max-page-size", "max-image-size", "max-file-size"),
        *("baseline", "ignore", "thresholds", "source-dir", "fail-on", "pages"),
        *("format", "limit", "quiet", "page", "keep", "drop"),
        *("regex", "ignore-case", "source", "first", "sections", "max-words", "skip-noindex"),
        *("table", "numbers", "locale", "stack", "max-table-cells", "each", "absolute"),
        *("links", "x", "y", "kind"),
        *("filter", "damping", "url", "to"),
    }
)
# These limits hold on loopback too: the crawl file keeps them, and a later run may ask other hosts.
_MOST = {"connections": 1, "retries": Settings.retries, "workers": 16}


def check_found(entry: Entry, path: Path) -> None:
    if entry.name == "delay":
        if _least_wait(entry.value) < DEFAULT_DELAY:
            raise _refusal(entry, f"cannot be under {DEFAULT_DELAY:g} s", path)
    elif entry.name in _MOST:
        if entry.value > _MOST[entry.name]:
            raise _refusal(entry, f"cannot be over {_MOST[entry.name]}", path)
    elif entry.name not in _HARMLESS and entry.value not in ([], _default(entry)):
        raise _refusal(entry, "cannot be set", path)


def yields_to_stored(entry: Entry, stored: Mapping[str, Any]) -> bool:
    """Whether a found entry would make a resumed crawl less polite, or cost it its pages."""
    name, value = entry.action.dest, entry.value
    if name in ("render", "site_url", *BROWSER_OPTIONS):  # each can start the crawl afresh
        return True
    if name not in stored:
        return False
    if name == "delay":
        return _least_wait(value) < _least_wait(stored[name])
    if name in ("connections", "retries"):
        return bool(value > stored[name])
    return name in ("robots", "obey_nofollow", "user_agent", "proxy", "ca_cert")


def _refusal(entry: Entry, fault: str, path: Path) -> InputError:
    return InputError(
        f"{entry.place} {fault} in a file that was merely found. If you trust the file, "
        f"name it: --config {path.as_posix()}. --no-config does without it."
    )


def _default(entry: Entry) -> Any:
    dest = entry.action.dest
    return getattr(Settings, dest) if dest in OPTIONS else entry.action.default


def _least_wait(delay: float | str) -> float:
    return SHORTEST_AUTO_DELAY if isinstance(delay, str) else delay
