"""A mirror looks like the live site, is made faster than wget's, and streams a huge download."""

import filecmp
import io
import os
import shutil
import tempfile
from pathlib import Path
from urllib.parse import unquote

import numpy
from PIL import Image
from playwright.sync_api import sync_playwright

from bench.apps.wordpress import wordpress
from bench.harness import (
    PORT,
    ROUNDS,
    SCRIPTS,
    SITES,
    START,
    WORK,
    Run,
    goal,
    measure,
    nginx,
    scratch,
    show,
    sitewalk,
    typical,
)

ORIGIN = f"http://127.0.0.1:{PORT}"
HOST_FOLDER = f"127.0.0.1_{PORT}"
SCREENSHOTS = WORK / "screenshots"
DOWNLOAD_MEGABYTES = 2000
# Chromium smooths a few edges of an SVG `object` differently from a disk, whoever saved the file.
STRAY_PIXELS = {"gin-implementation.html": 1000}

# Debian's Python manual has these two as links into other packages.
_PYTHONS_SCRIPTS = "".join(
    f"location = /_static/{name}.js {{ alias {SCRIPTS}/usr/share/javascript/{name}/{name}.js; }}"
    for name in ("jquery", "underscore")
)
_MANUAL_PAGES = {
    "Python": ("index.html", "library/turtle.html", "howto/logging.html", "library/pathlib.html"),
    "PostgreSQL": ("index.html", "gin-implementation.html", "datatype-numeric.html"),
}
# Each page's address, and its file in the mirror.
_BLOG_PAGES = {
    "": "index.html",
    "?p=1": "index_p=1.html",
    "?p=100": "index_p=100.html",
    "?cat=1": "index_cat=1.html",
}
_FILL_BLOG = """
require 'wp-load.php';
require ABSPATH . 'wp-admin/includes/admin.php';
update_option('show_avatars', 0);  // they are on gravatar.com
$picture = imagecreatetruecolor(1600, 900);
for ($n = 0; $n < 60; $n++) {
    imagefilledellipse($picture, $n * 97 % 1600, $n * 61 % 900, 200, 200, $n * 279173);
}
imagejpeg($picture, $file = wp_upload_dir()['path'] . '/photo.jpg');
$id = wp_insert_attachment(['post_mime_type' => 'image/jpeg', 'post_title' => 'Photo'], $file);
wp_update_attachment_metadata($id, wp_generate_attachment_metadata($id, $file));
$url = wp_get_attachment_url($id);
kses_remove_filters();
wp_insert_post([
    'import_id' => 100, 'post_author' => 1, 'post_status' => 'publish', 'post_title' => 'Gärten',
    'post_content' => wp_get_attachment_image($id, 'large')
        . "<div style='height: 200px; background: url($url)'></div>",
]);
"""


def make_mirror(start, folder, *options):
    crawl = measure(sitewalk("crawl", start, "--files", *options, "-q", "-o", "site.db"), folder)
    return crawl, measure(sitewalk("export", "site.db", "--to", "mirror", "-o", "mirror"), folder)


def look_at(addresses):
    """A screenshot of each, and the requests that failed."""
    pictures, failed = [], []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for address in addresses:
            tab = browser.new_page()
            tab.on("requestfailed", lambda request: failed.append(request.url))
            tab.on("response", lambda answer: answer.status < 400 or failed.append(answer.url))
            tab.goto(address, wait_until="networkidle")
            pictures.append(Image.open(io.BytesIO(tab.screenshot(full_page=True))).convert("RGB"))
            tab.close()
    return pictures, failed


def differing_pixels(one, other):
    if one.size != other.size:
        return one.width * one.height
    return int(numpy.any(numpy.asarray(one) != numpy.asarray(other), axis=2).sum())


def compare_looks(name, server, pages):
    with scratch() as folder:
        with server:
            make_mirror(f"{ORIGIN}/{next(iter(pages))}", folder)
            live, _ = look_at(f"{ORIGIN}/{page}" for page in pages)
        files = (folder / "mirror" / HOST_FOLDER / file for file in pages.values())
        mirrored, failed = look_at(file.as_uri() for file in files)
    SCREENSHOTS.mkdir(exist_ok=True)
    different = 0
    for number, (page, one, other) in enumerate(zip(pages, live, mirrored, strict=True)):
        one.save(SCREENSHOTS / f"{name}-{number}-live.png")
        other.save(SCREENSHOTS / f"{name}-{number}-mirror.png")
        pixels = differing_pixels(one, other)
        if pixels:
            print(f"    {page}: {pixels:,} pixels differ")
        different += pixels > STRAY_PIXELS.get(page, 0)
    for url in sorted(set(failed)):
        print(f"    failed: {url}")
    goal(f"{name}: of {len(pages)} pages, those that look different", different, at_most=0)
    goal(f"{name}: failed requests, with the server stopped", len(failed), at_most=0)


def looks():
    compare_looks("WordPress", wordpress(_FILL_BLOG), _BLOG_PAGES)
    for name, pages in _MANUAL_PAGES.items():
        server = nginx(SITES[name].folder, _PYTHONS_SCRIPTS)
        compare_looks(name, server, {page: page for page in pages})


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def lacking(theirs, ours):
    """wget puts a query into a name, and we do so only if two URLs want one file."""
    held = files_in(ours)
    return sorted(name for name in files_in(theirs) if unquote(name).partition("?")[0] not in held)


def race():
    """The two take turns, so that a busy spell on the machine slows both alike."""
    crawls, exports, wgets = [], [], []
    with nginx(SITES["JDK"].folder):
        for _ in range(ROUNDS):
            with scratch() as folder:
                crawl, export = make_mirror(START, folder)
                crawls.append(crawl)
                exports.append(export)
                wgets.append(measure(["wget", "-q", "-mpk", START], folder, statuses=(0, 8)))
                theirs, ours = folder / f"127.0.0.1:{PORT}", folder / "mirror" / HOST_FOLDER
                counts, missing = (
                    (len(files_in(theirs)), len(files_in(ours))),
                    lacking(theirs, ours),
                )
    both = typical(
        Run(one.seconds + other.seconds, max(one.megabytes, other.megabytes))
        for one, other in zip(crawls, exports, strict=True)
    )
    show("crawl --files", typical(crawls))
    show("export --to mirror", typical(exports))
    show(f"both, {counts[1]:,} files", both)
    show(f"wget -mpk, {counts[0]:,} files", typical(wgets))
    for name in missing[:10]:
        print(f"    lacks {name}")
    goal("JDK: times as fast as wget -mpk", typical(wgets).seconds / both.seconds, at_least=1)
    goal("JDK: wget's files that the mirror lacks", len(missing), at_most=0)


def download(megabytes):
    """On a disk, since three copies of it may not fit in memory."""
    with tempfile.TemporaryDirectory(dir=WORK) as name:
        folder = Path(name)
        (folder / "index.html").write_text('<a href="big.bin">Download</a>')
        with (folder / "big.bin").open("wb") as file:
            file.writelines(os.urandom(1_000_000) for _ in range(megabytes))
        with nginx(folder):
            runs = make_mirror(START, folder, "--max-file-size", "4GiB")
        copy = folder / "mirror" / HOST_FOLDER / "big.bin"
        assert filecmp.cmp(folder / "big.bin", copy, shallow=False), "the download was damaged"
    return runs


def memory():
    steps = ("crawl --files", "export --to mirror")
    for step, small, large in zip(steps, download(1), download(DOWNLOAD_MEGABYTES), strict=True):
        show(f"{step}, 1 MB", small)
        show(f"{step}, 2 GB", large)
        goal(f"{step}: MB that 2 GB add", large.megabytes - small.megabytes, at_most=100)


def main():
    looks()
    race()
    memory()
