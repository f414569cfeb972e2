"""What the writer makes of each kind of markup, judged by rendering it back where that helps."""

import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sitewalk.content.markdown import Section, count_words, split_section, write_sections
from sitewalk.parse.document import Element, parse_html
from sitewalk.parse.visible import element_text

BASE = "https://a.test/docs/page"
RENDERER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])


def body(html: str) -> Element:
    element = parse_html(f"<body>{html}".encode(), "utf-8").select_one("body")
    assert element is not None
    return element


def sections(html: str) -> list[Section]:
    return write_sections(body(html), BASE)


def markdown(html: str) -> str:
    return "\n\n".join(section.markdown for section in sections(html))


def rendered_words(source: str) -> list[str]:
    return element_text(body(RENDERER.render(source))).split()


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("10<sup>3</sup> m, H<sub>2</sub>O, s<sup>−1</sup>", "10³ m, H₂O, s⁻¹"),
        ("10<sup>1.5</sup> x<sub>b</sub>", "10<sup>1.5</sup> x<sub>b</sub>"),
        ("1<sup>st</sup> List<sup>PREVIEW</sup>", "1st List<sup>PREVIEW</sup>"),
        ("<h2>10<sup>3</sup></h2>", "## 10³"),
        ("<code>2<sup>31</sup></code><pre>2<sup>q</sup></pre>", "`2³¹`\n\n```\n2<sup>q</sup>\n```"),
        ("10<sup>3</sup><sup><a href=#n>1</a></sup>", f"10³[[1]]({BASE}#n)"),
        ("1990<a href=#n><sup>1</sup></a>", f"1990[[1]]({BASE}#n)"),
        ("1990<a class=footnote-reference href=#n>1</a>", f"1990[[1]]({BASE}#n)"),
        ("<span class=katex><math><semantics><mi>x</mi><annotation encoding=application/x-tex>x_1</annotation></semantics></math><span>x1</span></span>", "$x_1$"),
        ("<mjx-container><svg><text>x</text></svg><math><msup><mn>10</mn><mn>3</mn></msup></math></mjx-container>", "10³"),
        ("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "(1)/(2)"),
        (r"a<div class=math>\[a&lt;b\]</div>", "a\n\n$$a< b$$"),
    ],
)  # fmt: skip
def test_formulas_keep_their_meaning(html: str, expected: str) -> None:
    assert markdown(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("snake_case, a * b, a < b, R&D, [x], C:\\dir, #1, ~5", "snake_case, a * b, a < b, R&D, [x], C:\\dir, #1, ~5"),
        ("&lt;script> *a* _b_ [a](b) &amp;lt;", r"\<script> \*a\* \_b_ [a]\(b) \&lt;"),
        ("<p># a<p>1. b<p>- c<br>===", "\\# a\n\n1\\. b\n\n\\- c  \n\\==="),
        ("<h2>Press #</h2>", r"## Press \#"),
        ("un<b>believ</b>able <i> a </i>b <b>c</b><b>d</b>", "un**believ**able *a* b **cd**"),
        ('a<b>"b"</b>c', 'a"b"c'),
        ("<code>a`b</code> <code>c</code><code>d</code>", "`` a`b `` `cd`"),
        ("<a href=x title=t>a</a><a href=y></a> <a href='javascript:f()'>b</a>", "[a](https://a.test/docs/x) b"),
        ("<a href='/a(b'>c]</a>", r"[c\]](https://a.test/a%28b)"),
        ("<code><a href=/s>S</a></code> <code><a href=/s>S</a>[]</code>", "[`S`](https://a.test/s) `S[]`"),
        ("<a href=/c><h3>Card</h3><p>More</p></a>", "### [Card](https://a.test/c)\n\nMore"),
        ("<img data-src=/i.png alt=A><img src='data:image/png;base64,AAAA'>", "![A](https://a.test/i.png)"),
        ("<ol start=9><li>a<ul><li>b</ul><li>c</ol>", "9. a\n   - b\n10. c"),
        ("<blockquote><p>a<p>b</blockquote>", "> a\n>\n> b"),
        ("<dl><dt>a<a href=#a>¶</a><dd>b</dl>", "**a**\n\nb"),
        ("<dl><dt><a href=/o#plus>+</a></dl>", "**[+](https://a.test/o#plus)**"),
        ("<dl><dt class=sig>f(<em>*a</em>)<dd>b</dl>", "**`f(*a)`**\n\nb"),
        ("<details><summary>a</summary>b</details>", "**a**\n\nb"),
        ("<button role=tab>A</button><button role=tab>B</button><div role=tabpanel hidden>c</div>", "A B\n\nc"),
        ("a<select><option>b</select><button>Go</button><svg><title>icon</title></svg>", "a"),
        ("<h3><button>Why?</button></h3>", "### Why?"),
    ],
)  # fmt: skip
def test_prose(html: str, expected: str) -> None:
    assert markdown(html) == expected


@pytest.mark.parametrize(
    "html",
    [
        "<div class=highlight-go><div class=highlight><pre><span class=linenos>1</span>a\n<span class=linenos>2</span> b</pre><button>Copy</button></div></div>",
        "<div class=highlight-go><table><tr><td class=linenos><div><pre>1\n2</pre></div><td class=code><div class=highlight><pre>a\n b</pre></div></table></div>",
        "<div class='language-go highlighter-rouge'><pre><code><table><tr><td class=rouge-gutter><pre class=lineno>1\n2</pre><td><pre>a\n b</pre></table></code></pre></div>",
        "<table><tr><td class=lntd><pre><code><span class=lnt>1\n</span><span class=lnt>2\n</span></code></pre><td><pre><code data-lang=go><span class=line>a\n</span><span class=line> b\n</span></code></pre></table>",
        "<pre class=lang-go><span style='user-select:none'>1</span>a\n b<span class=copy>Copy</span></pre>",
        "<pre class=language-go><div class=token-line>a<br></div><div class=token-line> b<br></div></pre>",
        "<pre class='brush: go'><span class=line>a</span>\n<span class=line> b</span></pre>",
        "<div class='fragment lang-go'><div class=line><span class=lineno> 1</span>a</div>\n<div class=line> b</div></div>",
        "<pre class='sourceCode go'><div>a</div><div> b</div></pre>",
        "<pre class='code go literal-block'>a<br> b</pre>",
        "<div class='mw-highlight mw-highlight-lang-go'><pre>a\n b</pre></div>",
        "<div class='highlight highlight-source-go'><pre>a\n b</pre></div>",
    ],
)
def test_a_fence_has_the_language_and_only_the_code(html: str) -> None:
    assert markdown(html) == "```go\na\n b\n```"


def test_a_fence_is_longer_than_the_backticks_in_it() -> None:
    assert markdown("<div class=highlight-default><pre>```</pre></div>") == "````\n```\n````"


def test_code_that_is_a_number_is_no_line_number() -> None:
    assert (
        markdown("<table><tr><td><pre>1</pre><td><pre>b</pre></table>")
        == "```\n1\n```\n\n```\nb\n```"
    )


def test_no_control_character_gets_through() -> None:
    bad = "&#27;\x01\x0e\x7f\x9b&#13;&#x81;"
    html = f"<h2 id='{bad}'>a{bad}</h2><pre class='lang-{bad}'>{bad}b</pre><a href='x:{bad}c#{bad}d'>e</a><img src='{bad}f' alt='{bad}'><math alttext='{bad}g'>"
    fields = [field for section in sections(html) for field in section]
    assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", "".join(map(str, fields)))


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<tr><th>a<th>b<tr><td>c|d<td><p>e<p>f", "| a | b |\n|---|---|\n| c\\|d | e <br>f |"),
        ("<tr><td rowspan=2>a<td colspan=2>b<tr><td>c<td>d", "|  |  |  |\n|---|---|---|\n| a | b |  |\n|  | c | d |"),
        ("<caption>T</caption><thead><tr><th rowspan=2>a<th>b<tr><th>c<tbody><tr><td>d<td>e", "T\n\n| a | b c |\n|---|---|\n| d | e |"),
        ("<tr><td colspan=999999>a<td>b", "|  |  |\n|---|---|\n| a | b |"),
        ("<tr><td><h2>a</h2><td>b<tr><td>c<td>d", "## a\n\nb\n\nc d"),
        ("<tr><td>a<tr><td>b", "a\n\nb"),
    ],
)  # fmt: skip
def test_tables(html: str, expected: str) -> None:
    assert markdown(f"<table>{html}</table>") == expected


def test_a_header_may_have_two_rows() -> None:
    html = "<table><tr><th rowspan=2>a<th colspan=2>b<tr><th>c<th>d<tr><td>1<td>2<td>3</table>"
    assert markdown(html) == "| a | b c | d |\n|---|---|---|\n| 1 | 2 | 3 |"


def test_one_column_is_a_table_if_it_has_a_header() -> None:
    assert markdown("<table><tr><th>a<tr><td><p>b<p>c</table>") == "| a |\n|---|\n| b <br>c |"


def test_javadocs_grid_is_a_table() -> None:
    html = "<div class=summary-table><div class=table-header>a</div><div class=table-header>b</div><div>c</div><div>d</div></div>"
    assert markdown(html) == "| a | b |\n|---|---|\n| c | d |"


@pytest.mark.parametrize(
    "html",
    [
        *(
            f"{tags}x" * 2000
            for tags in ("<div>", "<ul><li>", "<blockquote>", "<table><td>", "<b><code>", "<sup>")
        ),
        "<table><tr>" + "<td rowspan=0>x" * 3000 + "<tr><td>x" * 3000,
        *(f"x{text * 30000}" for text in ("[", "![", "<", "_", " #", "&", "-", "` ", "](")),
    ],
    ids=lambda html: html[:12],
)
def test_awkward_pages_stay_cheap(html: str) -> None:
    start = time.process_time()
    (section,) = sections(html)
    split_section(section, 1)
    assert time.process_time() - start < 2
    assert section.text.count("x") + section.text.count("ˣ") == html.count("x")
    assert len(section.markdown) < 20 * len(html)


TEXTS = st.lists(
    st.sampled_from(
        [*"ab1  *_`~\\[]()!#|-+=.:\"é中", "&lt;", ">", "&amp;", "lt;", "1. ", "- ", "```", "<br>", "\n"]
    ),
    max_size=6,
).map("".join)  # fmt: skip
WRAPPERS = [
    *(f"<{tag}>{{}}</{tag}>" for tag in ["b", "i", "s", "code", "span", "p", "div", "h2", "pre"]),
    "<a href='/x(y)'>{}</a>",
    "<blockquote>{}</blockquote>",
    "<ul><li>{}<li>{}</ul>",
    "<ol start=9><li>{}<li>{}</ol>",
    "<dl><dt>{}<dd>{}</dl>",
    "<table><tr><th>{}<th>h<tr><td>{}<td>{}</table>",
    "{}{}{}",
]
PAGES = st.recursive(
    TEXTS,
    lambda inner: st.builds(str.format, st.sampled_from(WRAPPERS), inner, inner, inner),
    max_leaves=25,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(PAGES)
def test_rendering_gives_the_visible_words_back(html: str) -> None:
    visible = element_text(body(html)).split()
    assert rendered_words(markdown(html)) == visible
    assert "\n".join(section.text for section in sections(html)).split() == visible


@settings(max_examples=150, derandomize=True, deadline=None)
@given(PAGES, st.integers(1, 8))
def test_parts_render_on_their_own_to_the_same_words(html: str, most_words: int) -> None:
    # A repeated header would add words, so the tables here have none.
    for section in sections(html.replace("<th>", "<td>")):
        parts = split_section(section, most_words)
        words = [word for part in parts for word in rendered_words(part.markdown)]
        assert words == section.text.split()
        assert sum(count_words(part.text) for part in parts) == count_words(section.text)


def test_each_row_of_tabs_names_the_panels_up_to_the_next_row() -> None:
    tabs = "<div role=tablist><label>A</label><label>B</label></div>"
    panels = "<div role=tabpanel>a</div><div role=tabpanel>b</div>"
    assert markdown((tabs + panels) * 2).split() == ["**A**", "a", "**B**", "b"] * 2
