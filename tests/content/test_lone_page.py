import subprocess
import sys

import pytest

from sitewalk.content.lone import trim_to_article
from sitewalk.parse.document import parse_html

MENU = "<div class=menu><ul><li><a href=/>Home</a><li><a href=/shop>Our shop</a></ul></div>"
FOOT = "<div class=footer><a href=/legal>Imprint</a></div>"
OPENING = """
<p>The river rose through the night, and by morning the lower meadows lay under a foot of water.</p>
<p>Farmers had moved their cattle to the ridge two days before, on the advice of the water board.</p>
<p>Nobody in the village remembers a wetter spring, although the parish books tell of one in 1872.</p>"""
ENDING = """
<p>Engineers expect the level to fall by the weekend, provided that no more rain reaches the hills.</p>
<p>Until then the bridge stays closed, and the school bus takes the long way round by the quarry.</p>"""
LINKS = "".join(f"<li><a href=/{n}>Chapter {n} of the long handbook</a></li>" for n in range(60))


def page(body):
    return parse_html(f"<!doctype html><title>Flood</title><body>{body}".encode(), "utf-8")


def trimmed(body):
    document = page(body)
    assert trim_to_article(document)
    return document.select_one("body").inner_html


def story(middle=""):
    return f"{MENU}<div id=story><h1 id=top>Flood</h1>{OPENING}{middle}{ENDING}</div>{FOOT}"


def test_the_article_stays_in_its_wrappers_and_the_rest_goes():
    html = trimmed(f"<div id=page>{story()}</div>")
    assert (
        html
        == f'<div id="page"><div id="story"><h1 id="top">Flood</h1>{OPENING}{ENDING}</div></div>'
    )


def test_the_head_stays():
    document = page(story())
    assert trim_to_article(document)
    assert document.select_one("head > title").text == "Flood"


@pytest.mark.parametrize(
    "markup",
    [
        '<div class="highlight-python"><pre><span>if</span> x:\n    y()</pre></div>',
        "<table><tbody><tr><td></td><td>10<sup>3</sup></td></tr></tbody></table>",
        '<ul><li><a href="/a">Maps</a></li><li><a href="/b">Gauges</a></li></ul>',
        "<dl><dt>Weir</dt><dd>A low dam.</dd></dl>",
        '<section id="next"><h2><a href="#next">Next</a></h2><p>Wait.</p></section>',
        '<aside class="admonition"><p>Keep off the dyke.</p></aside>',
        '<button role="tab">Boats</button><div role="tabpanel" hidden="">Moor them.</div>',
        '<figure><img src="river.jpg" alt="The river"></figure>',
    ],
)
@pytest.mark.parametrize(
    "code", ["", "<pre>" + "gauge --read\n" * 9 + "</pre>"], ids=["news", "manual"]
)
def test_markup_amid_the_prose_is_untouched(markup, code):
    html = trimmed(story(code + markup))
    assert markup in html
    assert "Our shop" not in html


@pytest.mark.parametrize(
    "markup",
    [
        "<aside><h2>Unwanted</h2><p>Read about the drought.</p></aside>",
        "<form><p>Unwanted letters every week</p><input></form>",
        "<div class=share><a href=/share>Unwanted</a></div>",
        "<figure><img src=a.jpg><figcaption><p>Unwanted credit</p></figcaption></figure>",
    ],
)
def test_clutter_amid_the_prose_goes(markup):
    assert "Unwanted" not in trimmed(story(markup))


def test_a_form_round_the_whole_page_is_no_clutter():
    assert OPENING in trimmed(f"<form>{story()}</form>")


def test_a_main_mark_on_the_wrong_part_is_ignored():
    html = trimmed(f"<main><a href=/offer>Offer</a></main><article>{story()}</article>")
    assert OPENING in html
    assert "Offer" not in html


def test_a_manual_keeps_what_follows_its_last_paragraph():
    see_also = '<h2>See also</h2><ul><li><a href="/weir">Weirs</a></li></ul>'
    code = "<pre>" + "gauge --read\n" * 9 + "</pre>"
    assert see_also in trimmed(f"{MENU}<main>{OPENING}{code}{ENDING}{see_also}</main>{FOOT}")


def test_text_without_spaces_is_found_again():
    text = "".join(
        f"<p>第{n}日目、川の水位は夜の間に上がり、朝には低い牧草地が水に沈んでいた。</p>"
        for n in range(12)
    )
    assert trimmed(f"{MENU}<div>{text}</div>{FOOT}") == f"<div>{text}</div>"


@pytest.mark.parametrize(
    "body",
    [
        f"{MENU}<div><h1>Index</h1>{OPENING}<ul>{LINKS}</ul></div>{FOOT}",
        f"{MENU}<main><div>{OPENING}</div><div><ul>{LINKS}</ul></div></main>{FOOT}",
        f"{MENU}<ul>{LINKS}</ul><div>{OPENING}</div>",
        f"{MENU}<div>{OPENING}<table>{LINKS.replace('<li>', '<tr><td>9.50<td>')}</table></div>",
    ],
    ids=["with an introduction", "beside an introduction", "above small print", "prices"],
)
def test_a_list_that_is_most_of_the_page_stays(body):
    document = page(body)
    trim_to_article(document)
    assert len(document.select("a:not(.menu a, .footer a)")) == 60


@pytest.mark.parametrize(
    "body", ["", MENU, story("<i>x</i>" * 10_000)], ids=["empty", "no prose", "too large"]
)
def test_a_page_that_cannot_be_judged_is_unchanged(body):
    document = page(body)
    assert not trim_to_article(document)
    assert document.html == page(body).html


def test_a_failure_of_trafilatura_leaves_the_page_unchanged(monkeypatch):
    def fail(*args, **options):
        raise RecursionError

    monkeypatch.setattr("trafilatura.extract", fail)
    document = page(story())
    assert not trim_to_article(document)
    assert document.html == page(story()).html


def test_deep_nesting_loses_no_text():
    document = page("<div>" * 3000 + story())
    trim_to_article(document)
    assert "lower meadows" in document.text


def test_the_same_page_gives_the_same_content_every_time():
    assert len({trimmed(story()) for _ in range(5)}) == 1


def test_trafilatura_is_imported_late_and_says_nothing():
    script = """
import sys
from sitewalk.content.lone import trim_to_article
from sitewalk.parse.document import parse_html
assert "trafilatura" not in sys.modules
trim_to_article(parse_html(b""))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert run.stdout + run.stderr == b""
