"""Answers what the scheduler asks of the file."""

from sitewalk.fetch.link_reader import LinkReader
from sitewalk.plan import Plan
from sitewalk.schedule.entries import Entry, Role
from sitewalk.schedule.rows import Found, Lookups
from sitewalk.store.bodies import Bodies
from sitewalk.store.file import explained
from sitewalk.store.queue import QueueReader
from sitewalk.store.saved import first_and_last_pages
from sitewalk.store.writer import Writer
from sitewalk.web.bodies import pack
from sitewalk.web.links import EMBEDS, VERSIONS, Links, not_among
from sitewalk.web.results import Answer

_PROBES_FROM_EACH_END = 50
_READ_ANEW = ("link", "followed")


class FileLookups:
    def __init__(self, writer: Writer, plan: Plan) -> None:
        self._writer = writer
        self._queue = QueueReader(writer.database)
        self._bodies = Bodies(writer.database, writer.path)
        self._most_read = plan.settings.max_page_size
        self._reads_assets = plan.settings.reads_assets
        self._chooses_links = bool(plan.settings.follow)
        self._links = LinkReader(plan)

    def find(self, lookups: Lookups) -> Found:
        if lookups == Lookups():
            return Found()
        with explained(self._writer.path):
            refills = {refill: self._queue.next_rows(refill) for refill in lookups.refills}
            redirects = (row.redirect for rows in refills.values() for row in rows if row.redirect)
            to_review = [url for site in lookups.twins for url in self._queue.met_off_site(site)]
            to_review += [url for family in lookups.revived for url in self._queue.cut_as(family)]
            reviewed = {entry: self._links_of(entry) for entry in lookups.links}
            return Found(
                self._queue.entries([*lookups.urls, *redirects, *to_review]),
                refills,
                {entry: answer for entry, (answer, _) in reviewed.items()},
                {entry: new for entry, (_, new) in reviewed.items()},
                {entry: self._for_browser(entry) for entry in lookups.bodies},
                to_review,
            )

    def probes(self) -> list[tuple[str, Answer]]:
        """Stored pages that can show whether a session still works."""
        with explained(self._writer.path):
            pages = first_and_last_pages(self._writer.database, _PROBES_FROM_EACH_END)
            return [(url, self._read_again(id, url)) for id, url in pages]

    def _for_browser(self, entry: Entry) -> Answer | None:
        if as_sent := self._bodies.as_sent(entry.id):  # not the DOM, which scripts have filled
            return Answer(200, as_sent[0], body=pack(as_sent[1]))
        response = self._bodies.response(entry.id)
        return response.as_answer(self._most_read) if response else None

    def _links_of(self, entry: Entry) -> tuple[Answer, list[Links]]:
        """Its answer with all its links, and those of them that have no rows yet.

        Rows do not say which links act or match --follow, nor whether they were made with
        --assets or --files. Where any of that matters, the body is read again.
        """
        stored, may_act = self._queue.links(entry.id)
        if stored.page and (may_act or self._reads_assets or self._chooses_links):
            answer = self._read_again(entry.id, entry.url)
        elif self._reads_assets and Role.STYLE in entry.roles:
            answer = self._read_sheet_again(entry) or stored
        else:
            return stored, []
        anchors = [each for each in answer.links if each.kind in _READ_ANEW]
        # Embeds come from the link rows, which include any that the page's scripts requested.
        others = [each for each in stored.links if each.kind not in _READ_ANEW]
        new = not_among(others, answer.links, EMBEDS | VERSIONS) if self._reads_assets else []
        newly_followed = not_among(stored.links, anchors, {"followed"})
        return answer._replace(links=anchors + others + new), new + newly_followed

    def _read_sheet_again(self, entry: Entry) -> Answer | None:
        response = self._bodies.response(entry.id)
        if response is None or (response.size or 0) > self._most_read or response.body is None:
            return None
        links = self._links.style_sheet(entry.url, response.body, response.headers)
        return Answer(response.status, response.headers, links=links)

    def _read_again(self, id: int, url: str) -> Answer:
        response = self._bodies.response(id)
        assert response is not None and response.body is not None
        page, links = self._links.page(url, response.body, response.headers)
        if as_sent := self._bodies.as_sent(id):
            links += self._links.embeds_before_rendering(url, *as_sent, links)
        return Answer(response.status, page=page, links=links)
