"""The files that people bring to a crawl: lists of URLs, and cookies."""

import csv
import os
import re
from collections.abc import Iterator
from pathlib import Path

import webencodings

from sitewalk.errors import InputError
from sitewalk.urls.typed import looks_like_url, typed_url

_URL_HEADER = re.compile(r"\b(urls?|address(es)?|links?|loc|pages?|(web)?sites?|domains?)\b", re.I)
_SEPARATORS = "\t;,|"
_COOKIE_EXPIRY = re.compile(r"-?[0-9]*(\.[0-9]*)?")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


def read_url_list(path: str) -> list[str]:
    """The URLs as typed, each checked. A spreadsheet's header says which column holds them."""
    lines = [
        (number, line) for number, line in _lines(path) if not line.lstrip('" ').startswith("#")
    ]
    preamble = next((at for at, (_, line) in enumerate(lines) if _has_url(line)), len(lines))
    headers = [line for _, line in lines[:preamble] if _URL_HEADER.search(line.replace("_", " "))]
    separator, column = _layout(headers[-1] if headers else "")
    urls = []
    for number, line in _rows(lines[preamble:]) if headers else lines:
        cells = _cells(line, separator)
        text = re.split(r"\s#", cells[column])[0].strip() if column < len(cells) else ""
        try:
            if "\N{REPLACEMENT CHARACTER}" in text:
                raise InputError("it is not UTF-8 text. Save the file as UTF-8.")
            typed_url(text)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        urls.append(text)
    if not urls:
        raise InputError(f"{path} lists no URL. Put one on each line.")
    return urls


def read_cookies(path: str) -> list[str]:
    if "=" in path and not os.path.exists(path):  # noqa: PTH110 (no error on long names)
        raise InputError("--cookies takes a file. For one cookie: --header 'Cookie: name=value'.")
    cookies = []
    for number, line in _lines(path):
        if line.startswith("#") and not line.startswith("#HttpOnly_"):
            continue
        fields = line.split("\t")
        if len(fields) not in (6, 7) or not _COOKIE_EXPIRY.fullmatch(fields[4]):
            raise InputError(
                f"{path}, line {number}: not a cookie in Netscape format, "
                "which has seven fields with tabs between them."
            )
        if _CONTROL_CHARACTER.search(line):
            raise InputError(f"{path}, line {number}: a cookie cannot hold a control character.")
        fields[4] = fields[4].partition(".")[0].removeprefix("-1") or "0"  # 0: a session cookie
        cookies.append("\t".join([*fields, ""][:7]))
    return cookies


def _lines(path: str) -> Iterator[tuple[int, str]]:
    """The lines that hold anything, with their numbers."""
    try:
        text, _ = webencodings.decode(Path(path).read_bytes(), "utf-8")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        if line.strip().strip(f'{_SEPARATORS}" '):
            yield number, line.strip(" ")


def _rows(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A spreadsheet's quoted cell may run over several lines."""
    remaining = iter(lines)
    for number, line in remaining:
        parts, quotes = [line], line.count('"')
        while quotes % 2 and (following := next(remaining, None)):
            parts.append(following[1])
            quotes += following[1].count('"')
        # A quote that never closes is only a stray one.
        yield from enumerate(parts, number) if quotes % 2 else [(number, " ".join(parts))]


def _has_url(line: str) -> bool:
    return any(looks_like_url(cell.strip('" ')) for cell in re.split(f"[{_SEPARATORS}]", line))


def _layout(header: str) -> tuple[str, int]:
    """The separator, and the column of the URLs. Without a header only a tab separates."""
    separator = next((each for each in _SEPARATORS if each in header), "\t")
    names = [name.replace("_", " ") for name in _cells(header, separator)]
    named = [at for at, name in enumerate(names) if _URL_HEADER.search(name)]
    return separator, min(named, key=lambda at: "url" not in names[at].lower(), default=0)


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])
