"""What a worker tells the gate, and when."""

from contextlib import closing

import pytest

from sitewalk.crawling.planning import make_plan
from sitewalk.fetch.worker import Worker
from sitewalk.schedule.messages import Arrived, Outcome, Permit
from sitewalk.web.results import Want
from tests.support.server import Reply


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (Reply("<p>A page"), [Arrived, Outcome]),
        (Reply(status=429), [Outcome]),
        (Reply("<p>Welcome", headers={"Set-Cookie": "a=b"}), [Outcome]),
    ],
)
def test_only_a_plain_page_frees_its_connection_before_it_is_read(serve, reply, told):
    server, reports = serve({"/": reply}), []
    with closing(Worker(make_plan([server.url], {}))) as worker:
        worker.accept([Permit(1, server.url, Want.PAGE)])
        while Outcome not in map(type, reports):
            reports += worker.step(1.0)
    assert [*map(type, reports)] == told
