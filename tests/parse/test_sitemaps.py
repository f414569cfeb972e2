"""Sitemaps as editors and shells save them."""

import pytest

from sitewalk.parse.sitemaps import read_sitemap

PAGES = ["http://a.test/caf%C3%A9", "http://a.test/?a=1&b=2"]
LIST = "http://a.test/café\r\nhttp://a.test/?a=1&b=2\r\n"
XML = "<urlset><url><loc>/café</loc></url>\r\n<url><loc>/?a=1&b=2</loc></url></urlset>"


def declaring(encoding):
    return f'\r\n<?xml version="1.0" encoding="{encoding}"?>\r\n{XML}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", [LIST, XML, declaring("UTF-8"), declaring("utf-16")], ids=["list", "xml", "8", "16"]
)
def test_a_file_that_was_saved_in_another_unicode_encoding_lists_the_same_pages(text, encoding):
    assert read_sitemap("http://a.test/", text.encode(encoding)).pages == PAGES


def test_a_declared_legacy_encoding_counts():
    assert read_sitemap("http://a.test/", declaring("ISO-8859-1").encode("latin-1")).pages == PAGES


@pytest.mark.parametrize("text", [XML.upper(), XML.replace("loc>", "Loc>")])
def test_tags_with_capitals_are_named_as_the_reason_for_an_empty_list(text):
    assert "lower case" in read_sitemap("http://a.test/", text.encode()).warning
    assert read_sitemap("http://a.test/", b"<urlset><url></url></urlset>").warning is None
