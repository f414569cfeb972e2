"""Answers the permits for a folder's URLs. It opens files, and never a socket."""

import io
import mimetypes
import os
import time
from collections.abc import Mapping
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

    def read(self, permit: Permit) -> Transfer:
        """A transfer that has ended. It is fed as libcurl feeds one, so the same limits hold."""
        began, transfer = time.monotonic(), Transfer(permit, self._settings)
        transfer.connected = True
        try:
            _answer(transfer, _route(self._sites[permit.root], permit))
        except OSError as error:
            detail = f"its file could not be read: {error.strerror}"
            transfer.problem = Failure(Reason.CONNECTION, detail)
        transfer.seconds = time.monotonic() - began
        return transfer


def _route(site: BuiltSite, permit: Permit) -> Route:
    if permit.want is not Want.ROBOTS:
        return site.route(permit.url)
    file = file_at(site.folder, "robots.txt")  # a redirect could lead to the network
    return Route(200, file) if file else Route(404)


def _answer(transfer: Transfer, route: Route) -> None:
    if route.file:
        _send_file(transfer, route.file)
    elif route.listing:
        page = route.listing.encode(errors="replace")
        fields = {"Content-Type": "text/html; charset=utf-8", "Content-Length": str(len(page))}
        _send(transfer, 200, fields, io.BytesIO(page))
    elif route.status == 200:
        detail = f"_redirects has the host fetch it from {route.location}"
        transfer.problem = Skip(Reason.PROXIED, detail)
    else:
        fields = {"Location": quote(route.location, _PRINTABLE)} if route.location else {}
        _send(transfer, route.status, {**fields, "Content-Length": "0"})


def _send_file(transfer: Transfer, path: Path) -> None:
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        fields = {
            "Content-Type": _type_of(path.name),
            "Content-Length": str(status.st_size),
            "Last-Modified": formatdate(status.st_mtime, usegmt=True),
        }
        earlier = transfer.permit.earlier
        if earlier and _is_unchanged(earlier, fields, file):
            _send(transfer, 304, {})
        else:
            file.seek(0)
            _send(transfer, 200, fields, file)


def _is_unchanged(earlier: Answer, fields: dict[str, str], file: BinaryIO) -> bool:
    """The date is no proof: another build has the same address, and may have the same date."""
    if any(earlier.headers.get(name.lower()) != value for name, value in fields.items()):
        return False
    return earlier.body is None or unpack(earlier.body) == file.read()


def _send(
    transfer: Transfer, status: int, fields: dict[str, str], body: BinaryIO | None = None
) -> None:
    transfer.on_header(f"HTTP/1.1 {status} {responses.get(status, '')}".encode())
    for name, value in fields.items():
        transfer.on_header(f"{name}: {value}".encode())
    is_stopped = transfer.on_header(b"")
    while body and not is_stopped and (chunk := body.read(_CHUNK)):
        is_stopped = transfer.on_body(chunk)


def _type_of(name: str) -> str:
    media_type, archive = mimetypes.guess_type(f"/{name}")
    if archive and not name.lower().endswith(".svgz"):
        media_type = _ARCHIVES.get(archive)
    return media_type or "application/octet-stream"
