"""Our broken links and anchors on the real sites, beside lychee's on the same files."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import sitewalk
from bench.harness import SITES, START, goal, nginx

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


def as_we_name_it(folder, url):
    """lychee names each fragment of a missing file. For us the file is the problem."""
    url = url.removeprefix(f"file://{folder.parent}/")  # on a site, `..` stops at the root
    file = url.partition("#")[0].partition("?")[0]
    return url if (folder / file).is_file() else file


def why_only_we(folder, target):
    file = target.partition("#")[0]
    if file.endswith(".js") and not (folder / file).exists():
        return "only we: a missing script, which lychee does not look at"
    if (folder.parent / file).exists() and not (folder / file).exists():
        return "only we: a file above the site's root, which is on the disk but is not served"
    return f"UNEXPLAINED, only we: {target}"


def why_only_lychee(is_reached, target):
    if not is_reached:
        return "only lychee: on a file that no link leads to"
    if target.startswith("file:"):
        return "only lychee: a file: URL, which is no web link"
    return f"UNEXPLAINED, only lychee: {target}"


def main():
    for name, site in SITES.items():
        with nginx(site.folder), sitewalk.crawl(START, assets=True) as crawl:
            errors = [each for each in crawl.check() if each.severity == "error"]
            reached = {each.url.removeprefix(ROOT) for each in crawl.rank()}
        ours = {(e.page.removeprefix(ROOT), unquote(e.url).removeprefix(ROOT)) for e in errors}
        theirs = {(page, as_we_name_it(site.folder, url)) for page, url in lychee(site.folder)}
        causes = Counter(why_only_we(site.folder, target) for _, target in ours - theirs)
        causes.update(why_only_lychee(page in reached, target) for page, target in theirs - ours)
        print(f"  {name}: we agree on {len(ours & theirs):,} pairs of page and target")
        for cause, count in causes.most_common():
            print(f"    {count:,} {cause}", flush=True)
        goal("unexplained differences", sum("UNEXPLAINED" in each for each in causes), at_most=0)
