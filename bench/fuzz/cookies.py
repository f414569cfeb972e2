"""Cookies, from a site's answer or a user's file to the header of a request."""

import logging
from contextlib import closing

import pycurl

from bench.fuzz import spelt
from bench.fuzz.user_files import saved
from sitewalk import InputError
from sitewalk.files.lists import read_cookies
from sitewalk.schedule.cookies import CookieJar, Cookies
from sitewalk.web.cookies import new_cookies

logging.getLogger("sitewalk").setLevel(logging.ERROR)

_URL = "https://www.a.test/app/x"


def accepted_by_libcurl(fields):
    """It makes no request, so it takes any domain that a field names."""
    with closing(pycurl.Curl()) as curl:
        for field in fields:
            curl.setopt(pycurl.COOKIELIST, f"Set-Cookie: {field}".encode())
        return [line.decode(errors="replace") for line in curl.getinfo_raw(pycurl.INFO_COOKIELIST)]


def set_cookies(data):
    words = ["a=1", "; Path=/", "app", "; Max-Age=", "; Secure", "; HttpOnly", "\t", "é", "\n"]
    words += ["; Expires=Thu, 01 Jan 1970 00:00:01 GMT", "__Secure-", "x" * 2047, "9" * 20]
    lines = spelt(data, words).replace("\0", "").split("\n")
    fields = [f"{line}; Domain=a.test" for line in lines]
    jar = CookieJar(["b.test\tTRUE\t/\tFALSE\t0\ta\tother"])
    new = new_cookies(_URL, fields, accepted_by_libcurl(fields))
    jar.update(_URL, new)
    assert not jar.update(_URL, new) or len(new.accepted) > len({each.key for each in new.accepted})
    assert [each.value for each in jar.for_url("https://b.test/", now=1)] == ["other"]
    assert not any(each.is_secure for each in jar.for_url("http://a.test/app/x", now=1))
    for cookie in jar.for_url(_URL, now=1):  # what is sent back is what was set
        assert any(cookie.name in field and cookie.value in field for field in fields)
        assert not {*"\r\n;"} & {*cookie.name, *cookie.value}


def cookie_files(data):
    words = ["\n.a.test\tTRUE\t/\tFALSE\t", "\n#HttpOnly_", "a.test", "\tFALSE", "\t/", "\tn\tv"]
    text = spelt(data, [*words, "\t", "-1", "2000000000", "é", "\n# Netscape HTTP Cookie File"])

    def header(text, encoding):
        name = saved(text, encoding)
        try:
            return Cookies(read_cookies(name), ()).add_to((), _URL, 1e9, is_trusted=True)
        except InputError as error:
            assert str(error).startswith(f"{name}, line ")
            return (str(error),)

    text = text.replace("\r", "")
    plain = header(text, "utf-8")
    assert plain == header(text.replace("\n", "\r\n"), "utf-16")
    assert not {*"\0\r\n"} & {*"".join(plain)}


TARGETS = (set_cookies, cookie_files)
