"""Whom a connection trusts, and the certificate that it shows."""

import sys
from typing import NamedTuple

import pycurl

from sitewalk.plan import ClientCertificate
from sitewalk.settings import Settings


class Peer(NamedTuple):
    """libcurl has each of these options twice: for a site, and for a proxy."""

    verify_peer: int
    verify_host: int
    ssl_options: int
    authorities: int


SITE = Peer(pycurl.SSL_VERIFYPEER, pycurl.SSL_VERIFYHOST, pycurl.SSL_OPTIONS, pycurl.CAINFO_BLOB)
PROXY = Peer(
    pycurl.PROXY_SSL_VERIFYPEER,
    pycurl.PROXY_SSL_VERIFYHOST,
    pycurl.PROXY_SSL_OPTIONS,
    pycurl.PROXY_CAINFO_BLOB,
)


def set_trust(handle: pycurl.Curl, peer: Peer, settings: Settings, authorities: bytes) -> None:
    handle.setopt(peer.verify_peer, not settings.insecure)
    handle.setopt(peer.verify_host, 0 if settings.insecure else 2)
    # Only on Windows would libcurl fetch revocation lists, and it would refuse every
    # certificate that has none in reach, as a company's own often has not.
    options = pycurl.SSLOPT_NO_REVOKE
    if sys.platform == "darwin" and not settings.ca_cert:
        options |= pycurl.SSLOPT_NATIVE_CA  # the keychain
    handle.setopt(peer.ssl_options, options)
    if authorities:
        handle.setopt(peer.authorities, authorities)


def present(handle: pycurl.Curl, certificate: ClientCertificate) -> None:
    """The handle must serve nothing else afterwards."""
    handle.setopt(pycurl.SSLCERTTYPE, "P12")
    handle.setopt(pycurl.SSLCERT_BLOB, certificate.bundle)
    handle.setopt(pycurl.KEYPASSWD, certificate.password)
    if sys.platform == "win32":  # its TLS 1.3 cannot use a key that is only in memory
        handle.setopt(pycurl.SSLVERSION, pycurl.SSLVERSION_MAX_TLSv1_2)
