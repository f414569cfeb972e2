"""One pass over the archives, which notes what each record says and spools its body."""

import re
from codecs import BOM_UTF16_LE
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote_from_bytes

from sitewalk.archives.messages import read_head
from sitewalk.archives.records import Block, Fields, Records
from sitewalk.archives.spool import Spool, Spooled
from sitewalk.errors import InputError
from sitewalk.text import counted
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.routes import with_route_of
from sitewalk.web.headers import Headers

_ASCII = bytes(range(128))
_OUR_START = re.compile(r"^sitewalk-start:[ \t]*(\S+)", re.MULTILINE)
_WGET_ARGUMENTS = re.compile("^wget-arguments:(.*)", re.MULTILINE)
_WGET_URL = re.compile(r'(?<!"--referer" )(?<!"--base" )(?<!"-B" )"(https?://[^"]+)"')
_FOR_A_PART_OF_A_PAGE = re.compile(rb"^sec-fetch-dest:(?![ \t]*document)", re.I | re.MULTILINE)
_KINDS = ("response", "revisit", "resource", "conversion")
_LATEST_DATE = datetime(3000, 1, 1, tzinfo=UTC).timestamp()  # Windows converts none much later


@dataclass(slots=True, eq=False)
class Capture:
    """A record that holds an answer for a URL, or refers to one."""

    kind: str
    url: str
    date: float
    id: str
    status: int  # 0 if it has no HTTP head
    head: Spooled
    body: Spooled
    payload_digest: str
    refers_to: str
    refers_to_capture: tuple[str, float] | None  # a URL and a date
    requests: tuple[str, ...]  # the ids of the records that it names as concurrent
    lack: str  # why it is not all there, if it says so


class Request(NamedTuple):
    """A request record that is no plain GET of a page."""

    is_get: bool  # then a browser made it for a frame, a script or the like
    keys: list[object]  # the ids of it and its answer; with no such link, its URL and date too


class Starts(NamedTuple):
    urls: list[str]


class Scan:
    """What the archives that have been read so far hold."""

    def __init__(self, spool: Spool, largest_body: int) -> None:
        self.captures: list[Capture] = []
        self.stated_starts: list[str] = []
        self.in_files_that_name_starts: set[Capture] = set()
        self.losses: list[str] = []  # a sentence for each file that is not whole
        # Twice the size leaves room for the lines between chunks.
        self.most_spooled = 2 * largest_body + 1024
        self._spool = spool
        self._requests: dict[object, bool] = {}
        self._last_date = 0.0

    def read(self, name: str) -> None:
        path, captures, starts = Path(name), [], set()
        self._last_date = path.stat().st_mtime
        with path.open("rb") as file:
            records = Records(file, self._take)
            for taken in records:
                if isinstance(taken, Capture):
                    captures.append(taken)
                elif isinstance(taken, Request):
                    self._requests.update(dict.fromkeys(taken.keys, taken.is_get))
                else:
                    self.stated_starts += taken.urls
                    starts.update(taken.urls)
        if not records.begun and not records.is_cut:
            raise _no_warc(name)
        self.captures += captures
        if any(each.url in starts for each in captures):
            self.in_files_that_name_starts.update(captures)
        if records.is_damaged:
            self.losses.append(f"{name} is damaged. Only its sound records were read.")
        if records.is_cut:
            self.losses.append(f"{name} is cut short. The records before the cut were read.")
        if records.unlike_digest:
            some = counted(records.unlike_digest, "record does", "records do")
            self.losses.append(f"{name} may be damaged: {some} not match the stated digest.")

    def answers_get(self, capture: Capture) -> bool:
        return all(self._requests.get(key, True) for key in _keys_of(capture))

    def is_part_of_a_page(self, capture: Capture) -> bool:
        return any(key in self._requests for key in _keys_of(capture))

    def _take(self, fields: Fields, block: Block) -> Capture | Request | Starts | None:
        kind = fields.get("warc-type", "").lower()
        if kind == "warcinfo":
            return Starts(_starts_in(b"".join(self._body_of(block)).decode("latin-1")))
        if (url := _url(fields.get("warc-target-uri", ""))) is None:
            return None
        # A record whose date is unreadable was most likely made just after the one before it.
        self._last_date = _date(fields.get("warc-date", "")) or self._last_date
        if kind == "request":
            return _request(fields, block.read(), (url, self._last_date))
        if kind == "conversion":
            url = with_route_of(fields["warc-target-uri"].strip("<>"), url)
        return self._capture(kind, url, fields, block) if kind in _KINDS else None

    def _capture(self, kind: str, url: str, fields: Fields, block: Block) -> Capture:
        stated_type = fields.get("content-type", "")
        if kind in ("response", "revisit") or stated_type.startswith("application/http"):
            status, headers = read_head(block) or (0, Headers())
        else:
            type_field = [("Content-Type", stated_type)] if stated_type else []
            status, headers = 200, Headers.of("HTTP/1.1 200 OK", type_field)
        referred_url = _url(fields.get("warc-refers-to-target-uri", "")) or url
        referred_date = _date(fields.get("warc-refers-to-date", ""))
        return Capture(
            kind,
            url,
            self._last_date,
            _id(fields.get("warc-record-id", "")),
            status,
            self._spool.add([headers.encode("latin-1")]),
            self._spool.add(self._body_of(block)),
            fields.get("warc-payload-digest", "").lower(),
            _id(fields.get("warc-refers-to", "")),
            (referred_url, referred_date) if referred_date else None,
            _concurrent(fields),
            _lack(fields) if kind != "revisit" else "",  # which has no body of its own to lack
        )

    def _body_of(self, block: Block) -> Iterator[bytes]:
        """A body that is past every size limit is cut, with enough kept to show that."""
        size = 0
        for chunk in iter(block.read, b""):
            yield chunk
            size += len(chunk)
            if size >= self.most_spooled:
                return


def _keys_of(capture: Capture) -> tuple[object, ...]:
    return capture.id, *(capture.requests or [(capture.url, capture.date)])


def _request(fields: Fields, start: bytes, url_and_date: tuple[str, float]) -> Request | None:
    is_get = start.lstrip().startswith(b"GET ") or not start
    if is_get and not _FOR_A_PART_OF_A_PAGE.search(start):
        return None
    keys = [_id(fields.get("warc-record-id", "")), *(_concurrent(fields) or [url_and_date])]
    return Request(is_get, [key for key in keys if key])


def _concurrent(fields: Fields) -> tuple[str, ...]:
    return tuple(map(_id, fields.get("warc-concurrent-to", "").split()))


def _lack(fields: Fields) -> str:
    if "warc-segment-number" in fields:
        return "the archive has it in segments, which sitewalk does not join"
    if "warc-truncated" in fields:
        return "the archive has only its beginning (WARC-Truncated)"
    return ""


def _starts_in(warcinfo: str) -> list[str]:
    starts = [
        with_route_of(each, url) for each in _OUR_START.findall(warcinfo) if (url := _url(each))
    ]
    for arguments in _WGET_ARGUMENTS.findall(warcinfo):
        starts += filter(None, map(_url, _WGET_URL.findall(arguments)))
    return starts


def _id(value: str) -> str:
    return value.strip("<>")


def _url(value: str) -> str | None:
    """WARC 1.0's grammar has angle brackets round it, which only Wget writes."""
    if not value:
        return None
    bare = value[1:-1] if value.startswith("<") and value.endswith(">") else value
    return try_resolve(quote_from_bytes(bare.encode("latin-1"), _ASCII))


def _date(value: str) -> float | None:
    try:
        moment = datetime.fromisoformat(value)
    except ValueError:
        return None
    seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return seconds if 0 < seconds < _LATEST_DATE else None


def _no_warc(name: str) -> InputError:
    with Path(name).open("rb") as file:
        start = file.read(2)
    if not start:
        return InputError(f"{name} is empty.")
    if start == BOM_UTF16_LE:
        return InputError(
            f"{name} was saved as UTF-16 text, as by PowerShell's >, which spoils a WARC file. "
            "Copy or download it again."
        )
    if name.lower().endswith(".wacz"):
        return InputError(f"{name} is no WARC file. Unzip it, and give the files in its archive/.")
    return InputError(f"{name} is no WARC file, either plain or gzipped.")
