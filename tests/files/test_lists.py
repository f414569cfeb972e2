"""Lists of URLs and of cookies, as spreadsheets and editors save them."""

from pathlib import Path

import pytest
import xlsxwriter

from sitewalk import InputError
from sitewalk.files.lists import read_cookies, read_url_list
from sitewalk.web.cookies import Cookie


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


def test_a_workbook_is_named_with_the_remedy():
    with xlsxwriter.Workbook("urls.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["URL", "a.test"])
    Path("urls.xls").write_bytes(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504))
    for name in ("urls.xlsx", "urls.xls"):
        with pytest.raises(InputError, match=f"{name} is a workbook.*CSV UTF-8"):
            read_url_list(name)


COOKIE = "a.test\tFALSE\t/\tTRUE\t0\tsid\tcafé\n"


def cookies_in(text, encoding="utf-8"):
    Path("jar.txt").write_bytes(text.encode(encoding))
    return [Cookie.from_line(line) for line in read_cookies("jar.txt")]


@pytest.mark.parametrize(
    "text",
    [
        f"# Netscape HTTP Cookie File\r\n\r\n{COOKIE}",
        COOKIE.replace("\n", "\t\t\r\r\n"),
        COOKIE.replace("\t", " \t "),
        f"\t{COOKIE}",
        *(COOKIE.replace("0", expiry) for expiry in ("", "-1", "-11644473600", "0.0")),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_cookie_is_the_same_however_it_was_saved(text, encoding):
    assert cookies_in(text, encoding) == [Cookie("a.test", False, "/", True, 0, "sid", "café")]


@pytest.mark.parametrize(
    "line",
    [
        "My cookies\t\t\t\t\t\t\n",
        "sid\tabc\ta.test\t/\t\t6\n",  # as a browser's developer tools list it
        COOKIE.replace("TRUE", "1"),
        COOKIE.replace("0", "-"),
        COOKIE.expandtabs(),
    ],
)
def test_a_line_that_is_no_cookie_is_named(line):
    with pytest.raises(InputError, match=r"line 2: not a cookie.*tabs.*TRUE or FALSE"):
        cookies_in(COOKIE + line)


def test_a_garbled_cookie_is_not_sent(caplog):
    cookies = cookies_in(COOKIE + COOKIE.replace("é", "e"), "cp1252")
    assert [cookie.value for cookie in cookies] == ["cafe"]
    assert caplog.messages == ["jar.txt, line 1 is not UTF-8 text, so its cookie is left out."]


def test_a_failed_export_is_named(caplog):
    assert cookies_in("# Netscape HTTP Cookie File\n") == []
    assert "jar.txt holds no cookie" in caplog.text
