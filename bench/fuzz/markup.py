"""What reads a page for a crawl, and what changes one in place."""

import codecs
import json

import webencodings
from lxml import etree

from bench.fuzz import spelt
from sitewalk.parse.document import parse_html, parse_page
from sitewalk.parse.finder import Finder
from sitewalk.parse.forms import session_forms
from sitewalk.parse.json_ld import JsonPath, StructuredData
from sitewalk.parse.markup_places import Tags
from sitewalk.parse.page import read_page
from sitewalk.parse.references import References
from sitewalk.parse.resolver import Resolver
from sitewalk.parse.splicing import Edit, Source, apply
from sitewalk.urls.resolving import try_resolve
from sitewalk.web.headers import XHTML, Headers
from sitewalk.web.results import StoredPage

_URL = "https://a.test/docs/page?q=1"


def _headers(content_type):
    return Headers.of("HTTP/1.1 200 OK", [("Content-Type", content_type)])


def page_links(data):
    """Each link is a whole URL in its one spelling, and more options only add links."""
    words = ["<a href=", "<img src=", "<img srcset=", "<base href=", "<picture><source srcset="]
    words += [
        "<link rel=",
        "canonical ",
        "alternate hreflang=de ",
        " href=",
        " onclick=",
        "../",
        "é",
    ]
    words += [
        "<meta http-equiv=refresh content=0;",
        "<style>a{b:url(",
        "<video poster=",
        "<script>",
    ]
    words += [
        "<div hidden id=S:0>",
        "<template id=B:0>",
        '$RC("B:0","S:0")',
        "</script>",
        "<!--$?-->",
    ]
    body, headers = spelt(data, words).encode(), _headers("text/html")
    plain = read_page(_URL, body, headers, Resolver())[1]
    more = read_page(_URL, body, headers, Resolver(), forms=True, assets=True, files=True)[1]
    urls = {url for links in more for url in links.urls}
    assert all(try_resolve(url) == url for url in urls)
    assert all(urls.issuperset(links.urls) for links in plain)


def resolver(data):
    """Its short cuts and caches give what the URL standard does."""
    words = ["../", "./", "a", ".html", "//b.test", "https:", "%2e", "é", "\n"]
    hrefs, cached = spelt(data, words).split("\n"), Resolver()
    for base in (_URL, "https://a.test/docs/other", "https://a.test/"):
        found = cached.at(base, "utf-8").of_all(hrefs)
        assert found == [try_resolve(href, base) for href in hrefs]


def forms(data):
    """Each form that is kept can be sent."""
    words = ["<form ", "</form>", "<input type=password ", "<input ", "<button ", "<select>"]
    words += ["<option ", "<table>", " name=", " form=", " id=", " action=", " accept-charset="]
    words += ["checkbox ", " checked", "utf-16 ", "x-user-defined ", "iso-2022-kr ", "koi8-r ", "é"]
    document = parse_html(spelt(data, words).encode())
    for form in session_forms(References(document, _URL, Resolver())):
        assert form.action is None or try_resolve(form.action) == form.action
        assert codecs.encode("a=1", form.encoding) == b"a=1"


def json_ld(data):
    """Any value can be written out, and a valid text comes back as it was."""
    words = ['{"@type":"A",', '"b":', '"@id":"x",', '"@graph":', '"@list":', '"@value":', '"c"']
    words += ["1e999", "NaN", "\\ud83d", "\\ude00", "\\\\", "&amp;", "<![CDATA[", "{}"]
    text = spelt(data, words)
    for path in ("A", "A.b", "A.b.0.name"):
        json.dumps(_json_values(text, path), ensure_ascii=False, allow_nan=False).encode()
    if "&" not in text:
        script = json.dumps({"@type": "A", "b": text}).replace("<", "\\u003c")
        assert _json_values(script, "A.b") == [text.strip()]


def _json_values(script, path):
    document = parse_html(f"<script type=application/ld+json>{script}".encode(), "utf-8")
    return list(JsonPath(path).values(StructuredData(document)))


def xhtml(data):
    """Where an XML parser takes the page, we find the links that it does, on the same lines."""
    words = ["<a href='a'/>", "<p>b</p>", "<script/>", "<title/>", "<textarea/>", "<br></br>", "\n"]
    words += ["<![CDATA[", "]]>", "<!--", "-->", "<?x ", "?>", "<h:a href='>'/>", "&amp;", "é"]
    namespace = "'http://www.w3.org/1999/xhtml'"
    text = spelt(data, words).replace("\r", "")
    body = f"<html xmlns={namespace} xmlns:h={namespace}><body>{text}</body></html>".encode()
    document = parse_page(StoredPage.of(_URL, body, _headers(XHTML)), lines=True)
    try:
        root = etree.fromstring(body)
    except etree.XMLSyntaxError:
        return
    expected = [(each.get("href"), each.sourceline) for each in root.iterfind(".//{*}a[@href]")]
    assert [
        (each.attr("href"), each.source_line) for each in document.select("a[href]")
    ] == expected


def found_lines(data):
    """`find` names the line on which a word stands."""
    words = ["<p>", "</p>", "<b>", "<br>", "<pre>", "<!--", "-->", "&amp;", "&nbsp;", "\r\n", "é"]
    words += ["<script>x</script>", "<i hidden>x</i>", "<a\nhref=x>", "\n"]
    text = spelt(data.translate(None, b"<\0\x1e"), words)
    page = StoredPage.of(_URL, f"{text} ★".encode(), _headers("text/html; charset=utf-8"))
    find = Finder.of("★", regex=False, ignore_case=False, source=False)
    last_line = text.replace("\r\n", "\n").replace("\r", "\n").count("\n") + 1
    assert [line for line, _ in find(page)] in ([last_line], [])


def markup_places(data):
    """A value that is put in an attribute's place is what a parser then reads there."""
    words = ["<a href=", "<a x href='", '<img href="', " href ", "&amp;", "&copy", "&#x41;", "\r\n"]
    words += ["<body ", "<svg>", "<noscript>", "<table>", "</a>", "é", "\U0001f600"]
    text, new = spelt(data, words), "a \"b\" 'c'&amp;<d>"
    values = [value for tag in Tags(text).select("[href]") if (value := tag.value("href"))]
    edits = sorted({value.in_page(Edit(0, len(value.text), new)) for value in values})
    after = [tag for tag in Tags(apply(text, edits)).select("[href]") if tag.value("href")]
    assert [tag.element.attr("href") for tag in after] == [new] * len(values)
    assert all(tag.value("href").text == new for tag in after)


def splicing(data):
    """An edit changes its own characters, whatever broken bytes stand round them."""
    before, _, after = data.partition(b"|")
    for encoding in ("utf-8", "windows-1252", "shift_jis", "gb18030", "big5", "euc-kr", "utf-16le"):
        codec = webencodings.lookup(encoding).codec_info
        source = Source(before + codec.encode("  <old>")[0] + after, encoding)
        if (at := source.text.find("<old>")) >= 0:
            edit = Edit(at + 1, at + 4, "newer")
            assert Source(source.edited([edit]), encoding).text == apply(source.text, [edit])


TARGETS = (page_links, resolver, forms, json_ld, xhtml, found_lines, markup_places, splicing)
