"""Writes a mirror."""

import logging
from collections import Counter
from html import escape
from pathlib import Path

from sitewalk.errors import InputError
from sitewalk.export.left_out import say_what_is_left_out
from sitewalk.export.mirror.file_types import CSS, MARKUP, SCRIPT
from sitewalk.export.mirror.folder import Folder
from sitewalk.export.mirror.layout import File, Layout
from sitewalk.export.mirror.links import MirrorLinks, as_href
from sitewalk.export.mirror.markup import MarkupMirror
from sitewalk.export.mirror.names import ENTRY
from sitewalk.export.mirror.sheets import (
    follows_its_page,
    mirrored_script,
    mirrored_sheet,
    note_variables,
)
from sitewalk.questions.each_page import each_page
from sitewalk.store.reader import Pages, Reader
from sitewalk.system.processes import rare_collections
from sitewalk.text import counted

log = logging.getLogger("sitewalk")

_LIMITS = {
    "module": "module scripts",
    "sprite": "icons from an SVG file of symbols",
}
_ENTRY_PAGE = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={href}">
<title>{url}</title>
<a href="{href}">{url}</a>
"""


def write_mirror(reader: Reader, root: Path) -> None:
    layout = Layout(reader)
    if not layout.files:
        raise InputError("The crawl holds no page and no file. `sitewalk pages` says why.")
    links, folder = MirrorLinks(reader, layout), Folder(root)
    folder.prepare({ENTRY, *layout.paths.values()})
    markup, code = [], []
    for file in layout.files:
        # What is larger than any page is a download, and is streamed as it is.
        is_read = file.is_page or file.size <= reader.plan.settings.max_page_size
        if is_read and file.media_type in MARKUP:
            markup.append(file.id)
        elif is_read and file.media_type in (CSS, SCRIPT):
            code.append(file)
        else:
            folder.write(layout.paths[file.url], layout.response(file).chunks())
    for url, body in layout.robots_files.items():
        folder.write(layout.paths[url], [body])
    lends_encoding = _write_sheets_and_scripts(code, layout, links, folder)
    task, limits = MarkupMirror(links, lends_encoding=lends_encoding), Counter[str]()
    with rare_collections():
        for page, mirrored in each_page(reader, Pages(reader, markup), task):
            folder.write(layout.paths[page.url], [mirrored.body])
            limits.update(mirrored.limits)
    folder.write(ENTRY, [_entry_page(reader, layout, links).encode()])
    say_what_is_left_out(reader)
    for limit, count in sorted(limits.items()):
        log.warning(
            f"Browsers load no {_LIMITS[limit]} from a disk, which affects "
            f"{counted(count, 'page')}. They work if the folder is served, as by "
            "`python -m http.server`."
        )


def _write_sheets_and_scripts(
    files: list[File], layout: Layout, links: MirrorLinks, folder: Folder
) -> bool:
    """Returns whether any of them depends on the encoding of its page."""
    for file in files:
        if file.media_type == CSS:
            response = layout.response(file)
            note_variables(file.url, response.body or b"", response.headers, links)
    any_follows = False
    for file in files:
        response = layout.response(file)
        body, headers = response.body or b"", response.headers
        any_follows |= follows_its_page(body, headers)
        if file.media_type == CSS:
            body = mirrored_sheet(file.url, body, headers, links)
        else:
            body = mirrored_script(body, headers)
        folder.write(layout.paths[file.url], [body])
    return any_follows


def _entry_page(reader: Reader, layout: Layout, links: MirrorLinks) -> str:
    """It forwards to the first start URL that was kept, or else to what there is."""
    urls = [*reader.plan.starts, *(file.url for file in layout.files if file.is_page)]
    url = next((url for url in urls if url in layout.paths), layout.files[0].url)
    href = as_href(layout.paths[url]) + layout.fragments.get(url, "")
    return _ENTRY_PAGE.format(href=escape(href), url=escape(links.published(url)))
