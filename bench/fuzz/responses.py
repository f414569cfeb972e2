"""What reads a response's headers, and its first bytes."""

import math
import re

from bench.fuzz import spelt
from sitewalk.web.content_type import read_content_type
from sitewalk.web.headers import XHTML, Headers
from sitewalk.web.referrers import after_redirect, policies_in, referer_header, referrer_of
from sitewalk.web.sniffing import HEAD_SIZE, type_of

_STATUS_LINE = "HTTP/1.1 200 OK"


def content_types(data):
    text = spelt(data, ["text/html", "*/*", "; charset=", "utf-8", ", ", '"', "é", "A/B"])
    media_type, charset = read_content_type(text)
    assert media_type is None or (media_type.count("/") == 1 and media_type in text.lower())
    assert charset is None or charset == charset.strip() != ""
    if '"' not in text:  # an open quote would take in what follows
        assert read_content_type(f"{text}, x/y; charset=z") == ("x/y", "z")


def header_fields(data):
    words = ["\r\nSet-Cookie: ", "\r\nContent-Length: ", "\r\nReferrer-Policy: ", "unsafe-url"]
    words += ["\r\nLocation: http://", "me:secret@", "\r\n", "\r\n ", "²", "origin"]
    # As the transport joins them: a line has no line feed in it, and is not empty.
    lines = filter(None, (line.rstrip("\r") for line in spelt(data, words).split("\n")))
    headers = Headers("\r\n".join([_STATUS_LINE, *lines, ""]))
    kept = headers.without_secrets()
    assert kept.get("set-cookie") is None and not re.search(r"://[^/?#\s]*@", kept)
    assert kept.content_length is None or 0 <= kept.content_length < 2**63
    assert kept.updated_by(kept).get_all("location") == kept.get_all("location")
    for policy in policies_in(headers):
        referrer = after_redirect(referrer_of("https://a.test/b", policy), "https://c.test/")
        assert referer_header(referrer, "https://a.test/") in (None, "https://a.test/")


def retry_after(data):
    words = [
        "Sun, ",
        "06 ",
        "Nov ",
        "1994 ",
        "9999 ",
        "08:49:37 ",
        "GMT",
        "-2359",
        "²",
        "06-Nov-94 ",
    ]
    value, _, date = spelt(data, [*words, "\n"]).partition("\n")
    seconds = Headers.of(_STATUS_LINE, [("Retry-After", value), ("Date", date)]).retry_after(1e9)
    assert seconds is None or 0 <= seconds < math.inf
    assert not re.fullmatch("[0-9]{1,9}", value) or "\n" in date or seconds == int(value)


def sniffed_types(data):
    words = ["<?xml ?>", "<html ", "<!--", "-->", "http://www.w3.org/1999/xhtml", "<p>", "%PDF-"]
    body = spelt(data, [*words, "\ufeff"]).encode()

    def type_with(*fields):
        return type_of(Headers.of(_STATUS_LINE, fields), body)

    assert (type_with() is None) == (not body)
    assert type_with() == type_of(Headers(), body[:HEAD_SIZE])
    assert type_with(("Content-Type", "text/plain")) == "text/plain"
    assert type_with(("X-Content-Type-Options", "nosniff")) not in ("text/html", XHTML)
    assert type_with(("Content-Type", "text/xml")) == "text/xml" or b"1999/xhtml" in body


TARGETS = (content_types, header_fields, retry_after, sniffed_types)
