"""What decides whether a URL is requested."""

import math

from bench.fuzz import spelt
from sitewalk.policy.robots import Robots
from sitewalk.settings import DIALECTS


def robots(data):
    words = [
        "User-agent: ",
        "*",
        "sitewalk",
        "\nDisallow: /",
        "\nAllow: /",
        "\nCrawl-delay: ",
        "é",
        "\udce9",
    ]
    path, _, text = spelt(data, words).partition("\n")
    for dialect in DIALECTS:
        parsed = Robots.parse(text.encode(errors="surrogateescape"), dialect=dialect)
        decision = parsed.decide(f"http://a.test/{path}".encode(errors="replace").decode())
        assert decision.allowed or decision.rule.startswith("Disallow: ")
        assert parsed.crawl_delay is None or 0 <= parsed.crawl_delay < math.inf


TARGETS = (robots,)
