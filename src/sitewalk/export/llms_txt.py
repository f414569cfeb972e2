"""`llms.txt`, a site's table of contents for language models, and `llms-full.txt`, its text.

The format is that of llmstxt.org.
"""

import logging
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from urllib.parse import unquote

from sitewalk.content.markdown import as_link, as_markdown
from sitewalk.export.markdown_file import joined
from sitewalk.files.outputs import open_text_output
from sitewalk.plan import Plan
from sitewalk.policy.preview import preview_mapper, public_mapper
from sitewalk.questions.contents import Contents
from sitewalk.questions.text import without_noindex
from sitewalk.store.queries import one_url
from sitewalk.store.reader import PageRef, Pages, Reader
from sitewalk.text import counted, excerpt
from sitewalk.urls.addresses import is_loopback
from sitewalk.urls.parts import host_of, origin_of, path_of, site_of
from sitewalk.urls.routes import document_of, unfolded

log = logging.getLogger("sitewalk")

_SENTENCE_END = re.compile(r"\w\w[.!?](?:\s|$)|[。！？]")
_SUMMARY_LENGTH = 160


def write_llms_txt(contents: Contents, folder: Path) -> None:
    reader = contents.reader
    pages = _indexable(reader, contents.distinct_pages())
    folder.mkdir(parents=True, exist_ok=True)
    header, publish = _header(contents, pages), _publisher(reader.plan)
    with open_text_output(folder / "llms.txt") as file:
        file.writelines(map(publish, chain([header], _listing(contents, pages))))
    with open_text_output(folder / "llms-full.txt") as file:
        texts = ((p.url, one_url.title_of(reader, p.id), contents.of(p.id).markdown) for p in pages)
        file.writelines(map(publish, chain([header, "\n---\n\n"], joined(texts))))


def _publisher(plan: Plan) -> Callable[[str], str]:
    """A function that puts `--site-url` in place of a preview's address, all through a text."""
    if plan.settings.site_url is None:
        if is_loopback(host_of(plan.starts[0])):
            log.warning("These addresses are this machine's own. --site-url gives public ones.")
        return str
    to_preview, to_public = preview_mapper(plan), public_mapper(plan)
    address = re.compile(re.escape(origin_of(plan.starts[0])) + r"/[^\s()<>#]*")
    return partial(address.sub, lambda found: to_public(to_preview(found[0])))


def _indexable(reader: Reader, pages: Pages) -> Pages:
    """The files are made to be published. But a staging site says `noindex` on every page."""
    kept = without_noindex(reader, pages)
    if 0 < len(kept) < len(pages):
        left_out = counted(len(pages) - len(kept), "page")
        log.warning(f"Left out: {left_out} marked noindex. `sitewalk text -o all.md` has them too.")
    return kept or pages


def _header(contents: Contents, pages: Pages) -> str:
    reader = contents.reader
    home = reader.home()
    host = site_of(reader.plan.settings.site_url or home)
    if not pages or pages[0].url != home:
        return f"# {as_markdown(host)}\n"
    title, summary = one_url.title_of(reader, pages[0].id), _summary(contents, pages[0])
    return f"# {as_markdown(title or host)}\n" + (f"\n> {summary}\n" if summary else "")


def _listing(contents: Contents, pages: Pages) -> Iterator[str]:
    for name, numbers in _by_folder(contents.reader, pages).items():
        yield f"\n## {as_markdown(name)}\n\n"
        for page in pages.select(numbers):
            link = as_link(one_url.title_of(contents.reader, page.id) or page.url, page.url)
            summary = _summary(contents, page)
            yield f"- {link}: {summary}\n" if summary else f"- {link}\n"


def _by_folder(reader: Reader, pages: Pages) -> dict[str, list[int]]:
    """The pages' numbers, by the first folder below the start URL's. One alone needs no heading."""
    home = reader.home()
    top = path_of(document_of(home)).rpartition("/")[0] + "/"
    groups: dict[str, list[int]] = {}
    for number, page in enumerate(pages):
        folder, slash, _ = path_of(unfolded(page.url)).removeprefix(top).lstrip("/").partition("/")
        name = unquote(folder) if slash else ""
        if site_of(page.url) != site_of(home):
            name = site_of(page.url)
        groups.setdefault(name, []).append(number)
    alone = [name for name, numbers in groups.items() if not name or len(numbers) == 1]
    others = sorted(number for name in alone for number in groups.pop(name))
    return ({"Pages": sorted(others + groups.pop("Pages", []))} if others else {}) | groups


def _summary(contents: Contents, page: PageRef) -> str:
    """Its description, or else how its first paragraph begins."""
    text = one_url.head_of(contents.reader, page.id).description
    if not text:
        lines = (
            line
            for section in contents.of(page.id).sections[:2]
            for line in section.text.splitlines()
            if line != section.heading and _SENTENCE_END.search(line)
        )
        text = excerpt(next(lines, ""), 0, 0, _SUMMARY_LENGTH)
    return as_markdown(text)
