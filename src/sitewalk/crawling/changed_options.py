"""Which rows a resumed crawl must judge again, by what differs from its last run."""

from typing import Any

from sitewalk.plan import Plan
from sitewalk.schedule.admission import OPTIONS_BY_REASON
from sitewalk.schedule.robots_cache import LIFETIME
from sitewalk.settings import Settings
from sitewalk.store import reviews
from sitewalk.store.reader import stored_options
from sitewalk.store.saved import robots_files
from sitewalk.store.writer import Writer
from sitewalk.urls.overrides import moved_endpoints
from sitewalk.urls.parts import endpoint_of, site_of
from sitewalk.web.hosts import RobotsFile
from sitewalk.web.reasons import Reason

# These decide which links are ways at all, and so bear on every level.
_OPTIONS_BEHIND_WAYS = frozenset(
    {"follow", "subdomains", "obey_nofollow", "follow_actions", "site_url"}
)
# We gave up on such a robots.txt ourselves.
_NOT_ASKED = (Reason.PRIVATE, Reason.LIVE_SITE, Reason.BUSY)


def queue_reviews(writer: Writer, plan: Plan, earlier: dict[str, Any], now: float) -> None:
    """`earlier` is the file's `meta`, as the last run left it."""
    old, new = Settings.of(stored_options(earlier)), plan.settings
    changed = {name for name in {*old.kept(), *new.kept()} if vars(old)[name] != vars(new)[name]}
    if new.retry_failed:
        reviews.of_failed(writer)
    elif _may_take_more(old, new):
        reviews.of_too_large(writer)

    reasons = {reason for reason, options in OPTIONS_BY_REASON.items() if changed & set(options)}
    if reasons or plan.goes_by_level != earlier.get("by_level"):
        reviews.of_unfinished(writer)
    lacks_links = (new.reads_assets and not earlier.get("further_assets")) or new.files > old.files
    if changed & {"assets", "images", "files"} or lacks_links:
        reviews.of_embedded(writer)
    if lacks_links:
        reviews.of_pages(writer)
    files = robots_files(writer.database)
    is_any_stale = any(now >= file.fetched_at + LIFETIME for file in files)
    if new.retry_failed or is_any_stale or to_ask_again(files, plan, earlier):
        reasons |= {Reason.ROBOTS, Reason.PRIVATE}
    reviews.of_skipped(writer, {*reasons, Reason.BUSY})  # a busy host gets a chance in each run

    if (
        changed & _OPTIONS_BEHIND_WAYS
        or (old.sitemaps and not new.sitemaps)
        or (plan.uses_credentials and not earlier["credentials"])
        or (plan.follows_links and earlier.get("steered"))
    ):
        reviews.of_every_way(writer)


def _may_take_more(old: Settings, new: Settings) -> bool:
    """Whether a body that was too large may now fit, or may no longer be wanted."""
    limits = ["max_page_size", "max_image_size", "max_file_size"]
    if new.files:
        limits.append("timeout")  # a download that runs out of time is too large as well
    return any(vars(new)[name] > vars(old)[name] for name in limits) or new.files < old.files


def to_ask_again(files: list[RobotsFile], plan: Plan, earlier: dict[str, Any]) -> set[str]:
    """If robots.txt was out of reach, a start site is asked again and a stranger left in peace.

    Nor does one server's robots.txt speak for another, to which --resolve now leads.
    """
    start_sites = set(map(site_of, plan.web_starts))
    moved = moved_endpoints(stored_options(earlier).get("resolve", ()), plan.settings.resolve)
    of_moved = {file.url for file in files if endpoint_of(file.url) in moved}
    return of_moved | {
        file.url
        for file in files
        if file.failure and (file.failure.reason in _NOT_ASKED or site_of(file.url) in start_sites)
    }
