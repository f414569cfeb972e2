"""Our broken links and anchors on the real sites, beside lychee's on the same files."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import sitewalk
from bench.harness import SITES, START, nginx

ROOT = START.removesuffix("index.html")


def lychee(folder):
    """Pairs of a page and its bad target, both as paths on the site."""
    command = [
        Path(sys.executable).with_name("lychee"),
        "--offline",
        "--include-fragments",
        "--no-progress",
    ]
    command += ["--format", "json", "--root-dir", folder, f"{folder}/**/*.html"]
    found = json.loads(subprocess.run(command, capture_output=True).stdout)["error_map"]
    return {
        (page.removeprefix(f"{folder}/"), unquote(each["url"]).removeprefix(f"file://{folder}/"))
        for page, errors in found.items()
        for each in errors
    }


def main():
    for name, site in SITES.items():
        with nginx(site.folder), sitewalk.crawl(START, assets=True) as crawl:
            errors = [each for each in crawl.check() if each.severity == "error"]
            reached = {each.url.removeprefix(ROOT) for each in crawl.rank()}
        ours = {
            (e.page.removeprefix(ROOT), _file(unquote(e.url).removeprefix(ROOT))) for e in errors
        }
        # lychee names each fragment of a missing file; for us the file is the problem.
        theirs = {
            (
                page,
                _file(
                    url
                    if (site.folder / _file(url).partition("#")[0]).is_file()
                    else url.partition("#")[0]
                ),
            )
            for page, url in lychee(site.folder)
        }
        unreached = {pair for pair in theirs if pair[0] not in reached}
        print(
            f"  {name}: {len(ours & theirs):,} agree; {len(unreached):,} are on pages that no link leads to"
        )
        for who, only in (("we", ours - theirs), ("lychee", theirs - ours - unreached)):
            for target, count in Counter(target for _, target in only).most_common(12):
                print(f"    only {who}: {target} on {count:,}")


def _file(path):
    return path.partition("?")[0]
