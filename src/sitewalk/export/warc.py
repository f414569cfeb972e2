"""A crawl as a WARC 1.1 archive."""

import io
import logging
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path

from sitewalk.files.outputs import open_output
from sitewalk.store.queries import listings, totals
from sitewalk.store.reader import Reader
from sitewalk.text import counted
from sitewalk.version import __version__
from sitewalk.web.headers import TRANSFER_FIELDS

log = logging.getLogger("sitewalk")


def write_warc(reader: Reader, path: Path) -> None:
    """A response for each stored body and each redirect; gzipped if the name ends in `.gz`."""
    from warcio import StatusAndHeaders, WARCWriter

    archived = 0
    with open_output(path) as file:
        writer = WARCWriter(file, gzip=path.suffix.lower() == ".gz", warc_version="1.1")
        about = {"software": f"sitewalk/{__version__}", "format": "WARC File Format 1.1"}
        writer.write_record(writer.create_warcinfo_record(path.name, about))
        for id, url, status in listings.bodies_and_redirects(reader):
            response = reader.response(id)
            assert response is not None
            body = response.body or b""
            fields = [
                (k, v) for k, v in response.headers.fields() if k.lower() not in TRANSFER_FIELDS
            ]
            fields.append(("Content-Length", str(len(body))))
            date = datetime.fromtimestamp(response.fetched_at, UTC).strftime(
                "%Y-%m-%dT%H:%M:%S.%fZ"
            )
            record = writer.create_warc_record(
                url,
                "response",
                payload=io.BytesIO(body),
                length=len(body),
                http_headers=StatusAndHeaders(
                    f"{status} {HTTPStatus(status).phrase}", fields, "HTTP/1.1"
                ),
                warc_headers_dict={"WARC-Date": date},
            )
            writer.write_record(record)
            archived += 1
    if left_out := totals.url_count(reader) - archived:
        log.warning(
            f"Left out: {counted(left_out, 'URL')} with no stored body. `sitewalk pages` says why."
        )
