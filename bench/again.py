"""The PostgreSQL site a second time: unchanged, then edited; and its archive, read back."""

import dataclasses
import shutil
import subprocess
import sys
from pathlib import Path

from fastwarc.warc import ArchiveIterator, WarcRecordType

import sitewalk
from bench.harness import SITES, START, goal, nginx, scratch

ROOT = START.removesuffix("index.html")
MOVE = "location = /sql-abort.html { return 301 /abort.html; }"


def answers(site):
    return [
        list(each)
        for each in (
            (dataclasses.replace(row, fetched_at=None, seconds=None) for row in site.pages()),
            site.links(),
            site.rank(),
            site.check(),
            site.tables(),
            site.find("vacuum"),
            site.search("vacuum"),
        )
    ]


def edit(folder):
    def replace(name, old, new):
        (folder / name).write_text((folder / name).read_text().replace(old, new, 1))

    replace("sql-vacuum.html", "reclaims storage", "wins back <a href=news.html>storage</a>")
    replace("sql-copy.html", "<title>COPY", "<title>COPY in bulk")
    (folder / "news.html").write_text("<title>News</title>")
    (folder / "sql-abort.html").rename(folder / "abort.html")
    (folder / "sql-call.html").unlink()
    return {
        "content": "sql-vacuum.html",
        "title": "sql-copy.html",
        "added": "news.html",
        "moved": "sql-abort.html",
        "removed": "sql-call.html",
    }


def main():
    with scratch() as folder:
        pages = shutil.copytree(SITES["PostgreSQL"].folder, folder / "site")
        with nginx(pages) as take_log:
            first = sitewalk.crawl(START, folder / "first.db")
            sent = sum(request.sent for request in take_log())
            second = sitewalk.crawl(START, folder / "second.db", since=first.path)
            goal(
                "% of the first crawl's bytes",
                100 * sum(r.sent for r in take_log()) / sent,
                at_most=5,
            )
        assert answers(first) == answers(second)
        second.export("warc", archive := folder / "site.warc.gz")
        subprocess.run([Path(sys.executable).with_name("warcio"), "check", archive], check=True)
        with archive.open("rb") as file:
            records = ArchiveIterator(file, record_types=WarcRecordType.response)
            same = [
                r.reader.read()
                == (pages / r.headers["WARC-Target-URI"].removeprefix(ROOT)).read_bytes()
                for r in records
            ]
        assert all(same) and len(same) == len(list(second.rank()))
        edits = edit(pages)
        with nginx(pages, MOVE):
            third = sitewalk.crawl(START, folder / "third.db", since=second.path)
        found = sorted((each.change, each.url.removeprefix(ROOT)) for each in third.diff(second))
        assert found == sorted(edits.items()), found
        print(f"  same answers, {len(same):,} bodies read back, just the {len(edits)} edits found")
