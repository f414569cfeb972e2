"""Temporary redirects that were let through. The page that they lead to may prove to be a login."""

from sitewalk.schedule.requests import QueuedRequest
from sitewalk.web.redirects import TEMPORARY_REDIRECTS
from sitewalk.web.results import Answer

_MANY_SOURCES = 3
_MOST_TARGETS = 1000


class RecentRedirects:
    """A target is known without its query, which often names the page that was asked for."""

    def __init__(self) -> None:
        self._sources: dict[str, list[QueuedRequest]] = {}

    def add(self, request: QueuedRequest, answer: Answer) -> None:
        if target := _target_of(answer):
            self._sources.setdefault(target, []).append(request)
            if len(self._sources) > _MOST_TARGETS:
                del self._sources[next(iter(self._sources))]

    def is_one_of_many(self, answer: Answer) -> bool:
        """Whether it leads where others did, as all do when they are sent to log in."""
        return len(self._sources.get(_target_of(answer), ())) + 1 >= _MANY_SOURCES

    def take_related(self, request: QueuedRequest, answer: Answer) -> list[QueuedRequest]:
        """Those that led to this request's URL, or to where it redirects."""
        to_request = self._sources.pop(request.url.partition("?")[0], [])
        return to_request + self._sources.pop(_target_of(answer), [])


def _target_of(answer: Answer) -> str:
    if answer.redirect and answer.status in TEMPORARY_REDIRECTS:
        return answer.redirect.partition("?")[0]
    return ""
