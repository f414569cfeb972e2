"""On each real site, our results equal wget's pages and a plain breadth-first script's links."""

import sqlite3
from collections import Counter, deque
from contextlib import closing
from urllib.parse import unquote

from ada_url import join_url
from selectolax.lexbor import LexborHTMLParser

from bench.harness import PORT, SITES, START, measure, nginx, pages_in, scratch, sitewalk
from tests.support.running import contents

ROOT = f"http://127.0.0.1:{PORT}/"


def breadth_first(folder):
    """Each page's depth, and the number of links from each page to each target."""
    depths, links, queue, seen = {}, Counter(), deque([(START, 0)]), {START}
    while queue:
        url, depth = queue.popleft()
        file = folder / unquote(url.removeprefix(ROOT).partition("?")[0])
        file = file / "index.html" if url.endswith("/") else file
        if file.suffix != ".html" or not file.is_file():
            continue
        depths[url] = depth
        for anchor in LexborHTMLParser(file.read_text()).css("a[href], area[href]"):
            try:
                target = join_url(url, anchor.attributes["href"] or "").partition("#")[0]
            except ValueError:
                continue
            if target.startswith(("http://", "https://")):
                links[url, target] += 1
            if target.startswith(ROOT) and target not in seen:
                seen.add(target)
                queue.append((target, depth + 1))
    return depths, links


def rows(file, query):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(query).fetchall()


def main():
    for name, site in SITES.items():
        with nginx(site.folder) as take_log, scratch() as folder:
            measure(["wget", "-q", "-r", "-l", "inf", "--follow-tags=a", START], folder, (0, 8))
            theirs = pages_in(take_log())
            for workers in (0, 3):
                measure(sitewalk("crawl", START, "--workers", workers, "-o", workers), folder)
                log = take_log()
                assert pages_in(log) == theirs, pages_in(log) ^ theirs
                assert len(log) == len({request.target for request in log})
            assert contents(folder / "0") == contents(folder / "3")
            depths, links = breadth_first(site.folder)
            query = "SELECT url, depth FROM pages WHERE status = 200 AND content_type = 'text/html'"
            assert dict(rows(folder / "3", query)) == depths
            found = rows(
                folder / "3", "SELECT source, target, count FROM links WHERE kind = 'link'"
            )
            assert {(source, target): count for source, target, count in found} == links
        print(f"  {name}: {len(depths):,} pages and {links.total():,} links are exact", flush=True)
