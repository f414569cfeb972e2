"""What the crawl makes of a page's requests and its DOM, with no browser."""

import asyncio

import pytest

from sitewalk.fetch.dom import Dom, answer_of_route
from sitewalk.fetch.page_requests import PageRequests
from sitewalk.schedule.messages import Render
from sitewalk.web.bodies import pack
from sitewalk.web.results import Answer

RENDER = Render(1, "http://a.test/#/guide", Answer(200))
NO_FILE = [("http://a.test/guide.md", 404)]


@pytest.mark.parametrize(
    ("markup", "seen", "is_missing"),
    [
        ("<h1>Not found</h1>", {}, True),
        ("<h1>Not found</h1>", {"denial": "a POST was refused"}, False),
        ("<p>Hier ist nichts.", {"statuses": NO_FILE}, True),
        ("<p>" + "It came from elsewhere. " * 40, {"statuses": NO_FILE}, False),
    ],
)
def test_a_route_is_missing_only_by_the_site_s_doing(markup, seen, is_missing):
    answer = answer_of_route(Dom(RENDER, markup, **seen))
    assert (answer and answer.status) == (404 if is_missing else None)


def test_a_path_that_is_polled_stays_closed_in_later_steps():
    asked = []

    async def gate(ask):
        asked.append(ask.url)
        return Answer(200, body=pack(ask.url.encode()))

    async def poll(requests):
        for number in range(600):
            if number % 150 == 0:
                requests.begin_step()
            sent = {"method": "GET", "headers": {}, "url": f"http://a.test/quotes?{number}"}
            await requests.respond({"request": sent, "resourceType": "Fetch"})

    asyncio.run(poll(PageRequests(RENDER, gate)))
    assert len(asked) == 100
