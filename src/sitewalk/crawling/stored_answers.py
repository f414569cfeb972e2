"""What the file has already answered, as a resumed crawl needs it."""

import sqlite3

from sitewalk.parse.page import read_page
from sitewalk.parse.resolver import Resolver
from sitewalk.plan import Plan
from sitewalk.policy.preview import preview_mapper
from sitewalk.policy.scope import Scope
from sitewalk.store.memory import recall, recall_response
from sitewalk.web.bodies import unpack
from sitewalk.web.results import Answer


class StoredAnswers:
    """Link rows do not say which links act, nor what a page shows of a session.

    Where either can matter, the page is read again.
    """

    def __init__(self, database: sqlite3.Connection, plan: Plan, scope: Scope) -> None:
        self._database = database
        self._plan = plan
        self._scope = scope
        self._resolver = Resolver(preview_mapper(plan))

    def answer(self, id: int, url: str) -> Answer:
        answer, unanswered = recall(self._database, id)
        has_session = self._plan.uses_credentials
        if answer.page is None or not (has_session or any(map(self._may_be_requested, unanswered))):
            return answer
        response = self.response(id)
        assert response is not None and response.body is not None
        body = unpack(response.body)
        page, links = read_page(url, body, response.headers, self._resolver, forms=has_session)
        anchors = [each for each in links if each.kind == "link"]
        others = [each for each in answer.links if each.kind != "link"]
        return answer._replace(page=page, links=anchors + others)

    def response(self, id: int) -> Answer | None:
        return recall_response(self._database, id)

    def _may_be_requested(self, url: str) -> bool:
        return self._plan.settings.external or self._scope.home_of(url) is not None
