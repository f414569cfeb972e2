"""A crawl as a WARC 1.1 archive."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from sitewalk.export.left_out import say_what_is_left_out
from sitewalk.export.warc_heads import http_head
from sitewalk.export.warc_records import RecordWriter
from sitewalk.files.outputs import open_output
from sitewalk.store.bodies import Response
from sitewalk.store.queries import listings
from sitewalk.store.reader import Reader
from sitewalk.text import counted, harmless
from sitewalk.urls.roots import is_local_root
from sitewalk.urls.routes import document_of, route_of
from sitewalk.version import __version__
from sitewalk.web.headers import Headers
from sitewalk.web.results import NOT_RENDERED

log = logging.getLogger("sitewalk")

_HAVE_NO_BODY = (204, 205, 304)
# Of two records with one address and date, pywb replays the one whose identified type sorts first.
# That must be the response: in the DOM, the page's scripts would do their work a second time.
_SENT_PAGE = {"WARC-Identified-Payload-Type": "text/html"}
_DOM = dict.fromkeys(("Content-Type", "WARC-Identified-Payload-Type"), "text/html; charset=utf-8")


def write_warc(reader: Reader, path: Path) -> None:
    """Each record is gzipped on its own if the name ends in `.gz`."""
    without_response = 0
    with open_output(path) as file:
        writer = RecordWriter(file, gzip=path.suffix.lower() == ".gz")
        _write_warcinfo(writer, reader, path.name)
        routes = _routes_by_document(reader)
        for row in _rows(reader):
            response = reader.response(row.id)
            assert response is not None
            if row.is_page and (as_sent := reader.bodies.as_sent(row.id)):
                id = _write_as_sent(writer, row.url, response, *as_sent)
                _write_dom(writer, row.url, response.fetched_at, response, {"WARC-Refers-To": id})
                _write_routes(writer, reader, routes.pop(row.url, []), id, response.fetched_at)
            elif _is_dom(reader, row):
                _write_dom(writer, row.url, response.fetched_at, response, {})
                without_response += 1
            else:
                _write_received(writer, row.url, response)
        for document, rows in routes.items():  # only its routes were crawled
            response, as_sent = reader.response(rows[0].id), reader.bodies.as_sent(rows[0].id)
            assert response is not None and as_sent is not None
            id = _write_as_sent(writer, document, response, *as_sent)
            _write_routes(writer, reader, rows, id, response.fetched_at)
    say_what_is_left_out(reader)
    _tell_of_addresses(reader)
    if without_response:
        log.warning(
            f"Of {counted(without_response, 'rendered page')} the archive has the DOM as a "
            "conversion record, and no response: an older sitewalk did not keep what the server "
            "sent. A crawl with --render --fresh does."
        )


def _rows(reader: Reader) -> Iterator[listings.Archivable]:
    """No error may hide a body. Replay tools take `/Docs` and `/docs/` for one address."""
    errors = {_replay_key(row.url) for row in listings.archivable(reader) if row.is_error}
    keys_of_bodies = (_replay_key(row.url) for row in listings.archivable(reader) if row.has_body)
    taken = errors.intersection(keys_of_bodies)
    for row in listings.archivable(reader):
        if not (route_of(row.url) or (row.is_error and _replay_key(row.url) in taken)):
            yield row


def _routes_by_document(reader: Reader) -> dict[str, list[listings.Archivable]]:
    """No server has answered for a route, so only those that were rendered have a record."""
    routes: dict[str, list[listings.Archivable]] = {}
    for row in listings.archivable(reader) if reader.plan.settings.render else ():
        if route_of(row.url) and _is_dom(reader, row):
            routes.setdefault(document_of(row.url), []).append(row)
    return routes


def _replay_key(url: str) -> str:
    """Near enough to the SURT form, by which archives are indexed."""
    address, _, query = url.lower().partition("://")[2].removeprefix("www.").partition("?")
    parts = filter(None, unquote(address).split("/"))
    return f"{'/'.join(parts)}?{'&'.join(sorted(query.split('&')))}"


def _is_dom(reader: Reader, row: listings.Archivable) -> bool:
    could_not_be_rendered = (row.detail or "").startswith(NOT_RENDERED)
    return reader.plan.settings.render and row.is_page and not could_not_be_rendered


def _write_warcinfo(writer: RecordWriter, reader: Reader, name: str) -> None:
    lines = [f"software: sitewalk/{__version__}", "format: WARC File Format 1.1"]
    lines += [f"sitewalk-start: {url}" for url in reader.plan.starts]
    block = "".join(f"{line}\r\n" for line in lines).encode()
    fields = {"WARC-Filename": harmless(name), "Content-Type": "application/warc-fields"}
    writer.write("warcinfo", time.time(), fields, lambda: [block])


def _write_received(writer: RecordWriter, url: str, response: Response) -> None:
    """A crawl does not keep the body of a redirect or an error, and the record says so."""
    size = response.size if response.has_body or response.size == 0 else None
    is_truncated = size is None and response.status not in _HAVE_NO_BODY
    fields = {"WARC-Truncated": "unspecified"} if is_truncated else {}
    head = http_head(response.status, response.headers, size)
    _write_response(writer, url, response.fetched_at, head, response.chunks, fields)


def _write_as_sent(
    writer: RecordWriter, url: str, dom: Response, headers: Headers, body: bytes
) -> str:
    head = http_head(dom.status, headers, len(body))
    return _write_response(writer, url, dom.fetched_at, head, lambda: [body], _SENT_PAGE)


def _write_routes(
    writer: RecordWriter, reader: Reader, rows: list[listings.Archivable], id: str, moment: float
) -> None:
    """They have the date of their document's response, or a replay would take them for newer."""
    for row in rows:
        dom = reader.response(row.id)
        assert dom is not None
        _write_dom(writer, row.url, moment, dom, {"WARC-Refers-To": id})


def _write_response(
    writer: RecordWriter,
    url: str,
    moment: float,
    head: bytes,
    body: Callable[[], Iterable[bytes]],
    more_fields: dict[str, str],
) -> str:
    fields = {"WARC-Target-URI": url, "Content-Type": "application/http; msgtype=response"}
    return writer.write("response", moment, fields | more_fields, body, head=head)


def _write_dom(
    writer: RecordWriter, url: str, moment: float, dom: Response, more_fields: dict[str, str]
) -> None:
    fields = {"WARC-Target-URI": url, **_DOM}
    writer.write("conversion", moment, fields | more_fields, dom.chunks)


def _tell_of_addresses(reader: Reader) -> None:
    """A record has the address that answered, whatever the site will be published as."""
    site_url, start = reader.plan.settings.site_url, reader.plan.starts[0]
    if is_local_root(start):
        log.warning(f"The folder is archived as {start}. Crawl with --site-url to name another.")
    elif site_url and start not in reader.folders and not start.startswith(site_url):
        log.warning(
            f"The preview is archived as {start}, so links to {site_url} lead out of the archive."
        )
