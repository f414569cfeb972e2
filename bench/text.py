"""The content of every page of real sites, against the element that is known to hold it."""

import re
import shutil
from contextlib import contextmanager

from selectolax.lexbor import LexborHTMLParser

import sitewalk
from bench import harness
from bench.apps.public_sites import PROSE, public_wordpress
from bench.articles import score
from bench.harness import SITES, START, goal, measure, nginx, scratch

# The element that holds a page's content, and what in it is not content.
CONTENT = {
    "Python": ("div.body",),
    "PostgreSQL": ("body", ".navheader", ".navfooter"),
    "JDK": ("main",),
    "WordPress": ("main", "main nav", "#comments"),
}
_UNSEEN = ("script", "style", "[hidden]", "[style*='display:none']", "[style*='display: none']")
_BLOCKS = (
    "address, article, aside, blockquote, br, button, caption, dd, details, div, dl, dt, fieldset,"
    " figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li, main, nav,"
    " ol, p, pre, section, summary, table, td, th, tr, ul"
)
_LANDMARK = re.compile(rb"(</?)(?:main|nav|header|footer|aside|article|section)(?=[\s>])", re.I)
_ROLE = re.compile(rb"""(<\w[^<>]*?)\srole=(?:"[^"]*"|'[^']*'|[\w-]+)""", re.I)


def element_text(html, selector, *less):
    """None if the page has no such element."""
    page = LexborHTMLParser(html)
    for node in reversed(page.css(", ".join((*_UNSEEN, *less)))):
        node.decompose()
    if (element := page.css_first(selector)) is None:
        return None
    for block in element.css(_BLOCKS):
        block.insert_before(" ")
        block.insert_after(" ")
    return element.text()


def page_urls(site):
    return [
        row.url for row in site.pages() if row.status == 200 and row.content_type == "text/html"
    ]


@contextmanager
def crawled(start):
    with scratch() as folder:
        measure(harness.sitewalk("crawl", start, "-o", "site.db"), folder)
        with sitewalk.open(folder / "site.db") as site:
            yield site


@contextmanager
def without_hints(root):
    """A copy of the site in which no tag or role says what a block is for."""
    with scratch() as folder:
        shutil.copytree(root, folder, symlinks=True, dirs_exist_ok=True)
        for file in folder.rglob("*.html"):
            html = _ROLE.sub(rb"\1", _LANDMARK.sub(rb"\1div", file.read_bytes()))
            file.unlink()  # it may be a link to the original
            file.write_bytes(html)
        yield folder


def right_texts(site, urls, *content):
    return {url: element_text(site.page(url).html, *content) for url in urls}


def measure_f1(name, site, right):
    known = {url: text for url, text in right.items() if text is not None}
    precision, recall, f1 = score((text, site.page(url).text) for url, text in known.items())
    pages = f"{len(known):,} pages"
    if lacking := len(right) - len(known):
        pages += f" ({lacking:,} more lack the element)"
    print(f"  {name}, {pages}: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")
    return f1


def judge(name, site, right):
    goal(f"F1 on {name}", measure_f1(name, site, right), at_least=0.97)


def manual(name, root):
    with nginx(root), crawled(START) as site:
        right = right_texts(site, page_urls(site), *CONTENT[name])
        judge(name, site, right)
    with without_hints(root) as copy, nginx(copy), crawled(START) as site:
        judge(f"{name} without hints", site, right)


def wordpress():
    with public_wordpress(PROSE) as app, crawled(app.start) as site:
        urls = page_urls(site)
        judge("WordPress", site, right_texts(site, urls, *CONTENT["WordPress"]))
        measure_f1("WordPress against all of main", site, right_texts(site, urls, "main"))
        posts = [url for url in urls if re.search(r"/post-\d+/$", url)]
        for selector in ("article", ".entry-content"):
            measure_f1(f"its posts against {selector}", site, right_texts(site, posts, selector))


def main():
    for name, site in SITES.items():
        manual(name, site.folder)
    wordpress()
