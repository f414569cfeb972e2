"""`check` names each broken asset where it stands."""

from tests.support.running import run
from tests.support.server import Reply

HOME = """<link rel=stylesheet href=a.css><link rel=canonical href=/gone><a href=/copy>go</a>
<link rel=alternate hreflang=de href=/gone><meta property=og:image content=social>
<img src=small srcset="./small 300w, ok 900w">
<img src=large srcset="ok 300w, large 900w">
<style>
  a { background: url(ok) }
  b { background: url(in-element) }
</style><video src=film></video>
<p style="background: url(in-attribute)">"""
SHEET = "a { color: red }\nb { background: url(in-sheet) }\ni { background: url(in-sheet) }"


def test_each_place_is_named_once_with_its_line(serve):
    server = serve(
        {
            "/": HOME,
            "/copy": "<link rel=stylesheet href=a.css>",
            "/a.css": Reply(SHEET, type="text/css"),
            "/ok": Reply("GIF89a", type="image/gif"),
        }
    )
    result = run("check", server.url, "--format", "csv")
    assert result.status == 1
    assert {row["problem"] for row in result.rows} == {"broken-asset"}
    found = [f"{row['url']} {row['page']}:{row['line']}" for row in result.rows]
    assert [each.replace(server.origin, "") for each in found] == [
        "/film /:8",
        "/in-attribute /:9",
        "/in-element /:7",
        "/in-sheet /a.css:2",
        "/large /:4",
        "/small /:3",
        "/social /:2",
    ]
