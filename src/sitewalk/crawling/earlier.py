"""`--since`: an earlier crawl's answers, offered to the server as what we already have."""

import logging
from collections.abc import Iterator
from pathlib import Path

from sitewalk.errors import InputError
from sitewalk.fetch.limits import body_limit
from sitewalk.plan import Plan
from sitewalk.schedule.messages import Outcome, Permit, ToWorker
from sitewalk.store.queries import one_url
from sitewalk.store.reader import Reader
from sitewalk.urls.overrides import moved_endpoints
from sitewalk.urls.parts import endpoint_of
from sitewalk.urls.roots import Roots
from sitewalk.web.bodies import Piece
from sitewalk.web.results import Answer, Want

log = logging.getLogger("sitewalk")

_NEVER_FROM_EARLIER = (Want.ROBOTS, Want.SESSION, Want.VARIANT)


def check_since(since: str | None, new: Path) -> None:
    if since and Path(since).exists() and new.exists() and new.samefile(since):
        raise InputError(f"--since never changes {since}. Name a new file with -o.")


class EarlierCrawl:
    def __init__(self, old: Path, plan: Plan) -> None:
        self._settings = plan.settings
        self._reader = Reader(old)
        self._roots = Roots(self._reader.folders)
        self._moved = moved_endpoints(self._reader.plan.settings.resolve, plan.settings.resolve)
        if self._reader.meta.get("credentials") and not plan.uses_credentials:
            log.warning(f"{old} was crawled with credentials, and this crawl has none.")
        had_files = self._reader.plan.settings.files and not self._reader.archives
        if had_files and not plan.settings.files:
            log.warning(f"{old} was crawled with --files, and this crawl is without it.")

    def close(self) -> None:
        self._reader.close()

    def attach(self, permit: ToWorker) -> ToWorker:
        """Add the earlier answer, if the server can vouch for it and it holds all we want."""
        if not isinstance(permit, Permit) or permit.want in _NEVER_FROM_EARLIER:
            return permit
        if self._roots.root_of(permit.url) and not permit.root:
            return permit  # the date of a file here says nothing of the server's
        if self._moved and endpoint_of(permit.url) in self._moved:
            return permit  # nor do one server's dates say anything of another's
        if (earlier := one_url.successful_answer(self._reader, permit.url)) is None:
            return permit
        if earlier.content_type is None:  # it may be a page that an older release did not sniff
            return permit
        if not (earlier.headers.get("etag") or earlier.headers.get("last-modified")):
            return permit
        limit = body_limit(permit.want, 200, earlier.content_type, self._settings)
        if limit is None:
            return permit._replace(earlier=earlier._replace(body=None, pieces=()))
        is_usable = earlier.has_body if limit.is_streamed else earlier.body is not None
        fits = (earlier.size or 0) <= limit.size
        return permit._replace(earlier=earlier) if is_usable and fits else permit

    def pieces_for(self, outcome: Outcome) -> Iterator[Piece]:
        """Those of a large file that has not changed."""
        if outcome.status == 304 and isinstance(outcome.result, Answer):
            yield from map(self._reader.bodies.piece, outcome.result.pieces)
