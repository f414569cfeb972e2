"""Gets a crawl file ready for a run: makes it, or checks it and decides what still stands."""

import logging
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from sitewalk.crawling.changed_options import queue_reviews, to_ask_again
from sitewalk.crawling.network import authorities_for, proxies_for
from sitewalk.crawling.same_source import (
    at_stored_addresses,
    is_same_source,
    source_of,
    with_comparable_starts,
)
from sitewalk.errors import CrawlFileError, InputError
from sitewalk.plan import Plan
from sitewalk.schedule.rows import Saved
from sitewalk.settings import BROWSER_OPTIONS, Settings, flag
from sitewalk.store import file
from sitewalk.store.header import read_header
from sitewalk.store.migrations import FORMAT_VERSION
from sitewalk.store.queries.runs import runs
from sitewalk.store.reader import Reader, stored_options
from sitewalk.store.saved import load_saved
from sitewalk.store.writer import Writer
from sitewalk.version import __version__
from sitewalk.web.runs import MANNERS_OPTIONS

log = logging.getLogger("sitewalk")


def holds_crawl(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def inherit(plan: Plan, path: Path) -> Plan:
    """The plan with the file's settings under the ones given. Refuses any other site's file."""
    with closing(Reader(path)) as reader:
        meta = reader.meta
        had_certificate = any("certificate" in run.access for run in runs(reader)[-1:])
    if meta.get("archives"):  # the site may have changed or gone, and this be all that is left
        raise CrawlFileError(
            f"{path} was made of {source_of(meta)}, and no crawl goes on from that. "
            f"Choose another file; --since {path} takes unchanged pages from this one."
        )
    plan, meta = with_comparable_starts(plan, meta)
    if not is_same_source(plan, meta):
        raise CrawlFileError(
            f"{path} holds a crawl of {source_of(meta)}. Choose another file, or delete it."
        )
    if plan.settings.fresh:
        dropped = [flag(name) for name in stored_options(meta) if name not in plan.given]
        if meta["credentials"] and not plan.access.has_credentials:
            dropped.append("credentials")
        if dropped:
            log.warning(f"Starting afresh, without the last crawl's {', '.join(dropped)}.")
        return replace(plan, replaces_login=meta["credentials"])
    if had_certificate and not plan.access.has_credentials:
        # Its loss looks like no lost session, so each page would be stored as an error.
        raise InputError(
            f"{path} was crawled with --cert, which is never stored. Give it again, or add --fresh."
        )
    if meta["credentials"] and not plan.access.has_credentials:
        log.warning("This crawl began with credentials, which are never stored. Give them again.")
    if plan.access.has_credentials and not meta["credentials"]:
        log.warning(
            "This crawl began with no credentials. "
            "Its pages stay as a guest saw them, unless you add --fresh."
        )
    given = {name: getattr(plan.settings, name) for name in plan.given}
    settings = _with_browser_options_agreed(Settings.of({**stored_options(meta), **given}), meta)
    if dropped := [
        glob for glob in stored_options(meta).get("exclude", ()) if glob not in settings.exclude
    ]:
        log.warning(f"No longer excluded: {', '.join(dropped)}. A new --exclude replaces them all.")
    access = (
        plan.access if "proxy" in given else replace(plan.access, proxies=proxies_for(settings))
    )
    has_stored_authorities = settings.ca_cert != plan.settings.ca_cert
    if settings.resolve != tuple(stored_options(meta).get("resolve", ())):
        log.warning(
            "The change of --resolve holds for new pages. "
            "Those in the file stay as the other server sent them, unless you add --fresh."
        )
    plan = at_stored_addresses(replace(plan, settings=settings), meta)
    if _has_moved(plan, meta):
        log.warning(f"Starting afresh, since the folder's pages had other addresses in {path}.")
    return replace(
        plan,
        access=access,
        authorities=authorities_for(settings) if has_stored_authorities else plan.authorities,
        uses_credentials=plan.uses_credentials or meta["credentials"],
    )


def _with_browser_options_agreed(settings: Settings, meta: dict[str, Any]) -> Settings:
    if not settings.render:
        return replace(settings, scroll=False, click=None, wait=None)
    earlier = Settings.of(stored_options(meta))
    changed = [
        flag(name) for name in BROWSER_OPTIONS if vars(earlier)[name] != vars(settings)[name]
    ]
    if earlier.render and changed:
        log.warning(
            f"The change of {' and '.join(changed)} holds for new pages. "
            "Those in the file stay as they were rendered, unless you add --fresh."
        )
    return settings


def _has_moved(plan: Plan, meta: dict[str, Any]) -> bool:
    return set(plan.starts) != set(meta["starts"])


def open_for_run(plan: Plan, path: Path, now: float) -> tuple[Writer, Saved]:
    """The caller holds the lock, and has passed the plan through `inherit`."""
    resumed = holds_crawl(path)
    meta = {
        "starts": plan.starts,
        "settings": plan.settings.kept(),
        "folders": plan.folders,
        "real_folders": plan.real_folders,
        "credentials": plan.uses_credentials,
        "by_level": plan.goes_by_level,
        "steered": not plan.follows_links,
        "further_assets": plan.settings.reads_assets,  # older releases read fewer kinds
        "sitewalk": __version__,
        "ended": None,
    }
    if not resumed:
        file.create(path, meta)
    elif read_header(path).user_version < FORMAT_VERSION:
        log.warning(
            f"{path} is brought to format {FORMAT_VERSION}, which older releases cannot read."
        )
    writer = Writer(path, plan.roots.site_of)
    try:
        with file.explained(path):
            earlier = file.read_meta(writer.database)
            # Pages as received and pages as rendered do not belong in one crawl.
            is_other_kind = plan.settings.render != earlier["settings"].get("render", False)
            is_outdated = is_other_kind or _has_moved(plan, earlier)
            options = {name: getattr(plan.settings, name) for name in MANNERS_OPTIONS}
            writer.begin_run(now, options, plan.access.kinds)
            if plan.settings.fresh or is_outdated or not writer.has_started():
                writer.start_afresh(forgets_runs=plan.settings.fresh)
            else:
                queue_reviews(writer, plan, earlier, now)
            writer.commit(**meta)
            saved = load_saved(writer.database, resumed=resumed)
    except BaseException:
        writer.close()
        raise
    forgotten = to_ask_again(saved.robots, plan, earlier)
    saved.robots = [each for each in saved.robots if each.url not in forgotten]
    return writer, saved
