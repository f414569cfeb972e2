"""Each page as a file in a folder tree: as received, or as Markdown."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath

from sitewalk.export.short_names import HASH_LENGTH, LONGEST_PATH, short_name
from sitewalk.files.outputs import write_bytes
from sitewalk.questions.contents import Contents
from sitewalk.store.queries import one_url
from sitewalk.store.reader import PageRef, Reader
from sitewalk.text import harmless
from sitewalk.urls.file_names import Names
from sitewalk.urls.parts import site_of, target_of
from sitewalk.urls.routes import unfolded

_LONGEST_FOLDER = 150  # deeper parts are left out, for systems with short paths


def write_html(reader: Reader, folder: Path) -> None:
    _write_tree(reader, folder, ".html", lambda page: reader.load(page).body)


def write_markdown(contents: Contents, folder: Path) -> None:
    _write_tree(contents.reader, folder, ".md", partial(_as_markdown, contents))


def _write_tree(
    reader: Reader, root: Path, extension: str, convert: Callable[[PageRef], bytes]
) -> None:
    pages, names = reader.pages(), Names()
    # Folders get their names first, so that no file can stand in one's way.
    for folder in {each for page in pages for each in PurePosixPath(_stem(page.url)).parents}:
        names.reserve(str(folder))
    for page in pages:
        path = root / names.claim(_stem(page.url), extension, page.url)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(path, convert(page))


def _stem(url: str) -> str:
    """`/a` becomes `HOST/a`, and `/a/` becomes `HOST/a/index`. So do `/#/a` and `/#/a/`."""
    path, _, query = target_of(unfolded(url)).partition("?")
    *folders, name = path.split("/")[1:]
    stem = short_name(site_of(url))
    for folder in map(short_name, folders):
        if len(stem) + len(folder) < _LONGEST_FOLDER:
            stem += f"/{folder}"
    name = name.removesuffix(".html").removesuffix(".htm") or "index"
    room = LONGEST_PATH - len(f"{stem}/-.html") - HASH_LENGTH
    return f"{stem}/{short_name(f'{name}_{query}' if query else name, room)}"


def _as_markdown(contents: Contents, page: PageRef) -> bytes:
    # A JSON string is valid YAML, whatever a page calls itself.
    title = harmless(one_url.title_of(contents.reader, page.id) or "")
    front = {"url": page.url, "title": title}
    lines = [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in front.items()]
    return "\n".join(["---", *lines, "---", "", contents.of(page.id).markdown, ""]).encode()
