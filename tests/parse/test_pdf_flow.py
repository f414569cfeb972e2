"""Printed lines become running text, in which a phrase is found wherever the lines end."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitewalk.parse.pdf.finder import PdfFinder
from sitewalk.parse.pdf.flow import PAGE, Line, flow_of, plain_text, without_dividing_hyphens


def flow(*texts):
    lines = [Line(text, 0, 400, 700 - 14 * number, 12) for number, text in enumerate(texts)]
    return without_dividing_hyphens(flow_of(lines))


def hits(text, flow, regex=False):
    return list(PdfFinder(text, regex=regex, ignore_case=False)(flow))


@pytest.mark.parametrize(
    ("lines", "read"),
    [
        (["a hyph\ufffe", "enated word"], "a hyphenated word"),
        (["a hyph\xad", "enated wo\xadrd"], "a hyphenated word"),
        (["well-known and well\ufffe", "known"], "well-known and well-known"),
        (["state-of-the\ufffe", "art"], "state-of-the-art"),
        (["non\ufffe", "English UTF-", "8"], "non-English UTF-8"),
        (["a dash -", "apart"], "a dash - apart"),
        (["oﬃce \x1cle", "M¨uller don´t e\u0301"], "office file Müller don´t é"),
        (["⽇本語の", "文章"], "日本語の文章"),
        (["a\x00b\x07\u202ec\ud800\x0cd"], "abc d"),
    ],
)
def test_it_reads_as_a_person_does(lines, read):
    assert plain_text(flow(*lines)) == read


def test_pieces_of_one_line_are_put_together():
    pieces = [Line("o", 0, 6, 700, 12), Line("ffice", 6, 30, 700, 12), Line("a", 33, 39, 700, 12)]
    assert flow_of(pieces) == "office a"


def test_gaps_and_sizes_end_paragraphs():
    lines = [
        ("Title", 700, 20),
        ("One.", 680, 12),
        ("Two.", 666, 12),
        ("Three.", 652, 12),
        ("Four.", 624, 12),
    ]
    made = flow_of([Line(text, 0, 400, baseline, height) for text, baseline, height in lines])
    assert plain_text(made) == "Title\nOne. Two. Three.\nFour."


@pytest.mark.parametrize(
    "phrase", ["well-known", "wellknown", "known pre- and post", "it's", "a.example/path", "ﬁne"]
)
def test_a_wrong_guess_hides_no_phrase(phrase):
    made = flow("well\ufffe", "known pre\ufffe", "and post it’s a.example/", "path fine")
    assert len(hits(phrase, made)) == 1


def test_korean_may_wrap_inside_a_word():
    assert len(hits("사용합니다 그리고", flow("사용합니", "다 그리고"))) == 1


def test_a_line_end_is_not_passed_over_inside_a_word():
    assert hits("therapist", flow("the", "rapist")) == []


@given(
    st.lists(st.text("abcé", min_size=2, max_size=6), min_size=1, max_size=12),
    st.randoms(use_true_random=False),
)
def test_a_phrase_is_found_at_its_page_and_line_however_it_is_set(words, random):
    lines = ["top", "Start"]
    for word in words:
        cut = random.randrange(-2, len(word))
        if cut > 0:
            lines[-1:] = [f"{lines[-1]} {word[:cut]}\ufffe", word[cut:]]
        elif cut == 0:
            lines.append(word)
        else:
            lines[-1] += f" {word}"
    made, phrase = (
        PAGE.join([flow("di\ufffe", "vided"), "", flow(*lines)]),
        " ".join(["Start", *words]),
    )
    (literal,) = hits(phrase, made)
    assert literal[:2] == (3, 2) and phrase in literal.text
    assert hits(re.escape(phrase), made, regex=True) == [literal]


@given(st.lists(st.text("aA1 -\t\n\f\0\x1c\x85\xad\ufffe\u2028¨語"), max_size=6))
def test_no_text_can_forge_a_page_or_keep_a_control_character(texts):
    made = flow(*texts)
    assert PAGE not in made and not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", plain_text(made))
