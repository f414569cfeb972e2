"""What reads the selectors and queries that users type."""

import json
import sqlite3
from contextlib import closing, suppress

from bench.fuzz import spelt
from sitewalk.content.fields.extractor import Extractor
from sitewalk.errors import InputError
from sitewalk.parse.document import parse_html
from sitewalk.parse.queries import Query
from sitewalk.parse.table_choice import table_choice
from sitewalk.parse.words import folded, indexable

_PAGE = b"""<!doctype html><title>T</title><!-- c --><div class=a><a href=/b>1</a><pre> x</pre>
<img srcset="a.png 2x"></div>
<script type=application/ld+json>{"@type": "A", "b": [1, "/c"]}</script>"""


def selectors(data):
    """A selector is refused with a message, or gives what can be written, and changes nothing."""
    words = [
        "div",
        ".a",
        "pre",
        "@href",
        "@html",
        "@markdown",
        "@srcset",
        ":has(",
        "jsonld:A",
        ".b",
    ]
    words += [
        "//a",
        "//",
        "text()",
        "node()",
        "comment()",
        "count(",
        "number(",
        " div 0",
        "..",
        "é",
    ]
    selector, _, each = spelt(data, words).partition("\n")
    document = parse_html(_PAGE)
    with suppress(InputError):
        table_choice(selector).fit("A caption", None)
    with suppress(InputError):
        extractor = Extractor({"one": selector, "all[]": selector}, each or None, absolute=True)
        records = extractor.read(document, "https://a.test/").records
        json.dumps(records, ensure_ascii=False, allow_nan=False).encode()
    assert document.html == parse_html(_PAGE).html


def search_words(data):
    """A page that says just what was typed has each term of the query."""
    typed = spelt(
        data, ["the ", "C++", "C#", "é", "ß", "東京", "の", "タワー", "’s", "“", "10³", "ﬁ"]
    )
    assert len(folded(typed)) == len(typed)
    with suppress(InputError), closing(sqlite3.connect(":memory:")) as index:
        query = Query.of(typed)
        assert len(query.beginnings()) == len(query.terms) > 0
        index.execute("CREATE VIRTUAL TABLE page USING fts5(text)")
        index.execute("INSERT INTO page VALUES (?)", (indexable(typed),))
        for term in query.terms:
            phrase = f'"{indexable(term)}"'
            assert index.execute("SELECT 1 FROM page WHERE page MATCH ?", (phrase,)).fetchone()


TARGETS = (selectors, search_words)
