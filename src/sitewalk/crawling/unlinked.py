"""`--unlinked`: the pages of a built site that its links and sitemaps have not led to."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sitewalk.fetch.built_site import BuiltSite
from sitewalk.files.static_host import page_names, path_to
from sitewalk.plan import Plan
from sitewalk.store.queries import listings, totals
from sitewalk.store.reader import Reader
from sitewalk.urls.resolving import try_resolve
from sitewalk.web.reasons import Reason

_HEAD_SIZE = 64 * 1024
_TAG = re.compile(rb"<\0?[A-Za-z!]")
_WHOLE_PAGE = re.compile(rb"<(?:!doctype|html)\b", re.IGNORECASE)
_TEMPLATE_MARK = re.compile(rb"\{[{%]|<%")
_TEMPLATE_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:\{[{%#]|<%|---)")
_ABSOLUTE_PATH = re.compile(rb"""\s(?:href|src)=["']?(/(?!/)[^"'\s>?#]*)""")


def unlinked_pages(plan: Plan, reader: Reader) -> list[str]:
    """Call when nothing is left to fetch. Each file has one URL, whatever names it has."""
    if totals.nearest_with(reader, Reason.DEPTH):
        return []  # the pages beyond --depth would all pass for unlinked
    met = set(listings.met_as_pages(reader))
    found: list[str] = []
    for root, folder in plan.real_folders.items():
        own = {url for url in met if plan.roots.root_of(url) == root}
        found += _unlinked_in(BuiltSite(root, Path(folder)), own)
    return found


def _unlinked_in(site: BuiltSite, met: set[str]) -> Iterator[str]:
    pages = {site.root + path_to(name): f"{site.folder}/{name}" for name in page_names(site.folder)}
    files = {url: Path(file) for url, file in pages.items() if url not in met}
    files = {url: file for url, file in files.items() if _is_page(site, file)}
    if not files:
        return
    # A file has other URLs than its plain one: `/guide`, say, or that of a link to the file.
    reached = (pages.get(url) or site.route(url).file for url in met)
    seen = {_identity(file) for file in reached if file}
    for url, file in files.items():
        if _identity(file) not in seen and not _is_copy_of_home(site, file):
            seen.add(_identity(file))
            yield try_resolve(url) or url


def _identity(file: Path | str) -> tuple[int, int] | None:
    with suppress(OSError):
        status = os.stat(file)  # noqa: PTH116 (a `Path` for each page would take longer)
        return status.st_dev, status.st_ino
    return None


def _is_page(site: BuiltSite, file: Path) -> bool:
    """Builds also hold templates, and the tokens by which search engines verify an owner."""
    try:
        if not file.is_file():
            return False
        with file.open("rb") as opened:
            head = opened.read(_HEAD_SIZE)
    except OSError:
        return True  # the crawl will say why it cannot be read
    if not _TAG.search(head) or _TEMPLATE_START.match(head):
        return False
    if _TEMPLATE_MARK.search(head) and not _WHOLE_PAGE.search(head):
        return False
    return not (_is_error_page(file) and _is_for_another_root(site, head))


def _is_error_page(file: Path) -> bool:
    return file.stem in ("404", "200") or (file.stem == "index" and file.parent.name == "404")


def _is_for_another_root(site: BuiltSite, head: bytes) -> bool:
    """An error page is shown at any depth, so its links begin with the folder it is published in.

    Without the --site-url that names that folder, every one of them would seem broken.
    """
    paths = {path.decode(errors="replace") for path in _ABSOLUTE_PATH.findall(head)} - {"/"}
    return len(paths) > 1 and not any(map(site.file_at, paths))


def _is_copy_of_home(site: BuiltSite, file: Path) -> bool:
    """Single-page apps get their fallback by copying `index.html` to `404.html` or `200.html`."""
    home = site.folder / "index.html"
    with suppress(OSError):
        return _is_error_page(file) and file.read_bytes() == home.read_bytes()
    return False
