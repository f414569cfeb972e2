"""Servers that browsers open, though the usual handshake gets nowhere with them."""

import ssl
from datetime import datetime
from pathlib import Path

import pytest
import trustme

from tests.support import http2
from tests.support.running import run
from tests.support.server import page, tls
from tests.support.systems import windows_lacks


@pytest.mark.parametrize(
    "refusal",
    [
        http2.reset_stream(http2.HTTP_1_1_REQUIRED),
        http2.go_away(http2.HTTP_1_1_REQUIRED),
        http2.reset_stream(http2.INTERNAL_ERROR),
        http2.go_away(http2.PROTOCOL_ERROR),
    ],
)
def test_an_origin_that_refuses_http_2_is_asked_over_http_1(serve, fates, authority, refusal):
    server = serve({"/": page("/a"), "/a": ""}, tls=tls(authority))
    refused = http2.refuse_http2(server, refusal)
    rows = fates(server, ca_cert="ca.pem", delay=0.1, retries=0)
    assert [row.status for row in rows.values()] == [200, 200]
    assert len(refused) == 1 and server.targets == ["/robots.txt", "/", "/a"]
    assert server.log[0].began - refused[0].ended >= 0.1


def showing(key, *certificates):
    Path("site.pem").write_bytes(b"".join(pem.bytes() for pem in (key, *certificates)))
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain("site.pem")
    return context


def test_only_a_missing_intermediate_is_a_warning(serve, authority):
    windows_lacks("way to report a missing intermediate, which it fetches by itself")

    def alone(name="127.0.0.2", *others, **dates):
        leaf = authority.create_child_ca().issue_cert(name, **dates)
        return showing(leaf.private_key_pem, leaf.cert_chain_pems[0], *others)

    stranger = trustme.CA()
    cases = [
        (alone(), "warning", "issuer's was not sent"),
        (alone("127.0.0.2", authority.create_child_ca().cert_pem), "warning", "was not sent"),
        (alone("other.test"), "error", "name"),
        (alone(not_after=datetime(2021, 1, 1)), "error", "expired"),
        (alone(not_before=datetime(2900, 1, 1)), "error", "not yet valid"),
        (tls(stranger.create_child_ca(), "127.0.0.2"), "error", "authority is unknown"),
        (showing(stranger.private_key_pem, stranger.cert_pem), "error", "self-signed"),
    ]
    others = [serve({"*": ""}, "127.0.0.2", tls=context) for context, _, _ in cases]
    site = serve({"/": page(*(other.url for other in others))})
    result = run("check", site.url, "--external", "--ca-cert", "ca.pem")
    rows = {row["url"]: row for row in result.rows}
    for other, (_, severity, cause) in zip(others, cases, strict=True):
        assert rows[other.url]["severity"] == severity and cause in rows[other.url]["detail"]
        assert other.log == []
