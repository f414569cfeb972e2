"""The files that a user writes for us, and the redirects that we write for a host."""

import csv
import io
import tempfile
from contextlib import redirect_stderr, suppress
from pathlib import Path

from bench.fuzz import spelt
from sitewalk import InputError
from sitewalk.cli.config.file import named_file
from sitewalk.cli.config.keys import entries_for
from sitewalk.cli.main import build_parser
from sitewalk.cli.redirects_file import write_redirects
from sitewalk.files.lists import read_url_list
from sitewalk.parse.redirect_rules import RedirectRules
from sitewalk.urls.parts import target_of
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.typed import typed_url

_SCRATCH = tempfile.TemporaryDirectory(prefix="sitewalk-")
_PARSERS = build_parser()[1]
_ROOT = "http://a.test/"


def saved(text, encoding="utf-8"):
    file = Path(_SCRATCH.name, "sitewalk.toml")
    file.write_bytes(text.encode(encoding))
    return str(file)


def url_lists(data):
    text = spelt(data, ["https://a.test/", "b.test", "URL", "Title", "\r\n", "sep=;", "é", '"'])
    with suppress(InputError):
        assert all(map(typed_url, read_url_list(saved(text))))
    # Whatever the other cells hold, a spreadsheet's column of URLs is read whole.
    urls, cells = [f"{_ROOT}a,b;c", f"{_ROOT}d"], text.replace("#", "").split("\0")
    for separator in "\t;,":
        rows = [["Title", "URL", "Note"], ["", _ROOT]]
        rows += [[cells[0], url, cells[-1]] for url in urls]
        csv.writer(sheet := io.StringIO(), delimiter=separator).writerows(rows)
        assert read_url_list(saved(sheet.getvalue(), "utf-16")) == [_ROOT, *urls]


def config_files(data):
    keys = ["depth", "delay", "exclude", "baseline", "ignore", "thresholds", "max-page-size"]
    keys += ["format", "keep", "site-url", "heavy-page", "table", "browser", "max-time", "header"]
    words = [*(f"\n{key} = " for key in keys), "\n[check]", "\n[thresholds]", "\n[tool.sitewalk]"]
    text = spelt(data, [*words, "true", "inf", "1e999", '"2MiB"', '"a"', "9" * 30, "\\u0000", "é"])

    def options(encoding):
        name = saved(text, encoding)
        try:
            entries = entries_for("check", named_file(name), _PARSERS)
        except InputError as error:
            assert str(error).startswith(name)
            return str(error)
        return {key: entry.value for key, entry in entries.items()}

    assert options("utf-8") == options("utf-16")


def written_redirects(data):
    hrefs = spelt(data, ["\n/a", "\n/b", "\n/c", "?p=1", "&q=2", "/", ":id", "*", "%2A"])
    urls = [try_resolve(f"{_ROOT}{href.removeprefix('/')}") for href in hrefs.split("\n")]
    moves = dict(zip(urls[::2], urls[1::2], strict=False))
    with redirect_stderr(io.StringIO()):
        rows = [("removed", old, None, None, new) for old, new in moves.items()]
        write_redirects([], rows, file := io.StringIO())
    rules = RedirectRules(file.getvalue(), _ROOT)
    assert not rules.complaints
    for line in file.getvalue().splitlines():  # no rule leads to a URL that is redirected again
        path, _, query = target_of(try_resolve(line.split()[-2], _ROOT)).partition("?")
        assert rules.match(path, query) is None


TARGETS = (url_lists, config_files, written_redirects)
