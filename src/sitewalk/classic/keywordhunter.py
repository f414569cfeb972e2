"""The `keywordhunter` command."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from sitewalk.cli.reporting import guarded
from sitewalk.crawling.planning import make_plan
from sitewalk.crawling.running import run_crawl
from sitewalk.crawling.visits import Advice, Visit
from sitewalk.errors import InputError
from sitewalk.files.outputs import check_output_folder, write_bytes
from sitewalk.files.paths import scratch_file
from sitewalk.parse.document import parse_html, source_text
from sitewalk.text import harmless
from sitewalk.urls.file_names import Names, safe_name
from sitewalk.version import __version__

USAGE = "usage: keywordhunter START_URL KEYWORD [OUTPUT_DIR]"
_OPTIONS = {"depth": 5, "user_agent": f"keywordhunter/{__version__} sitewalk/{__version__}"}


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
    plan = replace(make_plan(words[:1], _OPTIONS), in_order=True)
    hunt = _Hunt(words[1], Path(words[2]) if words[2:] else None)
    with scratch_file() as path:
        run_crawl(plan, path, visitor=hunt.visit)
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

    def visit(self, visit: Visit) -> Advice:
        url, body, charset = visit.page
        if self._folder:
            stem = safe_name(url.partition("://")[2].removesuffix("/")).removesuffix(".html")
            write_bytes(self._folder / self._names.claim(stem, ".html", url), body)
        source = source_text(body, parse_html(body, charset))
        start = source.find(self._keyword)
        if start < 0:
            return Advice()
        number = source.count("\n", 0, start)
        line = "\t".join(map(harmless, source.split("\n")[number].split("\t")))
        self.result = f"{url}:{number + 1}: {line}"
        return Advice(stop=True)
