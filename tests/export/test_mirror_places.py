"""Finding and changing URLs in place, judged by the parsers that read the result."""

import tinycss2
import turbohtml
from hypothesis import given
from hypothesis import strategies as st

from sitewalk.parse.css_places import escape_css, places_in_css
from sitewalk.parse.markup_places import Tags
from sitewalk.parse.splicing import Edit, Source, apply


def texts(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=12).map("".join)


NEW = texts(*"a &\"'<>()\\=é;", "&amp;").filter(bool)


@given(
    texts("a", "&", "&amp;", "&amp", "&copy", "=", "&#47;", "&#x2f", "&notit;", "&fjlig;", "😀"),
    st.sampled_from(['"', "'", ""]),
    NEW,
)
def test_an_attribute_is_read_and_written_as_a_parser_does(written, quote, new):
    text = f"😀\r\n<a href = {quote}{written}/@/{written}{quote} id=x>"
    before = turbohtml.parse(text).select_one("a").attr("href")
    value = next(Tags(text).select("a")).value("href")
    assert value.text == before
    at = before.index("@")
    edited = turbohtml.parse(apply(text, [value.in_page(Edit(at, at + 1, new))])).select_one("a")
    assert (edited.attr("href"), edited.attr("id")) == (before.replace("@", new), "x")


@given(
    texts(
        *("a{b:url(x)}", "a{b:url( 'x\\'' )}", 'a{b:image-set("x" 1x)}', "@import 'x';", "é😀{}"),
        *("a{b:url(\\78 y)}", "/*url(x)}*/", 'a{content:"url(x)}"}', "\r\n", "\f", "\r", "\0{}"),
    ),
    NEW,
)
def test_a_url_in_css_can_be_replaced_by_any_other(css, new):
    places = places_in_css(css)
    edited = apply(css, [Edit(each.start, each.end, escape_css(new)) for each in places])
    expected = css.count("a{b:") + css.count("@import")
    assert [each.href for each in places_in_css(edited)] == [new] * expected
    assert len(tinycss2.parse_stylesheet(edited)) == len(tinycss2.parse_stylesheet(css))


@given(
    st.lists(
        st.binary(max_size=9).map(lambda part: part.replace(b'"', b"")), min_size=3, max_size=3
    ),
    st.sampled_from(["utf-8", "shift_jis", "windows-1252", "big5"]),
)
def test_no_other_byte_changes(parts, encoding):
    before, old, after = parts
    source = Source(b'<%s"%s"%s' % (before, old, after), encoding)
    edit = Edit(source.text.index('"') + 1, source.text.rindex('"'), "new")
    assert source.edited([edit]) == b'<%s"new"%s' % (before, after)
