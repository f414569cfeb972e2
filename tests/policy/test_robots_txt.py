"""The robots.txt parser. Tests are named for the section of RFC 9309."""

import base64
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from protego import Protego

from sitewalk import Decision, InputError, Robots
from sitewalk.urls.globs import QuestionWildcard, Wildcard


def allows(rules, path, **options):
    return Robots.parse(rules, **options).allows(f"https://a.test{path}")


def test_2_2_1_groups_for_our_token_are_merged_and_hide_the_star():
    rules = "User-agent: *\nDisallow: /\nUser-agent: SiteWalk/2\nDisallow: /a\nuser-agent: sitewalk\nDisallow: /b"
    assert [allows(rules, path) for path in ("/a", "/b", "/c")] == [False, False, True]


def test_2_2_1_a_prefix_of_our_token_is_another_robot():
    assert not allows("User-agent: site\nAllow: /\n\nUser-agent: *\nDisallow: /", "/x")


def test_2_2_2_the_longest_rule_decides_and_allow_wins_a_tie():
    robots = Robots.parse(b"User-agent: *\nDisallow: /a\nAllow: /a/b\nDisallow: /a/b # tie\n")
    assert robots.decide("/a/b/c") == Decision(True, "Allow: /a/b", 3)
    assert robots.decide("/a/x") == Decision(False, "Disallow: /a", 2)
    assert robots.decide("/z") == Decision(True, None, None)


@pytest.mark.parametrize(
    ("rule", "path"),
    [
        ("/ツ", "/%e3%83%84"),
        ("/%62az", "/baz"),
        ("/~a", "/%7Ea"),
        ("/a b", "/a%20b"),
        ("/%2A", "/*"),
        ("/?q='", "/?q='"),
    ],
)
def test_2_2_2_spellings_of_one_path_match(rule, path):
    assert not allows(f"User-agent: *\nDisallow: {rule}", path)


def test_2_2_2_an_escaped_slash_is_no_slash():
    assert allows("User-agent: *\nDisallow: /a/b", "/a%2Fb")


def test_2_2_3_wildcards():
    rules = "User-agent: *\nDisallow: /*?\nDisallow: /*.pdf$"
    assert [allows(rules, p) for p in ("/a/b", "/a?x=1", "/a.pdf", "/a.pdfs")] == [
        True,
        False,
        False,
        True,
    ]


def test_2_2_4_other_records_do_not_end_a_group():
    rules = "User-agent: sitewalk\nSitemap: https://a.test/s.xml\nUser-agent: other\nDisallow: /"
    assert not allows(rules, "/x")
    assert Robots.parse(rules).sitemaps == ("https://a.test/s.xml",)


def test_2_5_only_whole_lines_of_the_first_500_kib_count():
    head = b"User-agent: *\nDisallow: /\n"
    body = head + b"#" * (500 * 1024 - len(head) - 10) + b"\nAllow: /abcdef\nAllow: /z"
    assert not allows(body, "/abcdef")
    assert not allows(body, "/ax")


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_and_any_line_ending(end, encoding):
    body = f"\ufeffUser-agent: *{end}Disallow: /é{end}".encode(encoding)
    assert not allows(body, "/é") and allows(body, "/x")


@pytest.mark.parametrize(
    ("rules", "seconds"),
    [
        ("User-agent: *\nCrawl-delay: 2.5", 2.5),
        ("User-agent: *\nCrawl-delay: soon", None),
        ("User-agent: *\nCrawl-delay: 9\nUser-agent: sitewalk\nCrawl-delay: 2", 2),
        ("User-agent: bing\nCrawl-delay: 60\n\nUser-agent: *\nDisallow: /a", None),
        ("User-agent: sitewalk\nUser-agent: bing\nCrawl-delay: 1\nCrawl-delay: 4", 4),
    ],
)
def test_crawl_delay(rules, seconds):
    assert Robots.parse(rules).crawl_delay == seconds


def test_the_dialects_differ_as_documented():
    rules = "User-agent: other\nDisallow: /o\nUser-agent: *\nDisallow: /a\nAllow: /a/b\nDisallow: /x?z\nUser-agent: sitewalk\nDisallow: /s$"
    paths = ("/o", "/a/b", "/xyz", "/s")

    def refused(dialect):
        return [path for path in paths if not allows(rules, path, dialect=dialect)]

    assert refused("standard") == ["/s"]
    assert refused("first-match") == ["/a/b", "/xyz"]
    assert refused("every-disallow") == ["/o", "/a/b"]
    with pytest.raises(InputError, match="first-match"):
        Robots.parse(rules, dialect="loose")


def test_a_rule_made_to_backtrack_is_answered():
    assert allows("User-agent: *\nDisallow: /" + "*a" * 2000 + "b", "/" + "a" * 4000)


@given(st.text("ab*?", max_size=7), st.text("ab?", max_size=9), st.booleans())
def test_wildcards_agree_with_regular_expressions(pattern, text, whole):
    for kind, question_mark in ((Wildcard, r"\?"), (QuestionWildcard, ".")):
        expression = pattern.replace("?", question_mark).replace("*", ".*") + "$" * whole
        assert kind(pattern, whole=whole).matches(text) == bool(re.match(expression, text))


WORDS = [
    b"User-agent:",
    b"*",
    b"Disallow:",
    b"Allow:",
    b"Crawl-delay:",
    b"/",
    b"$",
    b"%",
    b"\n",
    b"1",
]


@given(st.lists(st.sampled_from(WORDS) | st.binary(max_size=3)).map(b"".join))
def test_any_bytes_give_a_decision_that_names_a_real_line(body):
    for dialect in ("standard", "first-match", "every-disallow"):
        decision = Robots.parse(body, dialect=dialect).decide("/1")
        assert decision.allowed or b"disallow" in body.splitlines()[decision.line - 1].lower()


# The suite follows Google's parser. In these cases RFC 9309 section 2.2.2 says otherwise.
RFC_DECIDES = {
    *("stress/327748/0/5", "stress/369883/0/5", "stress/369883/0/9", "stress/860237/0/9"),
    *(f"correctness/non-ascii-paths/{case}" for case in ("1/1", "2/1", "3/0")),
}


def test_googles_suite(data):
    cases = map(json.loads, (data / "robots-spec/cases.jsonl").read_text().splitlines())
    standard = [case for case in cases if case["kind"] == "STANDARD"]
    differing = {
        case["id"]
        for case in standard
        if Robots.parse(base64.b64decode(case["robots_b64"]), case["agent"]).allows(case["url"])
        != case["allowed"]
    }
    assert len(standard) == 378
    assert differing == RFC_DECIDES


def test_real_files_beside_protego(data):
    differing, delays = set(), set()
    for file in (data / "robots-real/files").iterdir():
        body = file.read_bytes()
        text = body.decode("utf-8-sig", "replace")
        ours, theirs = Robots.parse(body), Protego.parse(text)
        rules = re.findall(r"(?i)allow:[ \t]*(/[^\s#]*)", text)
        for rule in rules[:: len(rules) // 30 + 1]:
            for url in (
                f"https://a.test{rule.replace('*', 'x').rstrip('$')}{end}" for end in ("", "z")
            ):
                if ours.allows(url) != theirs.can_fetch(url, "sitewalk"):
                    differing.add(file.name)
        if ours.crawl_delay != theirs.crawl_delay("sitewalk"):
            delays.add(file.name)
    assert differing == {"docs.oracle.com.txt"}  # protego reads on past 500 KiB
    # These have a Crawl-delay above any User-agent line. We take it as meant for all.
    assert delays == {"www.eliteprospects.com.txt", "www.x-plane.org.txt"}
