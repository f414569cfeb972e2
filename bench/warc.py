"""Wget's WARC of each real site gives the same answers as our own crawl of it."""

import sitewalk as api
from bench.harness import SITES, START, goal, measure, nginx, scratch, show, sitewalk

_DEPTHS = "SELECT url, depth FROM pages WHERE status = 200 AND content_type = 'text/html'"


def answers(file):
    with api.open(file) as site:
        return {
            "links": list(site.links()),
            "depths": {row["url"]: row["depth"] for row in site.sql(_DEPTHS)},
            "rank": [(each.url, round(each.rank, 9)) for each in site.rank()],
            "check": sorted(map(repr, site.check())),
        }


def main():
    for name, site in SITES.items():
        with nginx(site.folder), scratch() as folder:
            ours = measure(sitewalk("crawl", START, "--files", "-o", "ours.db"), folder)
            wget = ["wget", "-q", "-r", "-l", "inf", "-p", "--warc-file=wget", START]
            measure(wget, folder, (0, 8))
            read = measure(sitewalk("crawl", "wget.warc.gz", "-o", "wget.db"), folder)
            show(f"{name}: crawl --files", ours)
            show(f"{name}: reading the WARC", read)
            expected, found = answers(folder / "ours.db"), answers(folder / "wget.db")
        unlike = [question for question in expected if found[question] != expected[question]]
        goal(f"{name}: answers that differ {unlike}", len(unlike), at_most=0)
