"""A sitemap of the pages that want to be found."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from urllib.parse import quote

from sitewalk.errors import InputError
from sitewalk.files.outputs import write_lines
from sitewalk.policy.preview import public_mapper
from sitewalk.settings import MAX_SITEMAP_SIZE
from sitewalk.store.queries import listings
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import origin_of

MOST_URLS = 50_000
_LONGEST_URL = 2047


def write_sitemap(reader: Reader, path: Path) -> None:
    """If one file cannot hold all, `path` is an index of `NAME-1.xml` and so on beside it."""
    if reader.folders and reader.plan.settings.site_url is None:
        raise InputError("A sitemap of a folder needs its public address. Give --site-url.")
    to_public = public_mapper(reader.plan)
    urls = (
        quote(to_public(url), safe="%/:?&=@!$'()*+,;[]") for url in listings.indexable_pages(reader)
    )
    parts = list(_parts(url for url in urls if len(url) <= _LONGEST_URL))
    if not parts:
        raise InputError(
            "No page belongs in a sitemap: each is noindex, or names another as canonical."
        )
    if len(parts) == 1:
        _write(path, "urlset", "url", parts[0])
    else:
        files = [path.with_stem(f"{path.stem}-{number}") for number in range(1, len(parts) + 1)]
        for file, part in zip(files, parts, strict=True):
            _write(file, "urlset", "url", part)
        root = reader.plan.settings.site_url or origin_of(parts[0][0])
        _write(
            path,
            "sitemapindex",
            "sitemap",
            [f"{root.rstrip('/')}/{quote(file.name)}" for file in files],
        )


def _parts(urls: Iterator[str]) -> Iterator[list[str]]:
    part: list[str] = []
    size = 0
    for url in urls:
        part.append(url)
        size += len(escape(url)) + len("<url><loc></loc></url>\n")
        if len(part) == MOST_URLS or size > 0.99 * MAX_SITEMAP_SIZE:
            yield part
            part, size = [], 0
    if part:
        yield part


def _write(path: Path, root: str, tag: str, urls: list[str]) -> None:
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    write_lines(
        path, [head, *(f"<{tag}><loc>{escape(url)}</loc></{tag}>" for url in urls), f"</{root}>"]
    )
