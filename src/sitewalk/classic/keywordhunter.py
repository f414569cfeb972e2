"""The `keywordhunter` command."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sitewalk import Crawl, InputError, Page, __version__
from sitewalk.cli.reporting import guarded
from sitewalk.files.outputs import check_output_folder, write_bytes
from sitewalk.parse.document import parse_html, source_text
from sitewalk.text import harmless
from sitewalk.urls.file_names import Names, safe_name

USAGE = "usage: keywordhunter START_URL KEYWORD [OUTPUT_DIR]"
_USER_AGENT = f"keywordhunter/{__version__} sitewalk/{__version__}"


def main(argv: Sequence[str] | None = None) -> None:
    """Returns on success, so that a script which runs it goes on, and exits with 1 otherwise."""
    words = sys.argv[1:] if argv is None else list(argv)
    if words in (["-h"], ["--help"]):
        print(USAGE)
    elif status := guarded("keywordhunter", partial(_run, words), failure=1):
        sys.exit(status)


def _run(words: list[str]) -> None:
    if len(words) not in (2, 3) or not all(words):
        raise InputError(f"invalid arguments\n{USAGE}")
    with Crawl(words[0], ordered=True, depth=5, user_agent=_USER_AGENT) as crawl:
        hunt = _Hunt(words[1], Path(words[2]) if words[2:] else None)
        for page in filter(hunt.finds_keyword, crawl):
            crawl.stop_after(page)
    print(hunt.result)


class _Hunt:
    def __init__(self, keyword: str, folder: Path | None) -> None:
        self.result = "not found"
        self._keyword = keyword
        self._folder = folder
        self._names = Names()
        if folder:
            check_output_folder(folder)
            folder.mkdir(parents=True, exist_ok=True)

    def finds_keyword(self, page: Page) -> bool:
        url, body, charset = page.url, page.body, page.charset
        if self._folder:
            stem = safe_name(url.partition("://")[2].removesuffix("/")).removesuffix(".html")
            write_bytes(self._folder / self._names.claim(stem, ".html", url), body)
        source = source_text(body, parse_html(body, charset))
        start = source.find(self._keyword)
        if start < 0:
            return False
        number = source.count("\n", 0, start)
        line = "\t".join(map(harmless, source.split("\n")[number].split("\t")))
        self.result = f"{url}:{number + 1}: {line}"
        return True
