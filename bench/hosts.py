"""1,000 hosts at a second's delay: here, on a cluster, and with a worker killed midway."""

import threading
from collections import defaultdict
from itertools import pairwise

from bench.exact import rows
from bench.harness import PORT, SITES, START, goal, measure, nginx, scratch, sitewalk
from tests.support.cluster import Cluster
from tests.support.running import contents

HOSTS, PAGES = 1000, 20


def many_hosts(name, folder, take_log, *options):
    measure(sitewalk("crawl", "--urls-from", "urls", "--delay", 1, "-o", name, *options), folder)
    assert rows(folder / name, "SELECT count(*) FROM pages WHERE status = 200") == [
        (HOSTS * PAGES,)
    ]
    log, times = take_log(), defaultdict(list)
    for request in log:
        times[request.host].append(request.ended)
    # nginx logs to the millisecond, and an answer takes it less than one.
    gap = round(min(b - a for each in times.values() for a, b in pairwise(each)), 3)
    goal(f"{name}: the smallest gap in seconds", gap, at_least=1)
    return HOSTS * PAGES / (log[-1].ended - log[0].ended)


def main():
    with scratch() as folder:
        for n in range(PAGES):
            links = "".join(f'<a href="{k}.html">{k}</a>' for k in range(PAGES))
            (folder / f"{n}.html").write_text(f"<title>Page {n}</title>{links}")
        hosts = (f"127.0.{1 + n // 250}.{1 + n % 250}" for n in range(HOSTS))
        (folder / "urls").write_text("".join(f"http://{host}:{PORT}/0.html\n" for host in hosts))
        with nginx(folder) as take_log:
            goal("local: pages a second", many_hosts("local", folder, take_log), at_least=800)
        with Cluster() as cluster:
            workers, option = cluster.add_workers(2), ("--cluster", cluster.address)
            with nginx(SITES["PostgreSQL"].folder):
                measure(sitewalk("crawl", START, "-o", "near"), folder)
                measure(sitewalk("crawl", START, "-o", "far", *option), folder)
            assert contents(folder / "near") == contents(folder / "far")
            print("  the cluster's rows for the PostgreSQL site equal a local crawl's")
            with nginx(folder) as take_log:
                goal(
                    "cluster: pages a second",
                    many_hosts("cluster", folder, take_log, *option),
                    at_least=800,
                )
                threading.Timer(10, workers[0].kill).start()
                many_hosts("one worker killed", folder, take_log, *option)
