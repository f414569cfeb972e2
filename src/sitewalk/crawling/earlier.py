"""`--since`: an earlier crawl's answers, offered to the server as what we already have."""

from pathlib import Path

from sitewalk.errors import InputError
from sitewalk.schedule.messages import Permit, ToWorker
from sitewalk.store.queries import one_url
from sitewalk.store.reader import Reader
from sitewalk.urls.roots import Roots
from sitewalk.web.headers import HTML_TYPES
from sitewalk.web.results import Want


class EarlierCrawl:
    def __init__(self, old: Path, new: Path) -> None:
        if old.exists() and new.exists() and old.samefile(new):
            raise InputError(f"--since never changes {old}. Name a new file with -o.")
        self._reader = Reader(old)
        self._roots = Roots(self._reader.folders)

    def close(self) -> None:
        self._reader.close()

    def attach(self, permit: ToWorker) -> ToWorker:
        """Add the earlier answer, if the server can vouch for it and it holds all we want."""
        if not isinstance(permit, Permit) or permit.want in (Want.ROBOTS, Want.SESSION):
            return permit
        if self._roots.root_of(permit.url) and not permit.root:
            return permit  # the date of a file here says nothing of the server's
        if (earlier := one_url.successful_answer(self._reader, permit.url)) is None:
            return permit
        if earlier.content_type is None:  # it may be a page that an older release did not sniff
            return permit
        needs_no_body = permit.want is Want.STATUS or (
            permit.want is Want.PAGE and earlier.content_type not in HTML_TYPES
        )
        enough = earlier.body is not None or needs_no_body
        if not enough or not (earlier.headers.get("etag") or earlier.headers.get("last-modified")):
            return permit
        return permit._replace(earlier=earlier)
