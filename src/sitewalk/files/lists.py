"""The files that people bring to a crawl: lists of URLs, and cookies."""

import csv
import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path

import webencodings

from sitewalk.errors import InputError
from sitewalk.urls.typed import looks_like_url, typed_url

log = logging.getLogger("sitewalk")

_URL_HEADER = re.compile(r"\b(urls?|address(es)?|links?|loc|pages?|(web)?sites?|domains?)\b", re.I)
_SEPARATORS = "\t;,|"
_NUMBER_COLUMN = re.compile(r'"?#"?[;,]')  # a header may begin so, and is no comment
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
_COOKIE_EXPIRY = re.compile(r"(-?[0-9]+(\.[0-9]*)?)?")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


def read_url_list(path: str) -> list[str]:
    """The URLs as typed, each checked. A spreadsheet's header says which column holds them."""
    urls = []
    for number, cell in _url_cells(path):
        text = re.split(r"\s#", cell)[0].strip()
        try:
            if "\N{REPLACEMENT CHARACTER}" in text:
                raise InputError("it is not UTF-8 text. Save the file as UTF-8.")
            if not text:
                raise InputError("it has nothing in the column of URLs.")
            if "\n" in text:
                raise InputError("its cell has several lines. Give each URL a row.")
            typed_url(text)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        urls.append(text)
    if not urls:
        raise InputError(f"{path} lists no URL. Put one on each line.")
    return urls


def read_cookies(path: str) -> list[str]:
    if "=" in path and not os.path.exists(path):  # noqa: PTH110 (no error on long names)
        raise InputError('--cookies takes a file. For one cookie: --header "Cookie: name=value".')
    cookies = []
    for number, line in _lines(path):
        if line.startswith("#") and not line.startswith("#HttpOnly_"):
            continue
        fields = [field.strip(" ") for field in line.strip("\t ").split("\t")]
        if not _is_cookie(fields):
            raise InputError(
                f"{path}, line {number}: not a cookie in Netscape format, "
                "which has seven fields with tabs between them: "
                "domain, TRUE or FALSE, path, TRUE or FALSE, expiry in seconds, name and value."
            )
        if _CONTROL_CHARACTER.search(line):
            raise InputError(f"{path}, line {number}: a cookie cannot hold a control character.")
        if "\N{REPLACEMENT CHARACTER}" in line:
            log.warning(f"{path}, line {number} is not UTF-8 text, so its cookie is left out.")
            continue
        if not fields[4] or fields[4].startswith("-"):
            fields[4] = "0"  # each is a way to mark a cookie that lasts the session
        cookies.append("\t".join([*fields, "", ""][:7]))
    if not cookies:
        log.warning(f"{path} holds no cookie. Log in with a browser, and export them again.")
    return cookies


def _is_cookie(fields: list[str]) -> bool:
    """The last two, its name and its value, may be empty and so missing."""
    if not 5 <= len(fields) <= 7:
        return False
    _, subdomains, _, secure, expiry = fields[:5]
    has_flags = {subdomains.upper(), secure.upper()} <= {"TRUE", "FALSE"}
    return has_flags and _COOKIE_EXPIRY.fullmatch(expiry) is not None


def _read_lines(path: str) -> list[str]:
    try:
        content = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if content.startswith(_WORKBOOK_MARKS):
        raise InputError(
            f"{path} is a workbook or a zip file, not text. Save its sheet as text, "
            "such as CSV UTF-8, or unzip it."
        )
    text, _ = webencodings.decode(content, "utf-8")
    return [line.strip(" ") for line in re.split(r"\r\n?|\n", text)]


def _lines(path: str) -> Iterator[tuple[int, str]]:
    """The lines that hold anything, with their numbers."""
    return (each for each in enumerate(_read_lines(path), start=1) if not _is_blank(each[1]))


def _url_cells(path: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its line. Without a header, only a tab separates."""
    lines = _read_lines(path)
    header = _header_number(lines)
    if header is None:
        for number, line in enumerate(lines, start=1):
            if not (_is_blank(line) or _is_comment(line)):
                yield number, _cells(line, "\t")[0]
        return
    separator = next((each for each in _SEPARATORS if each in lines[header - 1]), "\t")
    column = None
    for number, cells in _rows(lines[header:], separator, first_number=header + 1):
        if _is_comment(cells[0]):
            if _has_url(cells[1:]):  # its first cell may as well be a title, such as "#1 in tea"
                log.warning(f"{path}, line {number} begins with #, so it is taken for a comment.")
            continue
        if column is None and _has_url(cells):
            column = _url_column(_cells(lines[header - 1], separator), cells)
        if column is not None:
            yield number, cells[column] if column < len(cells) else ""


def _header_number(lines: list[str]) -> int | None:
    """Of the last line above the first URL that names a column of them."""
    header = None
    for number, line in enumerate(lines, start=1):
        if _is_comment(line) and not _NUMBER_COLUMN.match(line):
            continue
        if _has_url(re.split(f"[{_SEPARATORS}]", line)):
            break
        if _names_urls(line):
            header = number
    return header


def _rows(lines: list[str], separator: str, first_number: int) -> Iterator[tuple[int, list[str]]]:
    """Those that hold anything. A quoted cell may run over several lines."""
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    while (start := reader.line_num) < len(lines):
        try:
            rows = [next(reader)]
        except csv.Error:  # a stray quote, so each of those lines is a row
            rows = [_cells(line, separator) for line in lines[start : reader.line_num]]
        for number, cells in enumerate(rows, first_number + start):
            if not _is_blank("".join(cells)):
                yield number, cells


def _url_column(names: list[str], first_row: list[str]) -> int:
    """The name alone cannot tell "Page title" from "Page", so the first row has a say."""
    named = [at for at, name in enumerate(names) if _names_urls(name)]
    filled = [at for at in named if _has_url(first_row[at : at + 1])]
    return min(filled or named, key=lambda at: "url" not in names[at].lower(), default=0)


def _is_blank(line: str) -> bool:
    return not line.strip().strip(f'{_SEPARATORS}" ')


def _is_comment(line: str) -> bool:
    return line.lstrip('" ').startswith("#")


def _names_urls(text: str) -> bool:
    return bool(_URL_HEADER.search(text.replace("_", " ")))


def _has_url(cells: list[str]) -> bool:
    return any(looks_like_url(cell.strip('" ')) for cell in cells)


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), [])
