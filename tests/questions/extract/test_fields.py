"""The values that selectors give."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sitewalk
from sitewalk import InputError
from sitewalk.content.fields.extractor import Extractor
from sitewalk.parse.document import parse_html

URL = "https://shop.test/list/a.html?x=1"


def records(html, fields, each=None, charset="utf-8", **options):
    document = parse_html(html.encode(charset), charset)
    return Extractor(fields, each, **options).read(document, URL).records


def value(html, selector, name="v", **options):
    (record,) = records(html, {name: selector}, **options)
    return record["v"]


def script(*blocks):
    texts = (each if isinstance(each, str) else json.dumps(each) for each in blocks)
    return "".join(f'<script type="application/ld+json">{text}</script>' for text in texts)


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("li", ["a b", "c"]),
        ("li a@href", ["/1", "/2"]),
        ("//li/a/@href", ["/1", "/2"]),
        ("//ul/text()", []),
        ("b@html", ["<b>b</b>"]),
        ("count(//li)", [3]),
        (".none", []),
    ],
)
def test_all_matches(selector, expected):
    html = "<ul> <li><a href=/1>a <b>b</b></a><li><a href=/2>c</a><li><a> </a></ul>"
    assert value(html, selector, "v[]") == expected


CODE = "if a:\n    b(1 < 2)\n\n\tc"


@pytest.mark.parametrize(
    ("html", "selector"),
    [
        ("<pre>\nif a:\n    b(1 &lt; 2)\n\n\tc\n</pre>", "pre"),
        ("<pre>if a:\n    b(1 &lt; 2)\n\n\tc</pre>", "//pre/text()"),
        ("<pre><code><b>if</b> a:<br>    b(1 &lt; 2)<br><br>\tc</code></pre>", "code"),
        ("<pre><div>if a:</div><div>    b(1 &lt; 2)<br><br></div><div>\tc</div>", "//pre"),
        ("<textarea>if a:\n    b(1 &lt; 2)\n\n\tc</textarea>", "textarea"),
        (
            "<div> <pre><span class=linenos>1</span>if a:\n    b(1 &lt; 2)\n\n\tc<i hidden>x</i></pre> <button class=copybtn>Copy</button></div>",
            "div",
        ),
    ],
)
def test_code_keeps_its_lines_and_indentation(html, selector):
    assert value(html, selector) == CODE


def test_prose_round_code_stays_on_its_lines():
    assert value("<main><p>Run\n this:<pre>a\n  b</pre><p>Then<p>stop.", "main") == (
        "Run this:\na\n  b\nThen stop."
    )


class TestMarkup:
    HTML = '<article><h2>T</h2><p class="x">A <a href="../b#c">link</a><script>s()</script></p><ul><li>1<li><i>2</i></ul><pre><code class="language-c">a\n b</code></pre></article>'

    def test_html(self):
        markup = '<p class="x">A <a href="../b#c">link</a><script>s()</script></p>'
        assert value(self.HTML, "p@html") == value(self.HTML, "//p/@html") == markup
        assert value(self.HTML, "@html", each="p") == markup
        assert 'href="https://shop.test/b#c"' in value(self.HTML, "p@html", absolute=True)

    def test_markdown(self):
        assert value(self.HTML, "article@markdown") == (
            "## T\n\nA [link](https://shop.test/b#c)\n\n- 1\n- *2*\n\n```c\na\n b\n```"
        )
        assert value(self.HTML, "li@markdown", "v[]") == ["1", "*2*"]
        assert value(self.HTML, "code@markdown") == "```c\na\n b\n```"

    def test_no_field_changes_the_page_for_the_next(self):
        fields = {"a": "@html", "m": "@markdown", "t": "article", "b": "@html"}
        (record,) = records(self.HTML, fields, absolute=True)
        assert record["a"] == record["b"] and "<script>" in record["b"]


@pytest.mark.parametrize(
    ("html", "selector", "expected"),
    [
        ("<a href=' b c.html#top '>", "a@href", "https://shop.test/list/b%20c.html#top"),
        ("<base href=/en/><a href=b>", "//a/@href", "https://shop.test/en/b"),
        ("<a href=mailto:a@b.test>", "a@href", "mailto:a@b.test"),
        ("<a href=http://[>", "a@href", "http://["),
        ("<a href=b title=c/d>b.html</a>", "a@title", "c/d"),
        ("<a href=b>/b.html</a>", "a", "/b.html"),
        ("<img data-src=//cdn.test/a.png>", "img@data-src", "https://cdn.test/a.png"),
        ("<img data-image-id=7>", "img@data-image-id", "7"),
        ("<img src=''>", "img@src", ""),
        (
            "<img srcset='/a 1x,/b 2x'>",
            "img@srcset",
            "https://shop.test/a 1x, https://shop.test/b 2x",
        ),
        ("<meta property=og:image content=a.png>", "meta@content", "https://shop.test/list/a.png"),
        ("<meta name=author content=Ann>", "meta@content", "Ann"),
        (
            script({"@type": "A", "image": ["a.png"]}),
            "jsonld:A.image",
            "https://shop.test/list/a.png",
        ),
        (script({"@type": "A", "sku": "a.1"}), "jsonld:A.sku", "a.1"),
    ],
)
def test_absolute_resolves_addresses_and_nothing_else(html, selector, expected):
    assert value(html, selector, absolute=True) == expected


def test_an_absolute_query_is_in_the_pages_encoding():
    address = value("<a href='/é?é#é'>", "a@href", absolute=True, charset="latin-1")
    assert address == "https://shop.test/%C3%A9?%E9#%C3%A9"


PRODUCT = {"@type": "Product", "offers": {"@type": "Offer", "price": "9.50"}}
OTHER = {"@type": "Product", "offers": {"price": "1"}}


class TestJsonLd:
    @pytest.mark.parametrize(
        "blocks",
        [
            [PRODUCT],
            [[{"@type": "WebSite"}, PRODUCT]],
            [{"@graph": [{"@type": "WebSite"}, PRODUCT]}],
            [{"@graph": PRODUCT}],
            [{"@type": "ItemPage", "mainEntity": PRODUCT}],
            [PRODUCT | {"@type": ["Book", "https://schema.org/Product"]}],
            [{"@type": "schema:Product", "schema:offers": {"schema:price": {"@value": "9.50"}}}],
            [PRODUCT | {"offers": [{"url": "a"}, {"price": "9.50"}, {"price": "1"}]}],
            [{"@type": "Product", "offers": {"@id": "#o"}}, {"@id": "#o", "price": "9.50"}],
            [{"@type": "Product", "name": "From a plugin"}, PRODUCT],
            [{"@type": "ItemList", "itemListElement": [{"item": OTHER}]}, PRODUCT],
            ["{not json", PRODUCT],
            [f"//<![CDATA[\n{json.dumps(PRODUCT)};\n//]]>"],
            [json.dumps(PRODUCT | {"text": "a b"}).replace("a b", "a\nb")],
        ],
    )
    def test_each_way_to_write_it_gives_the_value(self, blocks):
        assert value(script(*blocks), "jsonld:Product.offers.price") == "9.50"

    def test_a_related_product_does_not_fill_a_gap(self):
        html = script({"@type": "Product", "isRelatedTo": OTHER})
        assert value(html, "jsonld:Product.offers.price") is None

    def test_arrays_and_kinds_of_value(self):
        offers = [{"price": 0}, {"price": 2.5}, {"price": None}]
        html = script({"@type": "A", "offers": offers, "new": False, "brand": "B &amp; C&copy=1"})
        assert value(html, "jsonld:a.offers.price", "v[]") == [0, 2.5]
        assert value(html, "jsonld:A.offers[1].price") == value(html, "jsonld:A.offers.1.price")
        assert value(html, "jsonld:A.offers.1") == {"price": 2.5}
        assert value(html, "jsonld:A.new") is False
        assert value(html, "jsonld:A.brand.name") == "B & C&copy=1"

    def test_each_match_has_only_its_own(self):
        html = f"<div>{script(PRODUCT)}</div><div></div><div>{script(OTHER)}</div>"
        found = records(html, {"p": "jsonld:Product.offers.price"}, "div")
        assert [each["p"] for each in found] == ["9.50", None, "1"]

    @pytest.mark.parametrize(
        "block", ["[" * 100_000, '{"a":' * 100_000, '{"a":' + "9" * 9000 + "}"]
    )
    def test_a_hostile_block_is_passed_over(self, block):
        assert value(script(block, PRODUCT), "jsonld:Offer.price") == "9.50"

    @pytest.mark.parametrize("path", ["", "Product..name", "Product.a b", "Product.a[]"])
    def test_a_bad_path_is_refused(self, path):
        with pytest.raises(InputError, match="a type and a path"):
            Extractor({"v": f"jsonld:{path}"})

    @given(
        st.recursive(
            st.none() | st.booleans() | st.floats() | st.sampled_from(["A", "#a", "\ud83d"]),
            lambda inner: (
                st.lists(inner, max_size=3)
                | st.dictionaries(
                    st.sampled_from(["@type", "@id", "@graph", "@list", "@value", "a"]), inner
                )
            ),
            max_leaves=12,
        )
    )
    def test_any_json_gives_values_that_can_be_written(self, anything):
        html = script({"@type": "A", "@id": "#a", "a": anything}, [anything])
        found = value(html, "jsonld:A.a", "v[]") + value(html, "jsonld:A.a.a", "v[]")
        assert json.dumps(found, ensure_ascii=False, allow_nan=False).encode()


def test_in_python_a_dot_after_a_field_that_is_no_link_is_part_of_the_name():
    fields = {"img": "img@src", "img.alt": "img@alt", "og.title": "h1"}
    assert records("<h1>T</h1><img src=a alt=b>", fields) == [
        {"img": "a", "img.alt": "b", "og.title": "T"}
    ]


@pytest.mark.parametrize(
    ("fields", "each", "note"),
    [
        (
            {"v": ".prise"},
            ".card",
            "“v” (.prise) matched nothing on 1 page. The nearest class names are .price.",
        ),
        ({"v[]": ".card .tag"}, None, "are .card__tag."),
        ({"v": "price"}, None, "are .price."),
        ({"v": "//*[@class='prices']"}, None, "are .price."),
        ({"v": "time"}, ".card", "The commonest class names are .card, .price, .card__tag."),
        ({"v": "h1"}, ".card", "only outside .card"),
        ({"v": "img@src"}, ".card", "no such attribute, but @data-src."),
        (
            {"v": "h1"},
            ".cards",
            "--each .cards matched nothing on 1 page. The nearest class names are .card",
        ),
        (
            {"v": "jsonld:Book.name"},
            None,
            "The types there are Product, Offer. 1 script is not valid JSON.",
        ),
        ({"v": "jsonld:Product.offers.prize"}, None, "Product.offers has price."),
    ],
)
def test_what_matched_nothing_gets_one_note(caplog, fields, each, note):
    card = "<div class=card><b class=price>1</b><i class=card__tag></i><img data-src=a></div>"
    Path("a.html").write_text(f"<h1>T</h1>{card}{script(PRODUCT, '{')}")
    with sitewalk.open_pages("a.html") as site:
        list(site.extract({"fine": ".price", **fields}, each=each))
    (message,) = caplog.messages
    assert note in message
