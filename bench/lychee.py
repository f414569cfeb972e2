"""`check FOLDER` on the real sites, beside lychee on the same files: its findings and its time."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

from bench.harness import ROUNDS, SITES, goal, measure, show, sitewalk, typical

ROOT = "http://folder.localhost/"


def lychee(folder, *options):
    program = Path(sys.executable).with_name("lychee")
    options = ["--offline", "--include-fragments", "--no-progress", *options]
    return [program, *options, "--root-dir", folder, f"{folder}/**/*.html"]


def our_pairs(folder):
    """Pairs of a page and its bad target, both as paths on the site."""
    command = sitewalk("check", folder, "--format", "json")
    problems = json.loads(subprocess.run(command, capture_output=True).stdout)
    return {
        (as_file(each["page"]), unquote(each["url"]).removeprefix(ROOT))
        for each in problems
        if each["severity"] == "error"
    }


def as_file(page):
    return unquote(f"{page}index.html" if page.endswith("/") else page).removeprefix(ROOT)


def lychees_pairs(folder):
    command = lychee(folder, "--format", "json")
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


def why_only_we(folder, page, target):
    file = target.partition("#")[0]
    if page.endswith(".css") and not (folder / file).exists():
        return "only we: a missing file that a style sheet names, which lychee does not read"
    if file.endswith(".js") and not (folder / file).exists():
        return "only we: a missing script, which lychee does not look at"
    if (folder.parent / file).exists() and not (folder / file).exists():
        return "only we: a file above the site's root, which is on the disk but is not served"
    return f"UNEXPLAINED, only we: {target}"


def why_only_lychee(target):
    if target.startswith("file:"):
        return "only lychee: a file: URL, which is no web link"
    return f"UNEXPLAINED, only lychee: {target}"


def compare_findings(name, folder):
    ours = our_pairs(folder)
    theirs = {(page, as_we_name_it(folder, url)) for page, url in lychees_pairs(folder)}
    causes = Counter(why_only_we(folder, page, target) for page, target in ours - theirs)
    causes.update(why_only_lychee(target) for _, target in theirs - ours)
    print(f"  {name}: we agree on {len(ours & theirs):,} pairs of page and target")
    for cause, count in causes.most_common():
        print(f"    {count:,} {cause}", flush=True)
    goal("unexplained differences", sum("UNEXPLAINED" in each for each in causes), at_most=0)


def time_ratio(folder):
    """The two take turns, so that a busy spell of the machine slows both."""
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(measure(sitewalk("check", folder), statuses=(0, 1)))
        theirs.append(measure(lychee(folder), statuses=(0, 2)))
    show("sitewalk check", typical(ours))
    show("lychee", typical(theirs))
    return typical(ours).seconds / typical(theirs).seconds


def main():
    for name, site in SITES.items():
        compare_findings(name, site.folder)
        ratio = time_ratio(site.folder)
        if name == "JDK":
            goal("time against lychee's", ratio, at_most=1)
        else:
            print(f"         time against lychee's: {ratio:.4g}", flush=True)
