"""With the server stopped, pywb replays our WARC just as the live site looked."""

import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

from PIL import Image, ImageChops
from playwright.sync_api import sync_playwright

from bench.apps.public_sites import public_wordpress
from bench.exact import rows
from bench.harness import PORT, SITES, WORK, goal, measure, nginx, running, scratch, show, sitewalk

PYWB, PYWB_VERSION = WORK / "pywb", "2.10.0"
PICTURES = WORK / "replay"  # kept, to be looked at
ORIGIN = f"http://127.0.0.1:{PORT}"
REPLAY_PORT = PORT + 1
REPLAY = f"http://127.0.0.1:{REPLAY_PORT}/site/"
SCREEN = {"width": 1280, "height": 2000}

WORDPRESS_PAGES = ("/", "/page/2/", "/2023/01/post-3/", "/category/topic-1/", "/tag/tag-3/")
PYTHON_PAGES = (
    *("/", "/tutorial/classes.html", "/library/hashlib.html", "/library/pathlib.html"),
    *("/howto/logging.html", "/genindex-A.html"),
)


@contextmanager
def pywb(archive):
    """It rewrites URLs as usual, but shows no frame or banner round a page."""
    with scratch() as folder:
        for command in (("init", "site"), ("add", "site", archive)):
            manager = [PYWB / "bin/wb-manager", *command]
            subprocess.run(manager, cwd=folder, check=True, capture_output=True)
        (folder / "config.yaml").write_text("framed_replay: false\n")
        (folder / "templates/custom_banner.html").write_text("")
        server = [PYWB / "bin/wayback", "--bind", "127.0.0.1", "--port", str(REPLAY_PORT)]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with running(server, REPLAY_PORT, cwd=folder, **quiet):
            yield


def visit(browser, url, picture):
    """Returns the requests that failed, each by the address that the site gave it."""
    failed = set()
    with browser.new_page(viewport=SCREEN) as page:
        page.on("requestfailed", lambda request: failed.add(request.url))
        page.on("response", lambda response: response.status < 400 or failed.add(response.url))
        page.goto(url, wait_until="networkidle")
        page.screenshot(path=picture, animations="disabled")
    return {original(each) for each in failed}


def original(url):
    """pywb puts its own address before a URL, and may drop the scheme."""
    if url.startswith(REPLAY):
        url = url[url.index("//", len(REPLAY)) :]
    return urlsplit(url)._replace(scheme="").geturl()


def are_the_same(*pictures):
    first, second = (Image.open(each).convert("RGB") for each in pictures)
    return ImageChops.difference(first, second).getbbox() is None


def compare(browser, name, server, paths):
    live = {path: PICTURES / f"{name}-{at}-live.png" for at, path in enumerate(paths)}
    replayed = {path: PICTURES / f"{name}-{at}-replayed.png" for at, path in enumerate(paths)}
    failed_live, failed_in_replay = set(), set()
    with scratch() as folder:
        with server:
            measure(sitewalk("crawl", f"{ORIGIN}/", "--files", "-o", "site.db"), folder)
            for path in paths:
                failed_live |= visit(browser, ORIGIN + path, live[path])
        met = {original(url) for (url,) in rows(folder / "site.db", "SELECT url FROM pages")}
        archive = folder / "site.warc.gz"
        export = sitewalk("export", "site.db", "--to", "warc", "-o", archive)
        show(f"{name}, {len(paths)} pages: export", measure(export, folder))
        subprocess.run([PYWB / "bin/warcio", "check", archive], check=True)
        with pywb(archive):
            for path in paths:
                failed_in_replay |= visit(browser, REPLAY + ORIGIN + path, replayed[path])
    # WordPress picks an avatar's host at random, so the live page may have asked another.
    elsewhere = {url for url in failed_in_replay if not url.startswith(original(f"{ORIGIN}/"))}
    failed_in_replay -= elsewhere
    lost = (failed_in_replay - failed_live) & met
    for why, urls in {
        "since no other host is in reach": elsewhere,
        "on the live site too": failed_in_replay & failed_live,
        "since only a script names it": failed_in_replay - failed_live - met,
        "though the crawl met it": lost,
    }.items():
        for url in sorted(urls):
            print(f"    failed, {why}: {url}")
    differing = [path for path in paths if not are_the_same(live[path], replayed[path])]
    for path in differing:
        print(f"    differs: {path}; see {replayed[path]}")
    goal(f"{name}: screenshots that differ", len(differing), at_most=0)
    goal(f"{name}: files that the replay lost", len(lost), at_most=0)


def main():
    PICTURES.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        compare(browser, "WordPress", public_wordpress(), WORDPRESS_PAGES)
        compare(browser, "Python", nginx(SITES["Python"].folder), PYTHON_PAGES)
