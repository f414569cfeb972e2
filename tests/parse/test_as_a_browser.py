"""Pages whose plain HTML reading is not what a browser makes of them."""

from pathlib import Path

import pytest

from sitewalk.parse.document import parse_html
from sitewalk.parse.visible import VisibleText
from sitewalk.parse.xhtml import as_html
from tests.support.running import run
from tests.support.server import Reply, page

XHTML = """<?xml version="1.0" encoding="koi8-r"?>
<!DOCTYPE html [
  <!ENTITY unused "x">
]>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:h="http://www.w3.org/1999/xhtml">
<head><title>чай</title><script src="s.js"/><style/>
<script><![CDATA[ write("</script><a href='/in-script'/>") ]]></script></head>
<body><textarea title="a>b"/><iframe/><a href="/empty"/>loose<br></br>
<!-- <a href="/in-comment"/> --><p><![CDATA[ 1 < 2 <a href="/in-cdata"> ]]>
otter&nbsp;</p><h:a href="/gone">Gone</h:a><table><tr><th>n</th></tr><tr><td>7</td></tr></table>
</body></html>"""


@pytest.fixture
def xhtml_site(serve):
    return serve({"/": Reply(XHTML.encode("koi8-r"), type="application/xhtml+xml"), "/empty": ""})


def test_xhtml_has_the_links_that_an_xml_parser_finds(xhtml_site, fates):
    rows = fates(xhtml_site)
    assert sorted(rows) == ["/", "/empty", "/gone", "/s.js"]
    assert rows["/"].title == "чай"


def test_the_same_markup_as_html_is_read_as_html(serve, fates):
    assert sorted(fates(serve({"/": XHTML}))) == ["/", "/in-script", "/s.js"]


def test_questions_read_xhtml_as_the_crawl_did(xhtml_site, crawl):
    site = crawl(xhtml_site.url)
    assert [(each.line, each.text) for each in site.check()] == [(10, "Gone")]
    assert [each.line for each in site.find("otter")] == [10]
    assert [each.line for each in site.find("1 < 2")] == [9]
    assert [each.url for each in site.search("otter")] == [xhtml_site.url]
    assert run("find", xhtml_site.url, "otter", "--first").rows[0]["line"] == "10"


def test_a_rendered_page_is_sniffed_and_respelled_too(xhtml_site, fates, program):
    xhtml_site.routes["/empty"] = Reply("<html><script>document.title = 6 * 7</script>", type=None)
    rows = fates(xhtml_site, render=True, browser=program("chromium"))
    assert (rows["/"].title, rows["/empty"].title, rows["/gone"].status) == ("чай", "42", 404)


def test_a_refresh_header_is_followed_like_the_element(serve, fates):
    routes = {
        "/a": Reply("<base href=/other/>", headers={"Refresh": "0; URL='b'"}),
        "/raw": Reply(headers={"refresh": "3,/caf\xc3\xa9"}),
        "/invalid": Reply(headers={"Refresh": "url=/never"}),
    }
    rows = fates(serve({"/": page(*routes), **routes, "*": "here"}))
    assert rows.keys() - {"/", *routes} == {"/b", "/caf%C3%A9"}
    assert rows["/b"].depth == 2


@pytest.mark.parametrize(
    ("values", "body", "canonical"),
    [
        (['</home>; rel="canonical"'], "", "/home"),
        (["<home>;REL=Canonical"], "<base href=/other/>", "/home"),
        (['</a,b>; title="x, </no>; rel=canonical"; rel="alternate canonical"'], "", "/a,b"),
        (["</s.css>; rel=preload", "</x>; rel=next, </home#top>; rel=canonical"], "", "/home"),
        (['</no>; rel=canonical; anchor="/other"', "</no>; rel=next; rel=canonical"], "", None),
        (["</no>; rel=canonical"], "<link rel=canonical href=/own>", "/own"),
    ],
)
def test_a_link_header_names_the_canonical(serve, fates, values, body, canonical):
    server = serve({"/": Reply(body, headers=[("Link", value) for value in values])})
    assert fates(server)["/"].canonical == (canonical and server.origin + canonical)


def test_check_names_a_refresh_header_that_leads_nowhere(serve, crawl):
    server = serve({"/": Reply(headers={"Refresh": "0; url=/gone"})})
    found = [(each.page, each.url) for each in crawl(server.url).check()]
    assert found == [(server.url, f"{server.url}gone")]


STREAMED = """<main><h1>Shop</h1><!--$?--><template id="B:0"></template>Loading
<!--$--><p>Spinner</p><!--/$--><!--/$--><p>End</p></main><div hidden id="menu">Secret</div>
<div hidden id="S:1">Otters cost <template id="P:2"></template> each
<table><tr><th>n</th></tr><template id="P:3"></template></table></div>
<div hidden id="S:2">seven</div><script>$RS("S:2","P:2")</script>
<table hidden><tbody id="S:3"><tr><td>8</td></tr></tbody></table>
<template data-rsi="" data-sid="S:3" data-pid="P:3"></template>
<script>$RC=function(){};$RC("B:0","S:1")</script>"""


def test_what_react_streams_stands_in_its_place(serve):
    run("crawl", serve({"/": STREAMED}).url, "-o", "a.db")
    found = run("find", "a.db", "Otters cost seven|seven|Loading|Spinner|Secret", "--regex").rows
    assert [(row["line"], "cost seven each" in row["text"]) for row in found] == [("3", True)]
    assert run("tables", "a.db", "--table", "0", "--format", "csv").rows == [{"n": "8"}]
    run("export", "a.db", "--to", "markdown", "-o", "out")
    (file,) = Path("out").rglob("*.md")
    assert file.read_text().index("Otters cost seven each") < file.read_text().index("End")


@pytest.mark.parametrize(
    "html",
    [
        '<div hidden id="S:0">text</div>',
        '<div hidden id="app-S:1f">text</div><div hidden id="FAQS:all">no</div>',
        '<div hidden id="S:0">text<template id="B:0"></template></div><script>$RC("B:0","S:0")</script>',
        '<table hidden><tr><td><template id="B:0"></template><tr id="S:0"><td></table>text<script>$RC("B:0","S:0")</script>',
    ],
)
def test_a_streamed_part_with_no_place_is_still_seen(html):
    assert VisibleText(parse_html(html.encode())).blocks() == "text"


def test_a_long_chain_of_streamed_parts_stays_shallow_and_keeps_its_text():
    part = '<div hidden id="S:{0}"><div>word <template id="B:{1}"></template></div></div>'
    part += '<script>$RC("B:{0}","S:{0}")</script>'
    html = '<p><template id="B:0"></template>' + "".join(part.format(n, n + 1) for n in range(3000))
    document = parse_html(html.encode())
    assert len(document.select("div div div")) < 100
    assert VisibleText(document).blocks().count("word") == 3000


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ("<!DOCTYPE html><p>A & B<url><loc>/listed</loc></url>", "it is an HTML page"),
        ('<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"/>', "it is an HTML page"),
        (page("/listed"), "neither a sitemap"),
        ("<Error><Code>NoSuchKey</Code></Error>", "neither a sitemap"),
        ('{"error": "not found"}', "neither a sitemap"),
        ("", "neither a sitemap"),
        ("<!-- generated --><urlset/>", None),
    ],
)
def test_an_answer_that_is_no_sitemap_says_so(serve, fates, body, detail):
    rows = fates(serve({"/": "Home", "/sitemap.xml": body}), sitemaps=True)
    assert sorted(rows) == ["/", "/sitemap.xml"]
    said = rows["/sitemap.xml"].detail
    assert said is None if detail is None else "no sitemap" in said and detail in said


def test_the_crawl_warns_of_a_page_in_place_of_the_sitemap(serve):
    result = run("crawl", serve({"*": "<html>App"}).url, "--sitemaps", "-o", "a.db")
    assert result.status == 0 and "/sitemap.xml: there is no sitemap" in result.err


@pytest.mark.parametrize(("start", "end"), [("<?php $a > 1", "?>"), ("<!-->", "-->")])
def test_in_xhtml_an_instruction_or_a_comment_runs_to_its_own_end(start, end):
    markup, _ = as_html(f'{start}<a href="/inside"/>{end}<a href="/after"/>'.encode(), None)
    assert [each.attr("href") for each in parse_html(markup).select("a")] == ["/after"]


@pytest.mark.parametrize("start", ["", "<html>", "<html><head>"])
def test_text_after_a_head_has_its_own_line_whichever_tags_are_left_out(start):
    source = f"{start}<title>Otters</title>\n<style>a {{}}</style>\nword"
    visible = VisibleText(parse_html(source.encode(), lines=True))
    assert list(visible.source_lines(source, [0])) == [3]


def test_text_in_a_bold_part_that_was_never_closed_has_its_own_line():
    source = "<p><b>four\n<p>\nword"
    visible = VisibleText(parse_html(source.encode(), lines=True))
    assert list(visible.source_lines(source, [0, 4])) == [1, 3]
