"""Real docsify manuals, and React and Vue applications built by Vite, are crawled whole."""

import re
import time
from collections import Counter
from posixpath import normpath

import sitewalk
from bench.harness import PORT, goal, nginx
from bench.single_page import building

ROOT = f"http://127.0.0.1:{PORT}/"
_APPLICATION = """
    location / { try_files $uri /index.html; }
    location = /robots.txt { return 404; }
    location /api/ {
        if ($http_x_api_key != open-sesame) { return 401; }
        try_files $uri-$arg_page.json =404;
    }"""
_MARKDOWN_LINK = re.compile(r"\]\(/?(?:\./)?([\w/-]+)(?:\.md)?(?:[#?][^)]*)?\)")
_SIDEBARS = {"pino": "docsify/sidebar.md", "mineflayer": "_sidebar.md"}


def linked_files(name):
    """The Markdown files that the sidebar and the front page lead to, read without a browser."""
    folder, found = building.manual(name), set()
    queue = ["README.md", _SIDEBARS[name]]
    while queue:
        file = queue.pop()
        if file not in found and (folder / file).is_file():
            found.add(file)
            queue += [f"{path}.md" for path in _MARKDOWN_LINK.findall((folder / file).read_text())]
    return found - {_SIDEBARS[name]}


def crawled(name, take_log, **options):
    with sitewalk.crawl(ROOT) as plain:
        goal(f"{name}: hints without --render", len(plain.hints()), at_least=1)
    take_log()
    began = time.perf_counter()
    site = sitewalk.crawl(ROOT, render=True, **options)
    seconds, log, summary = time.perf_counter() - began, take_log(), site.summary()
    print(f"  {name}: {summary.pages} pages, {len(log)} requests, {seconds:.1f} s")
    repeats = sum(count - 1 for count in Counter(each.target for each in log).values())
    goal(f"{name}: requests that repeat another", repeats, at_most=0)
    goal(f"{name}: pages said to be incomplete", summary.incomplete, at_most=0)
    return site


def pages_of(site):
    rows = (row for row in site.pages() if row.status == 200 and row.content_type == "text/html")
    return {row.url.removeprefix(ROOT).removeprefix("#/") for row in rows}


def check_manual(name):
    with nginx(building.manual(name)) as take_log, crawled(name, take_log) as site:
        # Some of its links climb above the root, as in `#/../api`, and a server forgives that.
        files = {normpath(f"/{page or 'README'}.md")[1:] for page in pages_of(site)}
        wanted = linked_files(name)
        goal(f"{name}: missed, of {len(wanted)} linked files", len(wanted - files), at_most=0)
        made_up = [file for file in files if not (building.manual(name) / file).is_file()]
        goal(f"{name}: pages that are no file", len(made_up), at_most=0)


def check_application(framework, mode):
    name = f"{framework}, {mode} mode"
    wanted = {"", "items", "news", "about", *(f"items/{n + 1}" for n in range(building.ITEMS))}
    if mode == "history":
        wanted.add("gone")  # its server answers 200, which is for `audit` to find
    with (
        nginx(building.application(framework, mode), _APPLICATION) as take_log,
        crawled(name, take_log, scroll=True, click=".more") as site,
    ):
        goal(f"{name}: pages missed or made up", len(pages_of(site) ^ wanted), at_most=0)
        text = site.page(ROOT + "#/" * (mode == "hash") + "news").text
        stories = [int(number) for number in re.findall(r"\d+", text)]
        is_whole = stories == list(range(1, building.STORIES + 1))
        goal(f"{name}: has all {building.STORIES} stories, in order", is_whole, at_least=1)


def main():
    for name in building.MANUALS:
        check_manual(name)
    for framework in building.ENTRIES:
        for mode in building.MODES:
            check_application(framework, mode)
