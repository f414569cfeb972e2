"""Answers the permits for a folder's URLs. It opens files, and never a socket."""

import io
import mimetypes
import os
import time
from collections.abc import Generator, Iterator, Mapping
from email.utils import formatdate
from http.client import responses
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from sitewalk.fetch.built_site import BuiltSite, Route
from sitewalk.fetch.transfer import Transfer
from sitewalk.files.static_host import file_at
from sitewalk.schedule.messages import Permit
from sitewalk.settings import Settings
from sitewalk.web.bodies import unpack
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer, Failure, Skip, Want

_CHUNK = 1024 * 1024
_PRINTABLE = bytes(range(33, 127))
# `mimetypes` gives these the type of what they hold.
_ARCHIVES = {"gzip": "application/gzip", "bzip2": "application/x-bzip2", "xz": "application/x-xz"}


class Disk:
    def __init__(self, folders: Mapping[str, str], settings: Settings) -> None:
        self._sites = {root: BuiltSite(root, Path(folder)) for root, folder in folders.items()}
        self._settings = settings
        self._readings: dict[Transfer, Generator[bool, None, None]] = {}

    @property
    def under_way(self) -> list[Transfer]:
        return list(self._readings)

    def start(self, permit: Permit) -> None:
        transfer = Transfer(permit, self._settings)
        self._readings[transfer] = self._read(transfer)

    def poll(self) -> list[Transfer]:
        """Read on, one chunk of each large file, and return the transfers that have ended."""
        ended = [each for each, reading in self._readings.items() if not next(reading, False)]
        for transfer in ended:
            del self._readings[transfer]
        return ended

    def close(self) -> None:
        for reading in self._readings.values():
            reading.close()

    def _read(self, transfer: Transfer) -> Generator[bool, None, None]:
        """It yields while there is more. The transfer is fed as libcurl feeds one."""
        began, permit = time.monotonic(), transfer.permit
        transfer.connected = True
        try:
            yield from _answer(transfer, _route(self._sites[permit.root], permit))
        except OSError as error:
            detail = f"its file could not be read: {error.strerror}"
            transfer.problem = Failure(Reason.CONNECTION, detail)
        transfer.seconds = time.monotonic() - began


def _route(site: BuiltSite, permit: Permit) -> Route:
    if permit.want is not Want.ROBOTS:
        return site.route(permit.url)
    file = file_at(site.folder, "robots.txt")  # a redirect could lead to the network
    return Route(200, file) if file else Route(404)


def _answer(transfer: Transfer, route: Route) -> Iterator[bool]:
    if route.file:
        yield from _send_file(transfer, route.file)
    elif route.listing:
        page = route.listing.encode(errors="replace")
        fields = {"Content-Type": "text/html; charset=utf-8", "Content-Length": str(len(page))}
        yield from _send(transfer, 200, fields, io.BytesIO(page))
    elif route.status == 200:
        detail = f"_redirects has the host fetch it from {route.location}"
        transfer.problem = Skip(Reason.PROXIED, detail)
    else:
        fields = {"Location": quote(route.location, _PRINTABLE)} if route.location else {}
        yield from _send(transfer, route.status, {**fields, "Content-Length": "0"})


def _send_file(transfer: Transfer, path: Path) -> Iterator[bool]:
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        fields = {
            "Content-Type": _type_of(path.name),
            "Content-Length": str(status.st_size),
            "Last-Modified": formatdate(status.st_mtime, usegmt=True),
        }
        earlier = transfer.permit.earlier
        if earlier and _is_unchanged(earlier, fields, file):
            yield from _send(transfer, 304, {})
        else:
            file.seek(0)
            yield from _send(transfer, 200, fields, file)


def _is_unchanged(earlier: Answer, fields: dict[str, str], file: BinaryIO) -> bool:
    """The date is no proof: another build has the same address, and may have the same date."""
    if any(earlier.headers.get(name.lower()) != value for name, value in fields.items()):
        return False
    if earlier.body is None:
        return not earlier.pieces  # to compare a large file is no quicker than to read it anew
    return unpack(earlier.body) == file.read()


def _send(
    transfer: Transfer, status: int, fields: dict[str, str], body: BinaryIO | None = None
) -> Iterator[bool]:
    head = [f"HTTP/1.1 {status} {responses.get(status, '')}"]
    head += [f"{name}: {value}" for name, value in fields.items()]
    wants_more = transfer.feed(line.encode() for line in head)
    while body and wants_more and (chunk := body.read(_CHUNK)):
        wants_more = transfer.on_body(chunk) is None
        if transfer.streamed and len(chunk) == _CHUNK:
            yield True


def _type_of(name: str) -> str:
    media_type, archive = mimetypes.guess_type(f"/{name}")
    if archive and not name.lower().endswith(".svgz"):
        media_type = _ARCHIVES.get(archive)
    return media_type or "application/octet-stream"
