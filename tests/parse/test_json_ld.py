"""The texts of structured data."""

import pytest

from sitewalk.parse.document import parse_html
from sitewalk.parse.json_ld import JsonPath, StructuredData


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"\ud83d\ude00 \ud83d", "\U0001f600 \ufffd"),
        (r"\\ud83d", r"\ud83d"),
        (r"\\ud83d\ude00", "\\ud83d\ufffd"),
    ],
)
def test_only_a_real_half_of_a_surrogate_pair_is_replaced(written, meant):
    html = f'<script type=application/ld+json>{{"@type": "A", "b": "{written}"}}</script>'
    assert list(JsonPath("A.b").values(StructuredData(parse_html(html.encode())))) == [meant]
