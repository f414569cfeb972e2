"""Lets the routes of one document share one request for it. It stands before the gate."""

from sitewalk.schedule.gate import Gate
from sitewalk.schedule.recent_answers import RecentAnswers
from sitewalk.schedule.requests import QueuedRequest
from sitewalk.urls.routes import document_of, route_of
from sitewalk.web.results import Answer, Result, Skip


class Documents:
    """The first of a document's URLs to leave the queue goes to the gate. The others wait."""

    def __init__(self, gate: Gate) -> None:
        self._gate = gate
        self._known = RecentAnswers[str]()
        self._waiting: dict[str, list[QueuedRequest]] = {}  # the first of each is at the gate
        self._settled: list[tuple[QueuedRequest, Result]] = []

    def enqueue(self, request: QueuedRequest) -> None:
        document = document_of(request.url)
        if not request.want.reads_pages:
            self._gate.enqueue(request)
        elif document in self._waiting:
            self._waiting[document].append(request)
        elif (known := self._known.get(document)) and (route_of(request.url) or _is_page(known)):
            self._settled.append((request, self._gate.refusal(request) or known))
        else:
            self._waiting[document] = [request]
            self._gate.enqueue(request)

    def screen(self, request: QueuedRequest, result: Result) -> Result:
        """Call for each queued request that the gate has settled."""
        document = document_of(request.url)
        if document not in self._waiting or self._waiting[document][0] is not request:
            return result
        if isinstance(result, Answer) and result.redirect:
            # As in a browser, a redirect that names no route passes on the one that was asked for.
            route = "" if route_of(result.redirect) else route_of(request.url)
            result = result._replace(redirect=result.redirect + route)
        elif not isinstance(result, Skip):  # which may concern only this route
            self._known.put(document, result)
        for other in self._waiting.pop(document)[1:]:
            self.enqueue(other)
        return result

    def take_settled(self) -> list[tuple[QueuedRequest, Result]]:
        """Those that needed no request."""
        settled, self._settled = self._settled, []
        return settled

    def forget(self, url: str) -> None:
        """Its answer came of a lost session."""
        self._known.forget(document_of(url))


def _is_page(result: Result) -> bool:
    return isinstance(result, Answer) and result.page is not None
