"""The rules of a `_redirects` file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitewalk.parse.redirect_rules import RedirectRules


def target(text, request, root="https://a.test/"):
    rules = RedirectRules(text, root)
    assert not rules.complaints
    path, _, query = request.partition("?")
    match = rules.match(path, query)
    return match and match.target


@pytest.mark.parametrize(
    ("text", "request_", "expected"),
    [
        ("/a/ /b", "/a", "/b"),
        ("/a /b", "/A", None),
        ("/ /en/", "/", "/en/"),
        ("/a /a/", "/a/", None),
        ("/a /a", "/a", "/a"),
        ("/café /b", "/caf%C3%A9", "/b"),
        ("/a/* /b/:splat", "/a", "/b/"),
        ("/a/* /b/:splat", "/a/x/y/", "/b/x/y/"),
        ("/a/* /b/:splat", "/ab", None),
        ("/café/* /b/:splat", "/caf%C3%A9/%20", "/b/%20"),
        ("/v* /version/:splat", "/v2/a", "/version/2/a"),
        ("/*.php /:splat.html", "/a/b.php", "/a/b.html"),
        ("/:year/:y /:y-:year", "/2020/a/", "/a-2020"),
        ("/:year/:y /b", "/2020", None),
        ("/:lang /b", "/", None),
        ("/wiki/Special:Search /b", "/wiki/Special:Random", None),
        ("/* /first\n/a /second", "/a", "/first"),
        ("/a /first\n/* /second", "/a", "/first"),
        ("/a /b#top", "/a?x=1", "/b?x=1#top"),
        ("/a /b?y=2", "/a?x=1", "/b?y=2"),
        ("/a id=:id /b/:id\n/a /c", "/a?id=7", "/b/7"),
        ("/a id=:id /b/:id\n/a /c", "/a", "/c"),
        ("/a /b 302 Country=de,at\n/a 200! Role=admin", "/a", None),
        ("https://a.test/a /b 301!", "/a", "/b"),
        ("http://a.test/* https://a.test/:splat 301!\nhttps://b.test/* /b", "/a", None),
    ],
)
def test_matching(text, request_, expected):
    assert target(text, request_) == expected


@pytest.mark.parametrize("text", ["/a /b", "/docs/a /docs/b", "/a /docs/b"])
def test_a_rule_may_name_the_published_folder_or_not(text):
    assert target(text, "/docs/a", "https://a.test/docs/") == "/docs/b"


@pytest.mark.parametrize(
    "line", ["/a", "a /b", "/a b", "/a /b 30", "/a /b /c", "/*/* /b", "/a https://", "/a 301"]
)
def test_a_bad_line_is_named_and_the_others_hold(line):
    rules = RedirectRules(f"# one\n\n{line}\n/x /y", "https://a.test/")
    assert [each.partition(":")[0] for each in rules.complaints] == ["line 3"]
    assert rules.match("/x", "").target == "/y"


SEGMENTS = st.lists(st.sampled_from("ab"), max_size=3)
SOURCES = st.tuples(st.lists(st.sampled_from(["a", "b", ":p"]), max_size=3), st.booleans())


@given(st.lists(SOURCES, max_size=8), SEGMENTS)
def test_the_index_finds_what_trying_each_rule_in_turn_finds(sources, path):
    def fits(parts, has_splat):
        is_long_enough = len(path) >= len(parts) if has_splat else len(path) == len(parts)
        return is_long_enough and all(a in (b, ":p") for a, b in zip(parts, path, strict=False))

    lines = [
        f"/{'/'.join(parts + ['*'] * splat)} /to{n}" for n, (parts, splat) in enumerate(sources)
    ]
    first = next((f"/to{n}" for n, source in enumerate(sources) if fits(*source)), None)
    assert target("\n".join(lines), "/" + "/".join(path)) == first


@given(st.lists(st.sampled_from([*"/*:#=!? \n%\0é[", "http://", "a", "200", "301"])).map("".join))
def test_any_text_can_be_read(text):
    match = RedirectRules(text, "https://a.test/docs/").match("/docs/a", "a=1")
    assert match is None or 200 <= match.status < 600


@pytest.mark.parametrize("source", ["/café*", "/*é", "/caf%C3%A9*", "/café q=é"])
def test_a_letter_fits_its_escape_in_every_part_of_a_rule(source):
    match = RedirectRules(f"{source} /new", "https://a.test/").match("/caf%C3%A9", "q=%C3%A9")
    assert match.target.startswith("/new")
