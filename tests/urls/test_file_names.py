"""File names made from URLs."""

import pytest

from sitewalk.export.short_names import short_name
from sitewalk.urls.file_names import safe_name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("con.html", "con_.html"),
        ("CONIN$", "CONIN$_"),
        ("conout$.png", "conout$_.png"),
        ("nul%20.png", "nul _.png"),
        ("console.png", "console.png"),
    ],
)
def test_none_is_a_device_of_windows(text, name):
    assert safe_name(text) == short_name(text) == name


def test_nor_is_one_that_was_cut():
    assert short_name("console", room=4) == "con_"
