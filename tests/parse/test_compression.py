"""Content codings, as servers really send them."""

import zlib

import pytest

from sitewalk.parse.compression import decompress


@pytest.mark.parametrize("window_bits", [15, 9, -15])
def test_deflate_is_read_with_or_without_its_header_whatever_it_begins_with(window_bits):
    for length in range(400):
        page = "".join(f"<p>{number * length}" for number in range(length % 40)).encode()
        for body in (page, bytes([length % 256, 50])):
            assert decompress(zlib.compress(body, wbits=window_bits), "deflate", 10_000) == body
