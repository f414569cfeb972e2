"""Makes a crawl file of some archives, whole or not at all."""

import logging
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from sitewalk.archives.captures import Scan
from sitewalk.archives.index import CaptureIndex
from sitewalk.archives.replay import Replay
from sitewalk.archives.spool import Spool
from sitewalk.archives.starts import pdfs_in, starts_of
from sitewalk.crawling.opening import holds_crawl
from sitewalk.crawling.same_source import source_of
from sitewalk.errors import CrawlFileError, InputError
from sitewalk.files.outputs import check_crawl_output, draft_for
from sitewalk.plan import Plan
from sitewalk.questions.starts import why_no_pages
from sitewalk.settings import MAX_SITEMAP_SIZE, Settings
from sitewalk.store import file
from sitewalk.store.lock import WriterLock
from sitewalk.store.reader import Reader
from sitewalk.store.writer import Writer
from sitewalk.system.processes import rare_collections
from sitewalk.text import counted
from sitewalk.urls.parts import natural_key, site_of
from sitewalk.version import __version__

log = logging.getLogger("sitewalk")


def import_archives(
    names: Sequence[str],
    path: Path,
    limits: Settings,
    progress: Callable[[int, int], None] | None = None,
) -> None:
    """`path` may hold an earlier reading of these archives, or of some of them."""
    by_place = _by_place(names)
    settings = replace(limits, files=True, assets=True)
    check_crawl_output(path)
    with ExitStack() as stack:
        stack.callback(WriterLock(path).release)
        earlier_sites = _sites_to_replace(path, set(by_place))
        # Beside the crawl file, since the folder for scratch files may be small, or in memory.
        spool = Spool(stack.enter_context(tempfile.TemporaryFile(dir=path.resolve().parent)))
        stack.enter_context(rare_collections())
        scan = Scan(spool, max(settings.max_page_size, settings.max_file_size, MAX_SITEMAP_SIZE))
        for name in by_place.values():
            scan.read(name)
        index = CaptureIndex(scan, spool, settings)
        settings = replace(settings, render=index.has_rendered_pages)
        for sentence in (*scan.losses, *_omissions(index)):
            log.warning(sentence)
        subject = ", ".join(by_place.values()) + (" holds" if len(by_place) == 1 else " hold")
        first_pages = starts_of(scan, index)
        if not (starts := first_pages or pdfs_in(index)):
            others = counted(len(index.by_url), "other URL")
            raise InputError(f"{subject} no whole HTML page, and {others}.")
        if not earlier_sites <= set(map(site_of, index.by_url)):
            raise CrawlFileError(
                f"{path} holds a site that is no longer in the archive. "
                "Choose another file, or delete it."
            )
        draft = stack.enter_context(draft_for(path))
        meta = {"archives": by_place, "archive_losses": scan.losses}
        pages = _write(draft, Plan(tuple(starts), settings), index, meta, progress)
        if first_pages and not pages:
            with closing(Reader(draft)) as reader:
                raise InputError(f"{subject} no page that can be read. {why_no_pages(reader)}")
        file.remove_side_files(path)


def _write(
    path: Path,
    plan: Plan,
    index: CaptureIndex,
    about: Mapping[str, object],
    progress: Callable[[int, int], None] | None,
) -> int:
    """Returns the number of pages."""
    meta = {"starts": plan.starts, "folders": {}, "real_folders": {}, "credentials": False}
    file.create(path, {**meta, **about, "sitewalk": __version__, "ended": "done"})
    with closing(Writer(path)) as writer:
        replay = Replay(plan, index, writer, progress or (lambda *_: None))
        pages = replay.run()
        writer.add_robots(replay.robots)
        settings = replace(plan.settings, sitemaps=replay.has_sitemaps)
        writer.commit(settings=settings.kept())
        writer.sweep()
    return pages


def _by_place(names: Sequence[str]) -> dict[str, str]:
    """Each file once, by its real path. The order in which they were given must not matter."""
    if not names:
        raise InputError("Give a WARC file, or several.")
    for name in names:
        if not Path(name).is_file():
            raise InputError(f"There is no file {name}.")
    by_place = {os.path.realpath(name): name for name in names}
    return {place: by_place[place] for place in sorted(by_place, key=natural_key)}


def _sites_to_replace(path: Path, places: set[str]) -> set[str]:
    """The start sites in the file. Refuses one that holds anything which would be lost."""
    if not holds_crawl(path):
        return set()
    with closing(Reader(path)) as reader:
        meta = reader.meta
    if not (meta.get("archives") and meta["archives"].keys() <= places):
        raise CrawlFileError(
            f"{path} holds a crawl of {source_of(meta)}. Choose another file, or delete it."
        )
    return set(map(site_of, meta["starts"]))


def _omissions(index: CaptureIndex) -> Iterator[str]:
    lacks = [(best.lack.detail, url) for url, best in index.by_url.items() if best.lack]
    examples = dict(reversed(lacks))
    for why, count in Counter(why for why, _ in lacks).items():
        yield f"Left out: {counted(count, 'URL')}, such as {examples[why]}: {why}."
    if count := index.only_not_by_get:
        yield f"Left out: {counted(count, 'URL')} that the archive has only for a POST or the like."
