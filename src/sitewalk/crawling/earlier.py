"""`--since`: an earlier crawl's answers, offered to the server as what we already have."""

from pathlib import Path

from sitewalk.errors import InputError
from sitewalk.schedule.entries import Holding
from sitewalk.schedule.messages import Permit, ToWorker
from sitewalk.store.reader import Reader
from sitewalk.web.headers import Headers
from sitewalk.web.results import Answer, Want

_ANSWER = """
SELECT headers, content_type, bytes, body
FROM url JOIN answer USING (id) JOIN response ON response.id = answer.response
WHERE url = ? AND status = 200
"""


class EarlierCrawl:
    def __init__(self, old: Path, new: Path) -> None:
        if old.exists() and new.exists() and old.samefile(new):
            raise InputError(f"--since never changes {old}. Name a new file with -o.")
        self._reader = Reader(old)

    def close(self) -> None:
        self._reader.close()

    def attach(self, permit: ToWorker) -> ToWorker:
        """Add the earlier answer, if the server can vouch for it and it holds all we want."""
        if not isinstance(permit, Permit) or permit.want in (Want.ROBOTS, Want.SESSION):
            return permit
        if (row := self._reader.row(_ANSWER, (permit.url,))) is None:
            return permit
        text, content_type, size, body = row
        headers = Headers(text)
        enough = body is not None or Holding.of(200, content_type, False, False).serves(permit.want)
        if not enough or not (headers.get("etag") or headers.get("last-modified")):
            return permit
        return permit._replace(earlier=Answer(200, headers, content_type, size, body))
