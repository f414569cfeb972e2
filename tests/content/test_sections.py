"""Where a page is cut, and what leads to each piece."""

import random

import pytest

from sitewalk.content.markdown import Section, count_words, split_section, write_sections
from sitewalk.parse.document import parse_html


def sections(html: str, root: str = "body") -> list[Section]:
    element = parse_html(html.encode(), "utf-8").select_one(root)
    assert element is not None
    return write_sections(element, "https://a.test/page")


def parts(html: str, most_words: int) -> list[str]:
    (section,) = sections(html)
    return [part.markdown for part in split_section(section, most_words)]


def test_every_heading_starts_a_section() -> None:
    html = "a <img src=i alt=b> c<ul><li><section id=s><h3><b>T</b></h3><pre>d\n  e</pre></section></ul>"
    assert sections(html) == [
        Section(0, "", None, "a ![b](https://a.test/i) c", "a c"),
        Section(3, "T", "s", "### **T**\n\n```\nd\n  e\n```", "T\nd\n  e"),
    ]


@pytest.mark.parametrize("tag", ["h2", "pre", "ul", "a", "sup", "math", "button"])
def test_any_element_can_be_the_root(tag: str) -> None:
    assert [section.text for section in sections(f"<{tag} href=#x>1</{tag}>", tag)] == ["1"]


@pytest.mark.parametrize(
    ("html", "anchor"),
    [
        ("<h2>Use</h2>", None),
        ("<h2 id=u>Use<a href=#u>¶</a></h2>", "u"),
        ("<h2><a href=#%C3%A9>🔗</a> Use</h2>", "é"),
        ("<h2>Use<a href=#u>&#x200b;</a></h2>", "u"),
        ("<h2>Use<a href=#u><img src=i.svg></a></h2>", "u"),
        ("<h2>Use<a class=anchor href=#u>link</a></h2>", "u"),
        ("<h2><a href=page#u>Use</a></h2>", "u"),
        ("<a href=#u><h2>Use</h2></a>", "u"),
        ("<h2><a name=u></a>Use</h2>", "u"),
        ("<a name=u></a> <h2>Use</h2>", "u"),
        ("<section id=u><span id=index-0></span><h2><a class=toc-backref href=#toc>Use</a></h2>", "u"),
        ("<div id=U><div><div><h2 id=id-1.2.3>Use</h2>", "U"),
        ("<div id=id-1.2.3><div><h2>Use</h2>", "id-1.2.3"),
        ("<div id=other>Text<h2>Use</h2>", None),
    ],
)  # fmt: skip
def test_anchors(html: str, anchor: str | None) -> None:
    assert sections(html)[-1] == Section(2, "Use", anchor, "## Use", "Use")


def test_words() -> None:
    assert count_words(" a b\nc ") == 3
    assert count_words("日本語。Python です 한국어") == 7


def test_a_short_section_is_one_part() -> None:
    assert parts("<h2>a</h2><ul><li>b<li>c</ul>", 3) == ["## a\n\n- b\n- c"]


def test_a_heading_is_not_left_alone_and_code_stays_whole() -> None:
    assert parts("<h2>a</h2><pre>b\n\nc d</pre>e", 2) == ["## a\n\n```\nb\n\nc d\n```", "e"]


def test_a_tables_parts_repeat_its_header() -> None:
    html = "<table><tr><th>a<th>b" + "<tr><td>c d e<td>f g h" * 3
    header, row = "| a | b |\n|---|---|", "\n| c d e | f g h |"
    assert parts(html, 19) == [header + row] * 3


def test_a_long_item_loses_its_indent() -> None:
    assert parts("<ol start=100><li><p>a b<p>c d</ol>", 3) == ["100. a b", "c d"]


def test_a_term_goes_with_its_definition() -> None:
    assert parts("<dl><dt>a<dd>b<dt>c<dd>d e</dl>", 3) == ["**a**\n\nb", "**c**\n\nd e"]


def random_blocks(chance: random.Random, depth: int = 0) -> str:
    wrappers = ["<ul><li>{}</ul>", "<ol><li>{}</ol>", "<blockquote>{}</blockquote>"]
    leaves = [
        "<p>{0}</p>",
        "<pre>{0}\n\n{0}</pre>",
        "<table><tr><td>{0}<td>b<tr><td>c<td>d</table>",
    ]
    return "".join(
        chance.choice(wrappers).format(random_blocks(chance, depth + 1))
        if depth < 3 and chance.random() < 0.5
        else chance.choice(leaves).format("word " * chance.randint(1, 4))
        for _ in range(chance.randint(1, 4))
    )


def test_parts_stay_within_the_limit_however_words_are_counted() -> None:
    chance = random.Random(1)
    for _ in range(100):
        (section,) = sections("<h2>Title</h2>" + random_blocks(chance))
        split = [(part.markdown, count_words(part.text)) for part in split_section(section, 40)]
        assert sum(words for _, words in split) == count_words(section.text)
        if len(split) > 1:
            assert all(max(words, len(part.split())) <= 40 for part, words in split)
