"""Each page as a file in a folder tree: as received, or as Markdown."""

import json
from collections.abc import Callable
from pathlib import Path

from sitewalk.content.main_content import markdown
from sitewalk.files.outputs import write_bytes
from sitewalk.parse.document import parse_page, title_of
from sitewalk.questions.each_page import each_page
from sitewalk.store.reader import Reader
from sitewalk.urls.file_names import Names, safe_name
from sitewalk.urls.parts import site_of, target_of
from sitewalk.web.results import StoredPage

_LONGEST_FOLDER = 150  # deeper parts are left out, for systems with short paths


def write_html(reader: Reader, folder: Path) -> None:
    _write_tree(reader, folder, ".html", _as_received)


def write_markdown(reader: Reader, folder: Path) -> None:
    _write_tree(reader, folder, ".md", _as_markdown)


def _write_tree(
    reader: Reader, root: Path, extension: str, convert: Callable[[StoredPage], bytes]
) -> None:
    pages, names = reader.pages(), Names()
    # Folders get their names first, so that no file can stand in one's way.
    for folder in {str(each) for page in pages for each in Path(_stem(page.url)).parents}:
        names.reserve(Path(folder).as_posix())
    for page, content in each_page(reader, pages, convert):
        path = root / names.claim(_stem(page.url), extension, page.url)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(path, content)


def _stem(url: str) -> str:
    """`/a` becomes `HOST/a`, and `/a/` becomes `HOST/a/index`."""
    path, _, query = target_of(url).partition("?")
    *folders, name = path.split("/")[1:]
    stem = safe_name(site_of(url))
    for folder in map(safe_name, folders):
        if len(stem) + len(folder) < _LONGEST_FOLDER:
            stem += f"/{folder}"
    name = name.removesuffix(".html").removesuffix(".htm") or "index"
    return f"{stem}/{safe_name(f'{name}_{query}' if query else name)}"


def _as_received(page: StoredPage) -> bytes:
    return page.body


def _as_markdown(page: StoredPage) -> bytes:
    document = parse_page(page)
    # A JSON string is valid YAML, whatever a page calls itself.
    front = {"url": page.url, "title": title_of(document) or ""}
    lines = [f"{name}: {json.dumps(value, ensure_ascii=False)}" for name, value in front.items()]
    return "\n".join(["---", *lines, "---", "", markdown(document, page.url).strip(), ""]).encode()
