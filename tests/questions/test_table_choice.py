"""Picking a table by its words."""

import pytest

from sitewalk import InputError
from tests.support.tables import markup, rows_of

PAGE = (
    "<h2>Population</h2>"
    + markup("n; all")
    + markup("n; regions", "Population by région, 2020")
    + "<h2>Area <a href=#area>¶</a></h2><p>Words between.<div>"
    + markup("n; land", "Land")
    + markup("n; water", "Water (km²)")
    + "</div><h2>人口の推移</h2>"
    + markup("n; japanese")
)


@pytest.mark.parametrize(
    ("which", "cell"),
    [
        ("population", "all"),
        ("REGION population", "regions"),
        ("pop reg", "regions"),
        ("2020", "regions"),
        ("area land", "land"),
        ("Water (km²)", "water"),
        ("推移", "japanese"),
        ("2", "land"),
        ("div > table:last-child", "water"),
    ],
)
def test_words_of_a_caption_or_a_heading(which, cell):
    assert rows_of(PAGE, which)[1] == [cell]


def test_words_that_fit_several_tables_or_none_list_them():
    with pytest.raises(InputError, match=r"(?s)Several.*2 of .*: Land.*3 of .*: Water"):
        rows_of(PAGE, "area")
    with pytest.raises(InputError, match=r"(?s)“rainfall” in its caption.*Population by"):
        rows_of(PAGE, "rainfall")


def test_a_plural_finds_its_singular():
    assert rows_of("<h1>Failed Bank List</h1><table><td>x</table>", "failed banks")[1] == ["x"]
