"""Lists of URLs, as spreadsheets save them."""

from pathlib import Path

import pytest

from sitewalk import InputError
from sitewalk.files.lists import read_url_list


def read(text):
    Path("urls.csv").write_bytes(text.encode("utf-16"))
    return read_url_list("urls.csv")


@pytest.mark.parametrize(
    "text",
    [
        'URL,Note\na.test,"ends in a line break\n"\nb.test,"so does this\n"\n',
        'Note,URL\n"one\n# two",a.test\n"\n",b.test\n',
        'URL\tTitle\na.test\t5" disks\nb.test\t8" disks\n',
        'Title\tURL\n"Tea" for two\ta.test\nCake\tb.test\n',
        'URL,Title\na.test,"Tea\nb.test,Cake\n',
        "#;URL\r\n1;a.test\r\n2;b.test\r\n",
        "sep=;\r\nPage title;Address\r\nTea;a.test\r\n;\r\nCake;b.test\r\n",
        "\r\nUrl   \r\n---   \r\na.test\r\nb.test\r\n\r\n",
    ],
)
def test_other_cells_cost_no_url(text):
    assert read(text) == ["a.test", "b.test"]


def test_a_row_that_passes_for_a_comment_is_named(caplog):
    assert read("Title,URL\n# a note\n#1 in tea,a.test\nCake,b.test\n") == ["b.test"]
    assert caplog.messages == ["urls.csv, line 3 begins with #, so it is taken for a comment."]


@pytest.mark.parametrize(
    ("row", "cause"),
    [("Total,", "nothing in the column"), ('Both,"b.test/\nc.test/"', "several lines")],
)
def test_a_row_without_one_url_is_named(row, cause):
    with pytest.raises(InputError, match=f"line 4: .*{cause}"):
        read(f'Title,URL\n"Tea\nfor two",a.test\n{row}\n')
