"""What reads CSS."""

import tinycss2

from bench.fuzz import spelt
from sitewalk.parse.css import spare_urls_in_css, urls_in_css
from sitewalk.parse.css_places import escape_css, places_in_css
from sitewalk.parse.media_queries import media_matches
from sitewalk.parse.splicing import Edit, apply

_CSS = [
    *("url(a.png)", 'url("b.png")', "url(", "image-set(", "var(--x)", " format('svg')", "/*", "*/"),
    *("a{", "}", "color:", "--x:", "src:", "@import ", "@font-face{", "@media x{", "@namespace "),
    *("\r\n", "é", "\\41 "),
]


def css(data):
    """Passing over the rules without URLs loses none, and moves none to another line."""
    text = spelt(data, _CSS)
    found = urls_in_css(text)
    hrefs = [each.href for each in found] + spare_urls_in_css(text)
    assert len(set(hrefs)) == len(hrefs)
    written = set(_texts_and_lines(tinycss2.parse_component_value_list(text)))
    assert {href for href, _ in written}.issuperset(hrefs)
    for href, kind, line in found:
        assert kind in ("style", "font", "style-image")
        assert any(each == href and at >= line for each, at in written)
    assert "z.png" in [each.href for each in urls_in_css("a{b:url(z.png)}" + text)]


def _texts_and_lines(tokens):
    pending = list(tokens)
    while pending:
        token = pending.pop()
        if token.type in ("url", "string"):
            yield token.value, token.source_line
        pending += getattr(token, "arguments", None) or getattr(token, "content", None) or ()


def css_places(data):
    """A URL that is put in each place is read back from there."""
    text, new = spelt(data, _CSS), "é (1)'.png"
    places = places_in_css(text)
    changed = apply(text, [Edit(each.start, each.end, escape_css(new)) for each in places])
    after = [(each.href, each.property) for each in places_in_css(changed)]
    assert after == [(new, each.property) for each in places]


def media_queries(data):
    words = ["(min-width: ", "(width", "40em)", "3000px)", " and ", " or ", "not ", "only "]
    words += ["screen", "print", "(hover)", "(orientation:", "landscape", "(aspect-ratio: 16/"]
    first, _, second = spelt(data, words).partition("\n")
    holds = media_matches(first)
    assert media_matches(first.upper()) == holds
    if first.strip() and second.strip():
        assert media_matches(f"{first},{second}") == (holds or media_matches(second))


TARGETS = (css, css_places, media_queries)
