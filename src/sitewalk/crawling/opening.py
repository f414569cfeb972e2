"""Gets a crawl file ready for a run: makes it, or checks it and decides what still stands."""

import logging
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from sitewalk.crawling.planning import authorities_for, proxies_for
from sitewalk.errors import CrawlFileError
from sitewalk.plan import Plan
from sitewalk.schedule.entries import Memory
from sitewalk.settings import Settings, flag
from sitewalk.store import file
from sitewalk.store.memory import load_memory
from sitewalk.store.reader import Reader, stored_options
from sitewalk.store.writer import Writer
from sitewalk.urls.parts import site_of
from sitewalk.version import __version__
from sitewalk.web.reasons import Reason

log = logging.getLogger("sitewalk")

_LIMITS = ("max_page_size", "max_image_size")


def holds_crawl(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def inherit(plan: Plan, path: Path) -> Plan:
    """The plan with the file's settings under the ones given. Refuses any other site's file."""
    with closing(Reader(path)) as reader:
        meta = reader.meta
    if set(meta["starts"]) != set(plan.starts):
        theirs = meta["starts"][0] + (" and more" if len(meta["starts"]) > 1 else "")
        raise CrawlFileError(
            f"{path} holds a crawl of {theirs}. Choose another file, or delete it."
        )
    if plan.settings.fresh:
        dropped = [flag(name) for name in stored_options(meta) if name not in plan.given]
        if meta["credentials"] and not plan.access.has_credentials:
            dropped.append("credentials")
        if dropped:
            log.warning(f"Starting afresh, without the last crawl's {', '.join(dropped)}.")
        return replace(plan, replaces_login=meta["credentials"])
    if meta["credentials"] and not plan.access.has_credentials:
        log.warning("This crawl began with credentials, which are never stored. Give them again.")
    given = {name: getattr(plan.settings, name) for name in plan.given}
    settings = Settings.of({**stored_options(meta), **given})
    access = (
        plan.access if "proxy" in given else replace(plan.access, proxies=proxies_for(settings))
    )
    return replace(
        plan,
        starts=tuple(meta["starts"]),
        settings=settings,
        access=access,
        authorities=authorities_for(settings),
        uses_credentials=plan.uses_credentials or meta["credentials"],
    )


def open_for_run(plan: Plan, path: Path) -> tuple[Writer, Memory]:
    """The caller holds the lock, and has passed the plan through `inherit`."""
    settings, resumed = plan.settings, holds_crawl(path)
    meta = {
        "starts": plan.starts,
        "settings": settings.kept(),
        "credentials": plan.uses_credentials,
        "sitewalk": __version__,
        "ended": None,
    }
    if not resumed:
        file.create(path, meta)
    writer = Writer(path)
    try:
        with file.explained(path):
            earlier = stored_options(file.read_meta(writer.database))
            # Pages as received and pages as rendered do not belong in one crawl.
            if (
                settings.fresh
                or settings.render != earlier.get("render", False)
                or not writer.has_pages()
            ):
                writer.start_afresh()
            elif settings.retry_failed:
                writer.forget_failures()
            elif any(
                getattr(settings, name) > earlier.get(name, getattr(Settings, name))
                for name in _LIMITS
            ):
                writer.forget_too_large()
            writer.commit(**meta)
            memory = load_memory(writer.database, resumed=resumed)
    except BaseException:
        writer.close()
        raise
    # A start site whose robots.txt was out of reach is asked again; a stranger is left in peace.
    start_sites = set(map(site_of, plan.starts))
    memory.robots = [
        each
        for each in memory.robots
        if not each.failure
        or (site_of(each.url) not in start_sites and each.failure.reason != Reason.PRIVATE)
    ]
    return writer, memory
