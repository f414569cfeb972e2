"""`extract`, as it is typed."""

from pathlib import Path

import pytest

from tests.support.running import run
from tests.support.server import Reply


class TestExtract:
    CARDS = """<title>Shop</title><meta property="og:type" content="shop"><script type=a>{"a": 1}</script>
        <div class=card id=one><h2>Tea <b>pot</b><script>x</script></h2><a href="/t@1">.</a></div>
        <div class=card id=two><h2>Cup</h2></div>"""

    def test_a_record_for_each_match(self, serve):
        server = serve({"/?a=1": Reply(self.CARDS)})
        fields = ("name=h2", "link=a[href*='@']@href", "id=@id", "same=.//h2/text()")
        rows = run(
            "extract", f"{server.url}?a=1", *fields, "--each", ".card", "--format", "json"
        ).json
        assert [list(row.values())[1:] for row in rows] == [
            ["Tea pot", "/t@1", "one", "Tea"],
            ["Cup", None, "two", "Cup"],
        ]

    def test_a_record_for_each_page(self):
        Path("a.html").write_text(self.CARDS)
        fields = (
            "t=title",
            "type=meta[property='og:type']@content",
            "n=count(//h2)",
            "id=//div[2]/@id",
            "data=script",
        )
        (row,) = run("extract", "a.html", *fields, "--format", "json").json
        assert list(row.values())[1:] == ["Shop", "shop", 2, "two", '{"a": 1}']

    @pytest.mark.parametrize("field", ["a=div[", "a=//div[", "a=", "a=h1::text", "url=h1"])
    def test_a_bad_selector_is_named_before_any_request(self, serve, field):
        server = serve({})
        assert run("extract", server.url, field).refused(
            field.removeprefix("a=").removesuffix("=h1")
        )
        assert server.log == []

    def test_a_detail_needs_a_field_that_links(self, serve):
        server = serve({})
        assert run("extract", server.url, "item=h2", "item.price=.p").refused("item=a@href")
        assert server.log == []

    def test_lists_and_objects_become_cells_and_a_limit_keeps_the_notes(self):
        data = '<script type=application/ld+json>{"@type": "Thing", "a": {"b": "é"}}</script>'
        Path("v1.0=a.html").write_text(f"{data}<p class=tag>x y<p class=tag>=z", "utf-8-sig")
        fields = ("tags[]=.tag", "a=jsonld:Thing.a", "b=.tags")
        result = run("extract", "v1.0=a.html", *fields, "--limit", "1")
        assert [list(row.values())[1:] for row in result.rows] == [["x y; =z", '{"b": "é"}', ""]]
        assert "“b” (.tags) matched nothing" in result.err
