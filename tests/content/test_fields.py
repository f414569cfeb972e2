"""The values that selectors compute."""

import pytest

from sitewalk.content.fields.extractor import Extractor
from sitewalk.parse.document import parse_html


@pytest.mark.parametrize(
    ("selector", "values"),
    [("number(//p)", []), ("count(//p) div 0", []), ("count(//b)", [0]), ("number(//i)", [1.5])],
)
def test_what_xpath_cannot_compute_is_no_value(selector, values):
    extractor = Extractor({"one": selector, "all[]": selector})
    records = extractor.read(parse_html(b"<p>sold out<p><i>1.5</i>"), "http://a.test/").records
    assert records == [{"one": values[0] if values else None, "all": values}]
