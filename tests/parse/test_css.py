"""Which URLs in CSS a browser may request."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitewalk.parse.css import urls_in_css
from sitewalk.parse.css_places import places_in_css
from sitewalk.parse.resolver import Resolver
from sitewalk.parse.style_sheets import places_in_sheet
from sitewalk.web.headers import Headers


@pytest.mark.parametrize(
    ("css", "hrefs"),
    [
        ("a{b:URL( x ),url('y z'),url(\"w\")}", ["x", "y z", "w"]),
        (r"a{b:url(x\(1\).png)}", ["x(1).png"]),
        ("@charset 'utf-8';@layer a;@import 'x';@import url(y) supports(b:url(no));", ["x", "y"]),
        ("a{b:c}@import 'late';", []),
        ("a{b:image-set('x' 1x type('image/png'),url(y) 2x);c:-webkit-image-set('z' 1x)}", [*"xyz"]),
        ("@media print{a{b:c;&:hover{d:url(x)}}}@keyframes k{to{e:url(y)}}", ["x", "y"]),
        ("/* a{b:url(x)} */a{content:'url(y)';b:/* url(z) */none}", []),
        ("@namespace url(http://a.test/);@supports (b:url(x)){a{b:c}}", []),
        ("a{b:url(#x);c:url();d:url('');e:url(\"DATA:image/svg+xml,<a fill='url(y)'/>\")}", []),
        ("a{behavior:url(x.htc);_background:url(y);*background:url(z);b:url(a b)}", []),
        ("@font-face{src:url(old.ttf);src:local(A),url(a.eot?#i),url(b) format('svg'),url(c) format(woff2),url(d.ttf)}", ["c"]),
        (":root{--used:url(x);--other:url(y);--rooted:url(/z)}a{b:var( --used)}", ["x", "/z"]),
        ("a{b:url(x)", ["x"]),
        ("a{}b{c:'}';d:url(x)}e{/*}*/f:url(y)}g\\}{h:url(data:});i:url(z)}", [*"xyz"]),
        ("a{" * 5000 + "b:" + "f(" * 5000 + "url(x)", ["x"]),
    ],
    ids=lambda value: str(value)[:30],
)  # fmt: skip
def test_what_a_browser_would_request(css, hrefs):
    assert [each.href for each in urls_in_css(css)] == hrefs


def test_rules_without_a_url_still_count_as_lines():
    assert [each.line for each in urls_in_css("a{}\nb{\r\n}\rc{\nd:url(x)}")] == [5]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("first_line", "encoding", "type"),
    [
        ("", "utf-8", "text/css"),
        ("", "utf-8-sig", "text/css; charset=latin1"),
        ("", "utf-16", "text/css"),
        ("", "cp1252", "TEXT/CSS; charset=latin1"),
        ('@charset "iso-8859-1";', "cp1252", "text/css"),
        ('@charset "utf-16";', "utf-8", "text/css; charset=nonsense"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(newline, first_line, encoding, type):
    css = newline.join(
        [first_line, "@import 'b.css';", "a {", "\tb: url(é.png) }", "c{d:url(./é.png)}"]
    )
    headers = Headers.of("HTTP/1.1 200", [("Content-Type", type)])
    assert places_in_sheet("http://a.test/c/a.css", css.encode(encoding), headers, Resolver()) == [
        ("http://a.test/c/b.css", "style", 2),
        ("http://a.test/c/%C3%A9.png", "style-image", 4),
    ]


PIECES = [
    *"{}()[];:,'\"\\\n ",
    *("url(", "x", "url(y)", "@import ", "@font-face", "src:", "format(", "image-set(", "--v:"),
    *("/*", "*/", "data:", "9" * 5000),
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.booleans())
def test_any_text_gives_distinct_hrefs_on_its_own_lines(css, is_attribute):
    found = urls_in_css(css, is_attribute=is_attribute)
    assert len({each.href for each in found}) == len(found)
    assert all(each.href.strip() and 1 <= each.line <= css.count("\n") + 1 for each in found)


@pytest.mark.parametrize("start", ["a{b:url(", "a{b:url('"])
def test_the_place_of_a_url_takes_in_a_backslash_at_the_end_of_the_sheet(start):
    (place,) = places_in_css(f"{start}c\\")
    assert (place.start, place.end) == (len(start), len(start) + 2)
