"""`sitewalk robots`: a run that asks for nothing but robots.txt."""

from collections.abc import Mapping, Sequence
from typing import Any

from sitewalk.crawling.crawler import Crawler
from sitewalk.crawling.planning import make_plan
from sitewalk.errors import CrawlError
from sitewalk.files.paths import scratch_file
from sitewalk.records import RobotsAnswer
from sitewalk.urls.parts import origin_of


def ask_robots(urls: Sequence[str], options: Mapping[str, Any]) -> list[RobotsAnswer]:
    plan = make_plan(urls, options)
    with scratch_file() as path, Crawler(plan, path) as crawler:
        found = crawler.single.rules([*dict.fromkeys(map(origin_of, plan.starts))])
    if all(rules.file.failure and rules.file.status is None for rules in found.values()):
        raise CrawlError(f"{found[origin_of(plan.starts[0])].decide(plan.starts[0]).rule}.")
    return [
        RobotsAnswer(url, *found[origin_of(url)].decide(url), found[origin_of(url)].crawl_delay)
        for url in plan.starts
    ]
