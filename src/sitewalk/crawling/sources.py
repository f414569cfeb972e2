"""What a crawl starts from: URLs, and folders of built pages."""

import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from sitewalk.crawling.planning import make_plan
from sitewalk.fetch.built_site import BuiltSite
from sitewalk.files.inputs import Inputs
from sitewalk.files.static_host import file_at
from sitewalk.plan import Plan
from sitewalk.policy.preview import public_folder
from sitewalk.settings import INPUT_OPTIONS, Settings
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import origin_of, path_of
from sitewalk.urls.roots import local_root
from sitewalk.urls.typed import typed_url

log = logging.getLogger("sitewalk")

_MOST_COMPLAINTS = 10


def plan_for(sources: Sequence[str], options: Mapping[str, Any]) -> Plan:
    """For some URLs and folders. `--site-url` is the address of the first, as for a preview."""
    site_url = Settings.of({"site_url": options.get("site_url")}).site_url
    urls: list[str] = []
    folders: dict[str, str] = {}
    real_folders: dict[str, str] = {}
    for source in sources:
        if not is_folder(source):
            urls.append(source)
        elif (real := os.path.realpath(source)) not in real_folders.values():
            root = local_root(len(folders) + 1) if urls else first_root(site_url)
            folders[root], real_folders[root] = source, real
            urls.append(root)
    plan = make_plan(urls, options, folders)
    for root, folder in folders.items():
        _warn_of_redirects(BuiltSite(root, Path(folder)))
        _warn_of_archives(Path(folder))
    return replace(plan, real_folders=real_folders)


def first_root(site_url: str | None) -> str:
    if not site_url:
        return local_root(1)
    url = typed_url(site_url)
    return f"{origin_of(url)}{public_folder(url)}/"


def inputs_of(plan: Plan, path: Path) -> Inputs:
    """The files that the crawl in `path` was made from, and any that their pages point to."""
    inputs = Inputs(getattr(plan.settings, name) for name in INPUT_OPTIONS)
    for root, name in plan.real_folders.items():
        folder = Path(name)
        inputs.add(folder)
        inputs.add(folder / "_redirects")
        # Without an index the root is listed, which links to every file: even the last results.
        if file_at(folder, "/"):
            with closing(Reader(path)) as reader:
                urls = [url for url in reader.urls() if url.startswith(root)]
            inputs.add_when_needed(_files_behind(urls, root, folder))
    return inputs


def _files_behind(urls: list[str], root: str, folder: Path) -> Iterator[Path]:
    site = BuiltSite(root, folder)
    for url in urls:
        if file := site.file_at(path_of(url)) or site.route(url).file:
            yield file


def is_folder(source: str) -> bool:
    return "://" not in source and bool(source) and os.path.isdir(source)  # noqa: PTH112


def _warn_of_archives(folder: Path) -> None:
    if not file_at(folder, "/") and (archive := next(folder.glob("*.warc*"), None)):
        log.warning(
            f"{folder} is read as a folder of pages. To read the WARC files in it, name them: "
            f"{folder / '*'}{archive.name[archive.name.index('.warc') :]}"
        )


def _warn_of_redirects(site: BuiltSite) -> None:
    file, complaints = site.folder / "_redirects", site.rules.complaints
    for complaint in complaints[:_MOST_COMPLAINTS]:
        log.warning(f"{file}, {complaint}. The line is passed over.")
    if len(complaints) > _MOST_COMPLAINTS:
        log.warning(f"So are {len(complaints) - _MOST_COMPLAINTS:,} more lines of {file}.")
