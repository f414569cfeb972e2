"""The judge of manners. It reads a server's log, simulated or real, and shares no code with us."""

from collections import defaultdict
from urllib.parse import urlsplit

from protego import Protego


def check_manners(log, *, robots, delay=0.0, connections=1, pauses=()):
    """`robots` maps each origin that may be requested to its robots.txt.

    `pauses` holds the hits that asked for a pause, each with its seconds.
    """
    rules = {origin: Protego.parse(text) for origin, text in robots.items()}
    by_host, rules_known = defaultdict(list), set()
    for hit in sorted(log, key=lambda hit: hit.began):
        assert hit.origin in rules, f"{hit.url} is off-site"
        earlier = by_host[urlsplit(hit.origin).hostname]
        if hit.target != "/robots.txt":
            asked = (h for h in earlier if h.url == f"{hit.origin}/robots.txt")
            assert hit.origin in rules_known or any(h.ended <= hit.began for h in asked), (
                f"{hit.url} came before robots.txt"
            )
            rules_known.add(hit.origin)
            assert rules[hit.origin].can_fetch(hit.url, "sitewalk"), f"{hit.url} is disallowed"
        floor = rules[hit.origin].crawl_delay("sitewalk") if hit.origin in rules_known else None
        recent = earlier[-200:]
        busy = sum(h.ended is not None and h.ended > hit.began for h in recent)
        assert busy < (1 if floor else connections), f"{hit.url} was one request too many at once"
        answered = [h.ended for h in recent if h.ended is not None and h.ended <= hit.began]
        gap = hit.began - max(answered, default=float("-inf"))
        assert gap >= max(delay, floor or 0) - 1e-6, f"{hit.url} came after only {gap:.4f} s"
        earlier.append(hit)
    for asker, seconds in pauses:
        for hit in by_host[urlsplit(asker.origin).hostname]:
            assert not asker.ended < hit.began < asker.ended + seconds - 1e-6, (
                f"{hit.url} came during a pause"
            )
