"""From a problem on a built page to its source. The pages are as real generators write them."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sitewalk
from sitewalk import Location, Problem
from sitewalk.tracing.markdown import read_markdown
from sitewalk.tracing.markup import Markup, Mention, Target
from sitewalk.tracing.rst import read_rst
from tests.support.server import page

LINK = '<a href="../api/#x">it</a>'
BUILT = "site/guide/index.html"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def places(files, source_dir="docs", **options):
    """Where the errors are, in a site whose home links to every page."""
    pages = [name[5:].removesuffix("index.html") for name in files if name.startswith("site/")]
    write({"site/index.html": page(*pages), **files})
    with sitewalk.crawl("site", assets=True, **options) as site:
        errors = [each for each in site.check() if each.severity == "error"]
        return [f"{each.file}:{each.line}" for each in site.locate(errors, source_dir)]


def lines(name, source, built, **others):
    """The lines of `docs/guide.*` that are named. None stands for the built file."""
    files = {f"docs/{name}": source, BUILT: built, "site/api/index.html": "API", **others}
    named = (each.rpartition(":") for each in places(files))
    return [{f"docs/{name}": int(line), BUILT: None}[file] for file, _, line in named]


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("# Guide\n\n[it](api.md#x)", 3),
        ('\n[*it*](<./api.md#x> "title")', 2),
        ("[\nit](api.md#x)", 2),
        ("[it][Ref]\n\n[unused]: api.md#x\n[ref]: api.md#x 'title'", 4),
        ("[it]\n\n[it]:\n  api.md#x", 4),
        ("[it]\n\n[it]: other.md\n[it]: api.md#x", 4),
        ('<a class="b"\n href="../api/#x">it</a>', 2),
        ("\n[{{ name }}](/api#x)", 2),
        ('\n[it]({{< relref "api.md#x" >}})', 2),
        ("\n[it]({{ site.baseurl }}{% link api.md %}#x)", 2),
        ("\n<project:api.md#x>", 2),
        ("\ufeff---\r\nt: '[it](api.md#x)'\r\n---\r\n\r\n[it](api.md#x)\r\n", 5),
        ("---\n---\n[it](api.md#x)\n\n---\n", 3),
        ("\f\u2028\n[it](api.md#x)", 2),
        ("````\n```\n[it](api.md#x)\n```\n````\n[it](api.md#x)", 6),
        ("> ~~~\n> [it](api.md#x)\n> ~~~\n[it](api.md#x)", 4),
        ("\t[it](api.md#x)\n\n[it](api.md#x)", 3),
        ("- a\n\n        [it](api.md#x)\n\n    [it](api.md#x)", 5),
        ("!!! note\n\n    [it](api.md#x)\n\n        [it](api.md#x)", 3),
        ("``a ` [it](api.md#x)``\n\\[it](api.md#x)\n[it](api.md#x)", 3),
        ("- a stray `\n- [it](api.md#x)\n- `[it](api.md#x)`", 2),
        ("<!--\n```\n\n[it](api.md#x)\n-->\n[it](api.md#x)", 6),
        ("```{code-block} md\n[it](api.md#x)\n```\n```{note}\n[it](api.md#x)\n```", 5),
        ("```{eval-rst}\n\n`it <../api/#x>`_\n```", 3),
        ("{% if a %}[it](api.md#x){% else %}\n[it](api.md#x){% endif %}", None),
        ("`[it](api.md#x)`", None),
        ("[it](other.md#x)", None),
    ],
)
def test_markdown(source, line):
    assert lines("guide.md", source, LINK) == [line]


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("Guide\n=====\n\n`it <../api/#x>`_", 4),
        ("`it\n<../api/\n#x>`__", 2),
        ("it_\n\n.. _unused: ../api/#x\n.. _It: ../api/#x", 4),
        ("`it <a name_>`_\n\n.. _a name:\n   ../api/#x", 4),
        ("`it`__\n\n__ ../api/#x", 3),
        (
            ".. raw:: html\n\n   <!-- <a href='../api/#x'>it</a> -->\n   <a href='../api/#x'>it</a>",
            4,
        ),
        ("So::\n\n  `it <../api/#x>`_\n\n`it <../api/#x>`_", 5),
        (".. code:: rst\n\n\t`it <../api/#x>`_\n\n.. note::\n\n   `it <../api/#x>`_", 7),
        (".. old\n   `it <../api/#x>`_\n\n..\n\n   `it <../api/#x>`_", 6),
        ("```it <../api/#x>`_``\r\n`it <../api/#x>`_\r\n", 2),
        (".. automodule:: thing", None),
    ],
)
def test_rst(source, line):
    assert lines("guide.rst", source, LINK) == [line]


@pytest.mark.parametrize(
    ("name", "source", "built"),
    [
        ("guide.md", "\n![a](img/no%20such.png)", '<img alt="a" src="../img/no%20such.png">'),
        ("guide.md", "\n[a](gone.md#b)", '<a href="gone.md#b">a</a>'),
        ("guide.md", "\n[a](gone.md)", '<a href="#gone.md">a</a>'),
        ("guide.md", "\n<http://a:b:c/>", '<a href="http://a:b:c/">http://a:b:c/</a>'),
        ("guide.md", "\n[a](api.md#é)", '<a href="../api/#%C3%A9">a</a>'),
        ("guide.md", '<img srcset="\nno.png 2x">', '<img srcset="no.png 2x">'),
        ("guide.rst", "\n.. image:: /no.png", '<img alt="no.png" src="no.png">'),
    ],
)
def test_other_kinds_of_link(name, source, built):
    assert lines(name, source, built) == [2]


def test_each_record_of_a_repeated_link_has_its_own_line():
    source = "[it](api.md#x)\n\n[^1]: Noted [it](api.md#x)\n\n[it](api.md#x)"
    assert lines("guide.md", source, f"<p>{LINK}<p>{LINK}<p>Noted {LINK}") == [1, 5, 3]


def test_a_link_of_the_theme_or_of_autodoc_is_in_no_source():
    built = f"<nav>{LINK}</nav><main><p>Docstring {LINK}<p>See {LINK}</main><div>{LINK}</div>"
    assert lines("guide.md", "\nSee [it](api.md#x)", built) == [None, None, 2, None]
    assert lines("guide.md", "[it](api.md#x)", f"<p>{LINK}<p>{LINK}") == [None, None]


@pytest.mark.parametrize(
    ("name", "source", "included", "text"),
    [
        ("guide.md", '--8<-- "parts/a.md:section"', "parts/a.md", "\n[it](api.md#x)"),
        ("guide.md", "[it]\n\n--8<--\nlinks.txt\n--8<--", "docs/links.txt", "\n[it]: api.md#x"),
        ("guide.md", "```{include} ../README.md\n```", "README.md", "\n[it](docs/api.md#x)"),
        ("guide.md", "{{#include a.md}}", "docs/a.md", "{!guide.md!}\n[it](api.md#x)"),
        ("guide.rst", ".. include:: /a.inc", "docs/a.inc", "\n`it <../api/#x>`_"),
    ],
)
def test_includes(name, source, included, text):
    files = {f"docs/{name}": source, included: text, BUILT: LINK, "site/api/index.html": "API"}
    assert places(files) == [f"{included}:2"]


@pytest.mark.parametrize(
    ("source", "front_matter", "built"),
    [
        ("a/b.md", "", "a/b.html"),
        ("a/README.md", "", "a/index.html"),
        ("a/_index.md", "", "a/index.html"),
        ("My Page.md", "", "my-page/index.html"),
        ("01-a/02-b.mdx", "", "docs/a/b/index.html"),
        ("a/b.md", "slug: c", "a/c/index.html"),
        ("a/b.md", "permalink: '/c/d/'", "c/d/index.html"),
        ("_posts/2024-01-02-b.md", "", "2024/01/02/b.html"),
        ("source/a/b.md", "", "en/latest/a/b.html"),
    ],
)
def test_which_file_made_a_page(source, front_matter, built):
    files = {f"docs/{source}": f"---\n{front_matter}\n---\n[go](#x)", f"site/{built}": page("#x")}
    assert places(files) == [f"docs/{source}:4"]


def test_files_and_pages_of_one_name_are_told_apart():
    sources = ("a.md", "a/index.md", "a/README.md")
    files = {f"docs/{name}": "[go](#x)" for name in sources}
    files |= {f"site/{name}": page("#x", title=name) for name in ("a.html", "a/index.html")}
    files |= {"site/old/a.html": page("#x")}
    assert places(files, site_url="https://docs.test/v1/") == [
        "docs/a.md:1",
        "docs/a/index.md:1",
        "site/old/a.html:1",
    ]


def test_versions_that_fit_equally_are_not_guessed_at():
    files = {"docs/a.md": "[go](#x)", "site/v1/a.html": page("#x"), "site/v2/a.html": page("#x")}
    assert places(files) == ["site/v1/a.html:1", "site/v2/a.html:1"]


def test_a_preview_has_sources_but_no_built_files(serve, crawl):
    write({"docs/index.md": "\n[go](gone.md)"})
    site = crawl(serve({"/docs/": page("gone.md", "themes")}).url + "docs/")
    problems = list(site.check())
    found = [Location("docs/index.md", 2, True), Location(None, None)]
    assert list(site.locate(problems, Path("docs").absolute())) == found
    with pytest.raises(sitewalk.InputError, match="no folder nowhere"):
        site.locate(problems, "nowhere")


def test_faults_of_whole_pages_and_of_copied_files(crawl):
    copied = "\n" + page("gone")
    write({"docs/index.md": "", "docs/raw.html": copied, "site/raw.html": copied})
    write({"site/index.html": page("raw.html") + "<link rel=stylesheet href=a.css>"})
    write({"site/a.css": "p {}"})
    site = crawl("site", assets=True)
    broken = next(site.check())
    home = broken.page.removesuffix("raw.html")
    pages = (None, home, f"{home}sitemap.xml")
    problems = [Problem("orphan", "warning", home, each, None, None, None) for each in pages]
    problems += [broken, Problem("broken-asset", "error", "x", f"{home}a.css", 7, None, None)]
    assert list(site.locate(problems, "docs")) == [
        *[Location("docs/index.md", None, True)] * 3,
        Location("docs/raw.html", 2, True),
        Location("site/a.css", 7),
    ]
    assert next(site.locate(problems)) == Location("site/index.html", None)


PIECES = [
    *"[]()<>`_|\\!\t\n ",
    *("\n\n", "```", "```{eval-rst}\n", "<!--", "-->", ".. ", "::", "__ ", "- ", "> ", "]: "),
    *("[a](x)", "`a <x>`_", "<a href=x>", ".. _a: x", ".. image:: x", "--8<--", ":target: x"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
@pytest.mark.parametrize("read", [read_markdown, read_rst])
def test_an_address_stands_on_the_line_that_is_named(read, text):
    markup = Markup(Path("a"), text)
    read(markup)
    targets = [each.target for each in markup.items if isinstance(each, Mention)]
    targets += [each for defined in markup.definitions.values() for each in defined]
    for target in targets:
        if isinstance(target, Target) and target.href == "x":
            assert "x" in text.split("\n")[target.line - 1]


@pytest.mark.parametrize("query", ["a=1&copy=2", "a=1&amp;b=2"])
def test_an_ampersand_in_a_tag_is_read_as_a_browser_does(query):
    link = f'<a href="../gone/?{query}">it</a>'
    assert lines("guide.md", f'<img alt="&#{"1" * 5000};" src=a.png>\n{link}', link) == [2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "link"), [("guide.md", "[it](api.md#x)"), ("guide.rst", "`it <../api/#x>`_")]
)
def test_sources_as_windows_saves_them(name, link, encoding):
    assert lines(name, f"Café\r\n\r\n{link}\r\n".encode(encoding), LINK) == [3]


def test_a_source_whose_name_is_only_an_ending_is_passed_over():
    assert lines("guide.md", "[it](api.md#x)", LINK, **{"docs/.md": ""}) == [1]


def test_a_url_never_names_a_file_outside_the_sources(serve, crawl):
    copy = page("/gone")
    write({"docs/index.md": "", "docs/in.html": copy, "out.html": copy})
    home = page("/in.html", "/..%2Fout.html")
    site = crawl(serve({"/": home, "/in.html": copy, "/..%2Fout.html": copy}).url)
    errors = [each for each in site.check() if each.severity == "error"]
    assert {each.file for each in site.locate(errors, "docs")} == {"docs/in.html", None}
