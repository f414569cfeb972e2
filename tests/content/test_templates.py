"""A page's own content is what its site's template leaves."""

import random

import pytest

import sitewalk
from tests.support.prose import sentence
from tests.support.running import run

MENU = "".join(f'<a href="/p{n}">Topic {n}</a> ' for n in range(12))
LEGAL = "Copyright the Riverside Trust. All rights reserved, and no warranty is given at all."


def own(n):
    return f"<h1>Page {n}</h1><p>{sentence(n)}</p><p>{sentence(-n - 1)}</p>"


def own_text(n):
    return f"Page {n}\n{sentence(n)}\n{sentence(-n - 1)}"


@pytest.fixture
def texts(serve, crawl):
    """Crawls the routes, each from a start URL, and gives each path's text."""

    def read(routes, **selectors):
        server = serve(routes)
        site = crawl([server.origin + path for path in routes], depth=0)
        return {path: site.page(path, **selectors).text for path in routes}

    return read


def pager(n):
    return (
        f'Previous: <a href="/p{n - 1}">Page {n - 1}</a> Next: <a href="/p{n + 1}">Page {n + 1}</a>'
    )


LAYOUTS = {
    "named boxes": lambda n: f"<div class=top>{MENU}</div><div class=c>{own(n)}</div><div class=end>{LEGAL}</div>",
    "boxes without names": lambda n: f"<div>{MENU}</div><div>{own(n)}</div><div>{LEGAL}</div>",
    "no box round the content": lambda n: f"<div>{MENU}</div>{own(n)}<p>{LEGAL}</p>",
    "no boxes at all": lambda n: f"{MENU}{own(n)}<hr>{LEGAL}",
    "a table": lambda n: f"<table><tr><td colspan=2>Riverside<tr><td>{MENU}<td>{own(n)}<tr><td>{LEGAL}</table>",
    "names that vary": lambda n: f"<div id=page-{n} class='wrap post-{n}'><ul class=m><li class=on-{n}>{MENU}</ul><div>{own(n)}</div></div>",
    "a trail and a pager": lambda n: f"<div class=t><a href=/>Home</a> › Page {n}</div><div class=c>{own(n)}</div><div class=p>{pager(n)}</div>",
    "a pager beside the paragraphs": lambda n: f"<div class=m>{MENU}</div>{own(n)}<div class=p>{pager(n)}</div><p>{LEGAL}</p>",
    "links of its own in a sidebar": lambda n: f"<div class=c>{own(n)}</div><div class=s><h3>Related</h3><a href=/r{n}>{sentence(n + 99, 5)}</a></div>",
    "the site's name as a heading": lambda n: f"<header><h1>Riverside</h1></header><main>{own(n)}</main>",
    "a plea inside main": lambda n: f"<main>{own(n)}<div><b>Was this helpful?</b> Tell us what you think of it.</div></main>",
    "an advert amid the text": lambda n: f"<h1>Page {n}</h1><p>{sentence(n)}<div>{LEGAL}</div><p>{sentence(-n - 1)}",
    "a title that spans the page": lambda n: f"<h1>Page {n}</h1><div><ul>{MENU.replace('<a', '<li><a')}</ul><div>{own(n).partition('</h1>')[2]}</div></div>",
    "a title outside main": lambda n: f"<header>{MENU}<h1>Page {n}</h1></header><main>{own(n).partition('</h1>')[2]}</main>",
    "a header that is never closed": lambda n: f"<header><div>{MENU}</div>{own(n)}<footer>{LEGAL}</footer>",
    "a form round the page": lambda n: f"<form><div id=m>{MENU}</div><div id=c>{own(n)}</div></form>",
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("pages", [3, 12])
def test_only_the_pages_own_text_is_left(texts, layout, pages):
    routes = {f"/p{n}": f"<title>Page {n}</title>{LAYOUTS[layout](n)}" for n in range(pages)}
    assert texts(routes) == {f"/p{n}": own_text(n) for n in range(pages)}


@pytest.mark.parametrize("other", ["class=side", "class=top", ""])
def test_a_site_may_have_several_templates(texts, other):
    routes = {f"/docs/{n}": LAYOUTS["named boxes"](n) for n in range(150)}
    routes |= {
        f"/blog/{n}": f"<div {other}><h1>The blog</h1>{sentence('about', 30)}</div><div>{own(n)}</div>"
        for n in range(200, 205)
    }
    assert all(text == own_text(int(path.split("/")[2])) for path, text in texts(routes).items())


def test_each_host_has_its_own(serve, crawl):
    first = serve({f"/p{n}": f"{own(n)}<p>{LEGAL}" for n in range(4)})
    second = serve({f"/p{n}": own(n) + f"<p>{LEGAL}" * (n == 0) for n in range(4)}, "127.0.0.2")
    site = crawl([f"{server.url}p{n}" for server in (first, second) for n in range(4)])
    assert LEGAL not in site.page(f"{first.url}p0").text
    assert LEGAL in site.page(f"{second.url}p0").text


def framed(content):
    return f"<div class=top>{MENU}</div><div class=c>{content}</div><div class=end>{LEGAL}</div>"


@pytest.mark.parametrize(
    ("shared", "pages"),
    [
        ("<h2>Parameters</h2>", 12),
        ("<p>For example:</p>", 12),
        ("<pre>import riverside  # as every example begins</pre>", 12),
        ("<table><tr><th>Name of the bird<th>Pairs that bred last year<tr><td>{n}<td>1{n}</table>", 12),
        ("<ol><li>Switch off the pump before you open it.<li>Turn screw {n}.</ol>", 12),
        ("<div class=warning><p>This feature is experimental, and may change at any time.</div>", 4),
    ],
)  # fmt: skip
def test_content_may_repeat_too(texts, shared, pages):
    def routes(extra):
        return {
            f"/p{n}": framed(f"{own(n)}{extra.format(n=n) * (n < pages)}<p>{sentence(n + 50)}")
            for n in range(12)
        }

    (alone,) = texts({"/": shared.format(n=0)}).values()
    assert texts(routes(shared))["/p0"] == f"{own_text(0)}\n{alone}\n{sentence(50)}"


def test_a_post_is_not_lost_to_the_lists_that_repeat_it(texts):
    routes = {f"/p{n}": framed(f"<article>{own(n)}</article>") for n in range(6)}
    for tag in range(8):
        posts = random.Random(tag).sample(range(6), 3)
        listed = "".join(f"<article>{own(n).replace('h1', 'h2')}</article>" for n in posts)
        routes[f"/tag{tag}"] = framed(f"<h1>Tag {tag}</h1>{listed}")
    found = texts(routes)
    assert all(found[f"/p{n}"] == own_text(n) for n in range(6))


def test_nor_a_page_to_its_other_versions(texts):
    routes = {
        f"/v{version}/p{n}": f"<title>Page {n}</title>"
        + framed(f"<div id=about-{n}>{own(n)}<p>Since version {version}.</div>")
        for n in range(4)
        for version in range(5)
    }
    assert texts(routes)["/v2/p1"] == f"{own_text(1)}\nSince version 2."


def test_nor_to_its_copies(texts):
    found = texts({f"/?copy={n}": own(1) for n in range(5)} | {"/other": own(2)})
    assert found["/?copy=3"] == own_text(1)


def test_what_one_page_puts_into_the_template_is_its_own(texts):
    routes = {f"/p{n}": framed(own(n)) for n in range(12)}
    routes["/p3"] = routes["/p3"].replace(LEGAL, f"<p>{LEGAL}<p>{sentence('notice', 12)}")
    assert sentence("notice", 12) in texts(routes)["/p3"]


def test_a_price_beside_the_description_stays(texts):
    routes = {
        f"/p{n}": f"<div>{own(n)}</div><div class=buy><p>Price: £{n}.50<p>{LEGAL}</div>"
        for n in range(6)
    }
    assert texts(routes)["/p2"] == f"{own_text(2)}\nPrice: £2.50"


def desc(n):
    return f"<div class=text>{own(n)}</div>"


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        (lambda n: f"{desc(n)}<div class=buy><p>Size: {'SML'[n % 3]}<p>In stock</div>", "Size: M"),
        (lambda n: f"<div class=i><h2>Needs</h2><ul><li>{n % 2} eggs<li>salt</ul></div>{desc(n)}", "Needs\n\n- 1 eggs\n- salt"),
        (lambda n: f"<h1>Round {n}</h1><table><tr><td>Ajax<td>{n % 2}<tr><td>Roma<td>{n % 3}</table>", "| Roma | 1 |"),
        (lambda n: f"{desc(n)}<div><pre>pip install {n % 2}</pre></div>", "pip install 1"),
        (lambda n: f"<h1>Shirt {n}</h1><p>{LEGAL.lower()}", LEGAL.lower()),
        (lambda n: f"<h1>Guide</h1><p>{LEGAL.lower()}<p>Seen {n} times", LEGAL.lower()),
        (lambda n: f"<h1>May I {n}?</h1><p>{'Yes' if n % 4 else 'No'}.", "Yes."),
        (lambda n: f"{own(n)}<figure><img src={n}.png><figcaption>Source: us</figcaption></figure>", "/1.png"),
        (lambda n: f"{own(n)}<p><a href={n}.pdf>Download the report</a><p>{sentence(n + 50)}", "/1.pdf"),
        (lambda n: f"<main>{desc(n)}<ul><li><a href=/r{n}>Reading {n}</a></ul></main>", "Reading 1"),
        (lambda n: f"{own(n)}<p>See <a href=/a{n}>a{n}</a> → <a href=/b{n}>b{n}</a>", "b1"),
        (lambda n: f"{own(n)}<aside>Mind step {n}.</aside><div><header>Card {n}</header><p>{n}</div>", "Mind step 1.\n\nCard 1"),
        (lambda n: f"<header><h1>Story {n}</h1><p>Lead {n}.</header><main>{sentence(n)}</main>", "Lead 1."),
    ],
)  # fmt: skip
def test_what_is_the_pages_own_stays(serve, crawl, content, wanted):
    server = serve({"*": lambda hit: framed(content(int(hit.target[2:])))})
    site = crawl([f"{server.url}p{n}" for n in range(12)], depth=0)
    markdown = site.page("/p1").markdown
    assert wanted in markdown and "Topic" not in markdown and "Copyright" not in markdown


def test_a_logo_goes(serve, crawl):
    server = serve({"*": lambda hit: f"<p><img src=/logo.png>{own(int(hit.target[1:]))}"})
    assert crawl([f"{server.url}{n}" for n in range(4)]).page("/1").markdown.startswith("# Page 1")


def test_a_page_with_another_picture_is_no_copy(serve, crawl):
    server = serve({"*": lambda hit: f"<h1>Gallery</h1><img src={hit.target}.jpg><p>By Ann."})
    site = crawl([f"{server.url}{n}" for n in range(6)])
    assert len(list(site.text())) == 6 and list(site.check()) == []


def test_a_long_list_where_others_have_two_links_is_content(texts):
    def related(count):
        return "<div class=more>" + "".join(f"<p><a href=/{n}>Book {n}</a>" for n in range(count))

    routes = {f"/p{n}": desc(n) + related(2) for n in range(12)}
    routes["/books"] = f"<div class=text><h1>Reading list</h1></div>{related(40)}"
    found = texts(routes)
    assert "Book 39" in found["/books"] and found["/p1"] == own_text(1)


def test_an_index_keeps_its_links(texts):
    routes = {f"/p{n}": framed(own(n)) for n in range(6)}
    for letter in "ABCD":
        links = "".join(f"<li><a href=/{n}>{letter}{sentence(n, 3)}</a>" for n in range(9))
        routes[f"/{letter}"] = framed(f"<h1>Index {letter}</h1><ul class=index>{links}</ul>")
    assert texts(routes)["/B"].count("\nB") == 9


def test_a_page_of_nothing_but_the_template_still_has_text(texts):
    routes = {f"/p{n}": framed(own(n)) for n in range(6)} | {"/empty": framed("")}
    assert LEGAL in texts(routes)["/empty"]


def test_a_page_of_another_design_is_left_to_trafilatura(texts):
    article = "".join(f"<p>{sentence(n, 40)}</p>" for n in range(5))
    routes = {f"/p{n}": framed(own(n)) for n in range(6)}
    routes["/story"] = f"<div class=menu>{MENU}</div><div class=story>{article}</div><div class=footer>Imprint</div>"  # fmt: skip
    assert texts(routes)["/story"] == "\n".join(sentence(n, 40) for n in range(5))


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<main></main><main><p>Text</p></main>", "Text"),
        ("<header><p>Text</p>", "Text"),
        ("<a href=#c>Skip</a><header><nav>Menu</nav><p>Some text</p>", "[Skip]({}#c)\n\nSome text"),
        ("<main> </main><p>Text</p>", "Text"),
        ("<nav><a href=/a>A</a></nav>", "[A]({}a)"),
        ("<p>10<sup>3</sup> m", "10³ m"),
        ('<h2>Use<a href="#use">¶</a></h2>', "## Use"),
        ('<div class="highlight-python"><pre>x = 1</pre></div>', "```python\nx = 1\n```"),
        ('<pre><code class="language-go">x := 1</code><button>Copy</button></pre>', "```go\nx := 1\n```"),
        ('<div role="tabpanel">Open</div><div role="tabpanel" hidden>Closed</div><p hidden>No', "Open\n\nClosed"),
        ("<p>a&#27;[2Jb", "a[2Jb"),
        ("<article>Post</article><div id=comments><div class=comment>First!</div></div>", "Post"),
        ("<h1>Bug</h1><div id=comments><article class=comment>It fails</article></div>", "# Bug\n\nIt fails"),
        ("<article>Syntax</article><section id=comments>Use #</section>", "Syntax\n\nUse #"),
        ("<main><nav><a href=/>Home</a></nav></main><p>Text", "Text"),
        ("<button>Buy</button>", "Buy"),
        ("<p>See <button>this</button> now", "See this now"),
        ("<div role=tablist><a role=tab>A</a><a role=tab>B</a></div><p role=tabpanel>a<p role=tabpanel hidden>b", "**A**\n\na\n\n**B**\n\nb"),
        ("<div class=tabbed-labels><label>A</label></div><div><div class=tabbed-block>a</div></div>", "**A**\n\na"),
        ("<p>Text<noscript>Turn scripts on.</noscript><dialog>Cookies?</dialog>", "Text"),
        ("<p>So <script type='math/tex'>x^2</script>", "So $x^2$"),
        ("<frameset><frame src=/a></frameset>", ""),
    ],
)  # fmt: skip
def test_a_small_page_alone(serve, crawl, html, markdown):
    server = serve({"/": html})
    assert crawl(server.url, depth=0).page("/").markdown == markdown.format(server.url)


@pytest.mark.parametrize(
    ("selectors", "text"),
    [
        ({"keep": ".end"}, LEGAL),
        ({"keep": [".end", "h1"]}, f"Page 1\n{LEGAL}"),
        ({"keep": ".c", "drop": "p"}, "Page 1"),
        ({"keep": ".secret"}, "Hidden"),
        ({"keep": ".top a:nth-child(-n+2)"}, "Topic 0 Topic 1"),
        ({"keep": "html", "drop": [".top", ".c"]}, LEGAL),
        ({"keep": "#nowhere"}, own_text(1)),
        ({"keep": "head"}, own_text(1)),
        ({"drop": "body"}, ""),
        ({"drop": "h1 + p"}, f"Page 1\n{sentence(-2)}"),
    ],
)
def test_selectors_overrule_the_template(texts, selectors, text):
    routes = {f"/p{n}": framed(f"{own(n)}<i class=secret hidden>Hidden</i>") for n in range(4)}
    assert texts(routes, **selectors)["/p1"] == text


def test_every_question_has_the_same_content(serve):
    routes = {f"/p{n}": framed(own(n)) for n in range(12)}
    routes["/p5"] = routes["/p4"].replace("Topic 4", "<b>Here</b>")
    server = serve({"/": routes["/p0"].replace("Page 0", "Home"), **routes})
    run("crawl", server.url, "-o", "a.db")
    (problem,) = run("check", "a.db").rows
    assert (problem["problem"], problem["url"]) == ("duplicate", f"{server.url}p5")
    assert len(run("text", "a.db").rows) == 12
    assert run("search", "a.db", "warranty").status == 1
    assert len(run("search", "a.db", "warranty", "--keep", "body").rows) == 13
    assert len(run("check", "a.db", "--drop", "h1").rows) == 2
    with sitewalk.open("a.db") as site:
        site.export("markdown", "out")
        exported = next(site.path.parent.glob("out/*/p7.md")).read_text()
        assert exported.endswith(f"---\n\n{site.page('/p7').markdown}\n")
        assert "warranty" not in exported
