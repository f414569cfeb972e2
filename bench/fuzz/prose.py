"""What chooses a page's content and writes it as Markdown, and what reads sources and PDFs."""

from pathlib import Path

from markdown_it import MarkdownIt

from bench.fuzz import spelt
from sitewalk.content.markdown import split_section, write_sections
from sitewalk.content.reading import Content, read_content
from sitewalk.content.selection import NO_SELECTORS
from sitewalk.content.template.learning import learn_template
from sitewalk.parse.document import parse_html
from sitewalk.parse.pdf.finder import PdfFinder
from sitewalk.parse.pdf.flow import Line, as_read, flow_of, line_ends
from sitewalk.parse.visible import element_text
from sitewalk.tracing.markdown import read_markdown
from sitewalk.tracing.markup import Markup, Mention, Target
from sitewalk.tracing.rst import read_rst
from sitewalk.web.headers import Headers
from sitewalk.web.results import StoredPage

_URL = "https://a.test/"
_RENDERER = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
_TAGS = ["b", "i", "s", "code", "p", "h2", "pre", "blockquote", "ul", "ol", "li", "table"]
_MARKUP = [f"<{end}{tag}>" for tag in _TAGS for end in ("", "/")]
_MARKUP += ["<a href=/x(y)>", "</a>", "<tr>", "<td>", "<br>", "&lt;", "é", "```", "1. ", "- "]


def _sections(data):
    """The only tags are those of `_MARKUP`, so that nothing is hidden."""
    html = spelt(data.translate(None, b"<"), _MARKUP)
    return write_sections(_body(html), _URL)


def _body(html):
    return parse_html(f"<body>{html}".encode(), "utf-8").select_one("body")


def _rendered_words(markdown):
    return element_text(_body(_RENDERER.render(markdown))).split()


def markdown_writer(data):
    """Another renderer makes the page's own words of our Markdown."""
    for section in _sections(data):
        assert _rendered_words(section.markdown) == section.text.split()


def markdown_splitter(data):
    """Each part renders on its own, and together they have the section's words."""
    for section in _sections(data):
        parts = split_section(section, len(data) % 5 + 1)
        words = [word for part in parts for word in _rendered_words(part.markdown)]
        assert words == _rendered_words(section.markdown)


def templates(data):
    """Whatever its siblings hold, a page's content has only its own words, and can be stored."""
    tags = ["div", "div class=a", "nav", "main", "footer", "h1", "p", "ul", "li", "table", "td"]
    words = [*(f"<{tag}>" for tag in tags), "</div>", "</nav>", "<a href=/a>", "</a>", "Next "]
    words += ["<img src=a.png>", "Some words that fill a line. ", "\t", "\n"]
    shared, *own = spelt(data[:100].translate(None, b"<&"), words).split("\n")
    headers = Headers.of("HTTP/1.1 200 OK", [("Content-Type", "text/html; charset=utf-8")])
    texts = [shared.replace("\t", f"{each} {at}") for at, each in enumerate([*own, "", "", ""][:4])]
    pages = [StoredPage.of(f"{_URL}{at}", text.encode(), headers) for at, text in enumerate(texts)]
    content = read_content(pages[0], learn_template(pages), NO_SELECTORS)
    assert Content.unpacked(content.packed()) == content
    letters = iter(_body(texts[0]).text)
    assert all(letter in letters for letter in content.text if letter.isalnum())


def _check_source(read, name, text):
    """Each address stands on the line that is given for it."""
    markup = Markup(Path(name), text)
    read(markup)
    targets = [each.target for each in markup.items if isinstance(each, Mention)]
    targets += [each for defined in markup.definitions.values() for each in defined]
    lines = text.split("\n")
    assert all(0 <= each.offset <= len(text) for each in markup.items)
    for target in targets:
        if isinstance(target, Target) and target.href == "a.html":
            assert "a.html" in lines[target.line - 1]
    return [each.href for each in targets if isinstance(each, Target)]


def markdown_sources(data):
    words = ["[a]", "(a.html)", "a.html", "[a]: ", "![", "```", "{eval-rst}", "{image} ", "<!--"]
    words += ["-->", "<a href=", "</a>", "\n", "\n\n", "    ", "> ", "- ", "---\n", "--8<-- ", "&#"]
    _check_source(read_markdown, "a.md", spelt(data, [*words, "https://a.test/", "{% include "]))


def rst_sources(data):
    words = [
        "`a <",
        "a.html",
        ">`_",
        "``",
        ".. ",
        "_a: ",
        "__ ",
        "image:: ",
        "raw:: html",
        "code::",
    ]
    words += [":target: ", "<a href=", "\n", "\n\n", "   ", "- ", "::", "|a|_", "https://a.test/"]
    text = spelt(data, words)
    assert "z" in _check_source(read_rst, "a.rst", f".. image:: z\n\n{text}")


def pdf_flow(data):
    """Each printed line is counted, and can be found."""
    words = ["word", "-", "\n", "東", "ﬁ", "´e", "\ufffe", "\xad", "•", "“", "\n"]
    texts = [text for text in spelt(data, words).split("\n") if as_read(text)]
    flow = flow_of(Line(text, 0, len(text), -12 * at, 10) for at, text in enumerate(texts))
    assert line_ends(flow) == max(len(texts) - 1, 0)
    for text in texts:
        assert list(PdfFinder(text, regex=False, ignore_case=False)(flow))


TARGETS = (markdown_writer, markdown_splitter, templates, markdown_sources, rst_sources, pdf_flow)
