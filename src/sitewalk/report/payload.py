"""The data that the viewer reads. `viewer/crawl.js` is the other half of this format."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable
from typing import Any

import numpy as np

from sitewalk.report.map_data import MapData, Row
from sitewalk.report.naming import Naming
from sitewalk.report.problems import Problem, Problems
from sitewalk.report.since import Entry, Since
from sitewalk.store.queries import one_url
from sitewalk.store.reader import Reader
from sitewalk.urls.routes import split_place

_LONGEST_TEXT = 500


def packed(data: dict[str, Any]) -> str:
    """Base64 has no character that means anything in HTML, so no page's text can break out."""
    text = json.dumps(data, separators=(",", ":"))
    return b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def crawl_payload(
    reader: Reader, naming: Naming, data: MapData, problems: Problems, since: Since | None
) -> dict[str, Any]:
    tables = _Tables(reader, naming, data.rows)
    return {
        "pageCount": data.pages,
        "rows": [_row(row) for row in data.rows],
        "links": _gaps_between_targets(data),
        "rules": [(r.id, r.title, r.severity, r.reason, r.fix) for r in problems.by_rule],
        "problems": [_problem(each, reader, tables) for each in problems.listed],
        "changes": since and [_entry(each, naming, since.naming) for each in since.entries],
        "urls": tables.urls,
        "texts": tables.texts,
    }


class _Tables:
    """A place names its URLs and words by their numbers here. The rows' URLs come first."""

    def __init__(self, reader: Reader, naming: Naming, rows: Iterable[Row]) -> None:
        self._reader, self._naming = reader, naming
        self._url_numbers: dict[str, int] = {}
        self._text_numbers: dict[str | None, int] = {}
        self._detail_numbers: dict[str, int] = {}
        self.urls: list[tuple[object, ...]] = []
        self.texts: list[str | None] = []
        for row in rows:
            self._add_url(row.url, row.depth)

    def url(self, url: str) -> int:
        if url not in self._url_numbers:
            id = self._reader.id_of(split_place(url)[0])
            self._add_url(url, None if id is None else self._reader.depth_of(id))
        return self._url_numbers[url]

    def text(self, text: str | None) -> int:
        if text not in self._text_numbers:
            self._text_numbers[text] = len(self.texts)
            self.texts.append(_clipped(text))
        return self._text_numbers[text]

    def detail(self, sentence: str) -> int:
        if sentence not in self._detail_numbers:
            self._detail_numbers[sentence] = self.text(self._naming.briefly(sentence))
        return self._detail_numbers[sentence]

    def _add_url(self, url: str, depth: int | None) -> None:
        self._url_numbers[url] = len(self.urls)
        self.urls.append((*_names(url, self._naming), depth))


def _names(url: str, naming: Naming) -> tuple[str, str, str | None]:
    return naming.shown(url), naming.short(url), naming.address(url)


def _row(row: Row) -> tuple[object, ...]:
    title, rank = _clipped(row.title), float(f"{row.rank:.6g}")
    facts = title, row.kind, row.status, rank, row.links_in, row.links_out
    return *facts, row.parent, row.is_start, row.leads_to


def _problem(problem: Problem, reader: Reader, tables: _Tables) -> dict[str, Any]:
    return {
        "rule": problem.rule.id,
        "target": tables.url(problem.url),
        "status": _status(reader, split_place(problem.url)[0]),
        "priority": problem.priority,
        "isInTemplate": problem.is_in_template,
        "count": problem.count,
        "places": [
            (
                tables.url(each.url),
                tables.url(each.page or each.url),
                each.line,
                tables.text(each.text),
                tables.detail(each.detail),
                int(each.is_on_copy),
                int(each.is_new),
            )
            for each in problem.places
        ],
    }


def _status(reader: Reader, url: str) -> int | str | None:
    """A redirect to an error counts as that error. What the crawl never met has no status."""
    own, final = (one_url.fate_of(reader, each) for each in (url, one_url.landing_of(reader, url)))
    fate = final if final.state == "failed" or (final.status or 0) >= 400 else own
    return (fate.status or fate.reason or fate.state) if fate.id else None


def _entry(entry: Entry, new: Naming, old: Naming) -> tuple[object, ...]:
    naming = old if entry.is_old_url else new
    names, page = _names(entry.url, naming), entry.page and _names(entry.page, naming)
    before, after = _sentence(entry.before, old), _sentence(entry.after, new)
    what = entry.group, entry.kind, entry.title, entry.severity
    return *what, names, before, after, entry.places, page


def _gaps_between_targets(data: MapData) -> list[list[int]]:
    """Each mapped row's targets, as steps from one to the next: small numbers compress well."""
    sources, targets = data.links[np.lexsort(data.links.T[::-1])].T
    ends = np.searchsorted(sources, np.arange(data.mapped), side="right")
    return [np.diff(part, prepend=0).tolist() for part in np.split(targets, ends)[:-1]]


def _sentence(text: str | None, naming: Naming) -> str | None:
    return _clipped(text and naming.briefly(text))


def _clipped(text: str | None) -> str | None:
    return f"{text[:_LONGEST_TEXT]}…" if text and len(text) > _LONGEST_TEXT else text
