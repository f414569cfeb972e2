"""`--cluster`, on a real Dask cluster."""

import pickle
import subprocess

import pytest

from sitewalk import CrawlError
from sitewalk.crawling.planning import make_plan
from sitewalk.engines import actor
from sitewalk.schedule.messages import Permit
from sitewalk.web.results import Want
from tests.support.apps import APP_ROUTES, check_app
from tests.support.cluster import Cluster
from tests.support.manners import check_manners
from tests.support.running import command, contents, query, run, wait_until
from tests.support.server import Reply, page
from tests.support.systems import IS_WINE

# On Windows, Dask waits for the clock's coarse ticks.
pytestmark = pytest.mark.skipif(IS_WINE, reason="Dask hangs on Wine's fine clock")


@pytest.fixture
def cluster():
    with Cluster() as cluster:
        yield cluster


def test_the_rows_equal_a_local_crawls_rendered_or_not(serve, crawl, cluster, program):
    cluster.add_workers(2)
    server = serve(
        {f"/{n or ''}": page(*((n * 7 + k) % 210 or "/" for k in range(9))) for n in range(200)}
    )
    crawl(server.url, "near.db")
    crawl(server.url, "far.db", cluster=cluster.address, auth="me:secret")
    assert contents("far.db") == contents("near.db") and len(server.log) == 2 * 211
    assert "authorization" in server.log[-1].headers
    logged = query("far.db", "SELECT url, status FROM requests WHERE delivery = 'sent'")
    assert sorted(logged) == sorted((hit.url, hit.status) for hit in server.log[211:])
    program("chromium")
    app = serve(APP_ROUTES)
    check_app(crawl(app.url, cluster=cluster.address, render=True), app)


def test_the_pace_holds_when_the_only_worker_is_lost_and_another_joins(serve, cluster):
    (first,) = cluster.add_workers(1)
    servers = [
        serve({"/": page(*range(8)), "*": Reply(wait=0.2)}, f"127.0.0.{n}") for n in range(1, 5)
    ]
    arguments = [
        "crawl",
        *(each.url for each in servers),
        "--delay",
        0.1,
        "--cluster",
        cluster.address,
        "-o",
        "a.db",
    ]
    with subprocess.Popen(command(*arguments), stderr=subprocess.PIPE) as process:
        wait_until(lambda: len(servers[0].log) > 3)
        first.kill()
        cluster.add_workers(1)
        assert b"was lost" in process.communicate()[1]
    assert query("a.db", "SELECT status, count(*) FROM pages GROUP BY 1") == [(200, 36)]
    check_manners(
        [hit for each in servers for hit in each.log],
        robots={each.origin: "" for each in servers},
        delay=0.1,
    )


def test_a_worker_with_another_version_is_an_error(serve, cluster):
    cluster.add_workers(1, "--preload", "import sitewalk\nsitewalk.__version__ = '0.0.1'")
    server = serve({})
    assert run("crawl", server.url, "--cluster", cluster.address).refused("sitewalk is 0.0.1")
    assert server.log == []


def test_an_unreachable_cluster_is_an_error():
    assert run("crawl", "localhost:9", "--cluster", "127.0.0.1:9").refused("No Dask scheduler")


def test_credentials_need_tls_or_loopback(crawl):
    with pytest.raises(CrawlError, match="only over TLS or loopback"):
        crawl("localhost:9", cluster="tcp://cluster.invalid:8786", auth="me:secret")


@pytest.mark.parametrize(("turn", "lease"), [(2, 60), (1, -1)])
def test_a_permit_that_is_out_of_turn_or_late_is_not_used(serve, monkeypatch, turn, lease):
    monkeypatch.setattr(actor, "LEASE", lease)
    server = serve({})
    worker = actor.WorkerActor(pickle.dumps(make_plan([server.url], {})))
    worker.begin()
    with pytest.raises(TimeoutError):
        worker.exchange(turn, pickle.dumps([Permit(1, server.url, Want.PAGE)]), True)
    assert server.log == []
