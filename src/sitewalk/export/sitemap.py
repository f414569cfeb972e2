"""Sitemaps of the pages that want to be found. The protocol allows each only one origin."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from sitewalk.errors import InputError
from sitewalk.export.sitemap_files import SitemapFile, check_replaceable, entry_size, write_file
from sitewalk.files.outputs import check_outputs, is_stream
from sitewalk.policy.preview import public_folder, public_mapper
from sitewalk.settings import MAX_SITEMAP_SIZE
from sitewalk.store.queries import listings
from sitewalk.store.reader import Reader
from sitewalk.text import counted
from sitewalk.urls.file_names import Names, safe_name
from sitewalk.urls.parts import origin_of
from sitewalk.urls.roots import is_local_root
from sitewalk.urls.routes import document_of, route_of

log = logging.getLogger("sitewalk")

MOST_URLS = 50_000
_LONGEST_URL = 2047


def check_has_address(*, has_folder: bool, site_url: str | None) -> None:
    if has_folder and not site_url:
        raise InputError(
            "A sitemap of a folder needs its public address. Give --site-url with the folder."
        )


def write_sitemap(reader: Reader, path: Path) -> None:
    """`path` is for the first start URL's origin. Any other files are named after it."""
    site_url = reader.plan.settings.site_url
    check_has_address(has_folder=bool(reader.folders), site_url=site_url)
    by_origin = _urls_by_origin(reader)
    first, *others = by_origin
    if others and is_stream(path):
        log.warning(
            f"Left out: the pages of {', '.join(others)}. Each host needs a file of its own, so "
            "give -o the name of a file."
        )
        others = []
    namer = _Namer(path)
    paths = {first: path} | {origin: namer.beside(path, each) for origin, each in _labels(others)}
    files: list[SitemapFile] = []
    for origin, file in paths.items():
        folder = public_folder(site_url) if site_url and origin == origin_of(site_url) else ""
        files += _files(by_origin[origin], file, origin + folder, namer)
    if len(files) > 1 and is_stream(path):
        raise InputError(f"The sitemap needs {len(files)} files, and {path} is a pipe or a device.")
    check_outputs(*(file.path for file in files))
    check_replaceable(file.path for file in files if file.path != path)
    for each in files:
        write_file(each)
    if others:
        listed = ", ".join(f"{file} for {origin}" for origin, file in paths.items())
        log.warning(f"A sitemap may list only one host, so there is {listed}.")


def _urls_by_origin(reader: Reader) -> dict[str, list[str]]:
    to_public = public_mapper(reader.plan)
    unpublished = tuple(filter(is_local_root, reader.folders))
    by_origin: dict[str, list[str]] = defaultdict(list)
    left_out: Counter[str] = Counter()
    for crawled in _documents(reader, left_out):
        url = quote(to_public(crawled), safe="%/:?&=@!$'()*+,;[]")
        if url.startswith(unpublished):
            left_out["in a folder with no public address; --site-url is the first source's"] += 1
        elif len(url) > _LONGEST_URL:
            left_out[f"with a URL of over {_LONGEST_URL:,} characters, which sitemaps forbid"] += 1
        else:
            by_origin[origin_of(url)].append(url)
    for why, count in left_out.items():
        log.warning(f"Left out: {counted(count, 'page')} {why}.")
    if not by_origin:
        raise InputError(
            "No page belongs in a sitemap: each is noindex, or names another as canonical."
        )
    home = origin_of(to_public(reader.home()))
    return dict(sorted(by_origin.items(), key=lambda item: item[0] != home))


def _documents(reader: Reader, left_out: Counter[str]) -> Iterator[str]:
    """Search engines drop what follows a `#`, so a route's document is listed in its place."""
    listed = set()
    for url in listings.indexable_pages(reader):
        document = document_of(url)
        if not route_of(url):
            yield url
            continue
        left_out["at a route such as #/guide, which search engines do not tell apart"] += 1
        if document not in listed and not reader.is_page(document):
            listed.add(document)
            yield document


def _labels(origins: list[str]) -> Iterator[tuple[str, str]]:
    """Each origin's host and port, and its scheme too where only that tells two apart."""
    sites = Counter(origin.partition("://")[2] for origin in origins)
    for origin in origins:
        scheme, _, site = origin.partition("://")
        yield origin, safe_name(site if sites[site] == 1 else f"{scheme}-{site}")


class _Namer:
    def __init__(self, path: Path) -> None:
        self._names = Names()
        self._names.reserve(path.name)
        is_gzipped = path.suffix.lower() == ".gz"
        self._ending = Path(path.stem).suffix + path.suffix if is_gzipped else path.suffix

    def beside(self, path: Path, label: str) -> Path:
        """`map.xml.gz` gives `map-LABEL.xml.gz`."""
        stem = f"{path.name.removesuffix(self._ending)}-{label}"
        return path.with_name(self._names.claim(stem, self._ending, label))


def _files(urls: list[str], path: Path, address: str, namer: _Namer) -> list[SitemapFile]:
    """If one file cannot hold all, `path` is an index of parts, to be published at `address`."""
    parts = list(_parts(urls))
    if len(parts) == 1:
        return [SitemapFile(path, urls)]
    files = [
        SitemapFile(namer.beside(path, str(number)), part) for number, part in enumerate(parts, 1)
    ]
    addresses = [f"{address}/{quote(file.path.name)}" for file in files]
    return [*files, SitemapFile(path, addresses, is_index=True)]


def _parts(urls: list[str]) -> Iterator[list[str]]:
    part: list[str] = []
    size = 0
    for url in urls:
        part.append(url)
        size += entry_size(url)
        if len(part) == MOST_URLS or size > 0.99 * MAX_SITEMAP_SIZE:
            yield part
            part, size = [], 0
    if part:
        yield part
