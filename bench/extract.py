"""`extract` gives a real WordPress as one table, and reads the JDK crawl faster than parsel."""

import csv
import io
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bench.apps.public_sites import public_wordpress
from bench.exact import rows
from bench.harness import (
    ROUNDS,
    SITES,
    START,
    goal,
    measure,
    nginx,
    scratch,
    show,
    sitewalk,
    typical,
)

PEER = Path(__file__).with_name("peers") / "parsel_fields.py"
JOBS = {
    "a row a page": ("", "title=h1", "package=.sub-title a", "link=.sub-title a@href"),
    "a row a member": ("section.detail", "name=h3", "type=.return-type", "link=.block a@href"),
}
POSTS = 150


def blog():
    with public_wordpress() as app:
        app.take_log()
        command = sitewalk(
            *("extract", app.start, "--follow", "a.next", "--follow", ".entry-title a"),
            *("--each", "article.post", "title=.entry-title", "post=.entry-title a@href"),
            *("tags[]=a[rel=tag]", "post.heading=h1", "post.readers[]=.comment-author .fn"),
            *("--format", "json"),
        )
        found = json.loads(subprocess.check_output(command))
        requests = Counter(request.target for request in app.take_log())
    expected = [
        (
            f"Post {n}",
            f"Post {n}",
            sorted({f"Tag {n % 20}", f"Tag {n * 7 % 19}"}),
            [] if n % 3 else [f"Reader {reader}" for reader in range(1, 5)],
        )
        for n in range(POSTS, 0, -1)
    ]
    given = [
        (row["title"], row["post.heading"], sorted(row["tags"]), sorted(row["post.readers"]))
        for row in found[1:]  # the newest post is WordPress's own greeting
    ]
    right = sum(ours == theirs for ours, theirs in zip(given, expected, strict=True))
    goal("WordPress: rows that are right and in their place", right, at_least=POSTS)
    needed = {urlsplit(row[name]).path for row in found for name in ("url", "post")}
    spare = requests - Counter([*needed, "/robots.txt"])
    print(f"  WordPress: {len(found)} rows from {requests.total()} requests")
    goal("WordPress: requests that were not needed", spare.total(), at_most=0)


def cells(command, folder):
    """Without the page's address, or white space: parsel puts none for a `br`."""
    text = subprocess.check_output(command, cwd=folder, text=True, stderr=subprocess.DEVNULL)
    return [
        tuple("".join(cell.split()) for cell in row[1:]) for row in csv.reader(io.StringIO(text))
    ]


def race(name, folder, each, *fields):
    ours = sitewalk("extract", "jdk.db", *(("--each", each) if each else ()), *fields)
    peer = [sys.executable, PEER, SITES["JDK"].folder, "pages.txt", each, *fields]
    commands = {
        "sitewalk": ours,
        "sitewalk, one core": ["taskset", "--cpu-list", "0", *ours],
        "parsel": peer,
    }
    our_rows, peers_rows = (Counter(cells(each, folder)) for each in (ours, peer))
    print(f"  {name}: {our_rows.total() - 1:,} rows")
    differing = (our_rows - peers_rows) + (peers_rows - our_rows)
    # libxml2 mends invalid markup otherwise than a browser does.
    goal(f"{name}: share of rows that differ", differing.total() / our_rows.total(), at_most=0.001)
    rounds = [
        {who: measure(command, folder) for who, command in commands.items()} for _ in range(ROUNDS)
    ]
    runs = {who: typical(each[who] for each in rounds) for who in commands}
    for who, run in runs.items():
        show(who, run)
    for who in ("sitewalk", "sitewalk, one core"):
        goal(f"{name}: {who} over parsel", runs[who].seconds / runs["parsel"].seconds, at_most=1)


def main():
    blog()
    with nginx(SITES["JDK"].folder), scratch() as folder:
        measure(sitewalk("crawl", START, "-o", "jdk.db"), folder)
        query = "SELECT url FROM pages WHERE status = 200 AND content_type = 'text/html'"
        paths = (unquote(urlsplit(url).path[1:]) for (url,) in rows(folder / "jdk.db", query))
        (folder / "pages.txt").write_text("\n".join(paths))
        for name, job in JOBS.items():
            race(name, folder, *job)
