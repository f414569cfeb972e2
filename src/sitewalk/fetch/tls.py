"""Whom a connection trusts, and the certificate that it shows."""

import sys

import pycurl

from sitewalk.plan import ClientCertificate
from sitewalk.settings import Settings


def check_site(handle: pycurl.Curl, settings: Settings, authorities: bytes) -> None:
    handle.setopt(pycurl.SSL_VERIFYPEER, not settings.insecure)
    handle.setopt(pycurl.SSL_VERIFYHOST, 0 if settings.insecure else 2)
    handle.setopt(pycurl.SSL_OPTIONS, _options(settings))
    if authorities:
        handle.setopt(pycurl.CAINFO_BLOB, authorities)


def check_proxy(handle: pycurl.Curl, settings: Settings, authorities: bytes) -> None:
    handle.setopt(pycurl.PROXY_SSL_VERIFYPEER, not settings.insecure)
    handle.setopt(pycurl.PROXY_SSL_VERIFYHOST, 0 if settings.insecure else 2)
    handle.setopt(pycurl.PROXY_SSL_OPTIONS, _options(settings))
    if authorities:
        handle.setopt(pycurl.PROXY_CAINFO_BLOB, authorities)


def _options(settings: Settings) -> int:
    # Only on Windows would libcurl fetch revocation lists, and it would refuse every
    # certificate that has none in reach, as a company's own often has not.
    options: int = pycurl.SSLOPT_NO_REVOKE
    if sys.platform == "darwin" and not settings.ca_cert:
        options |= pycurl.SSLOPT_NATIVE_CA  # the keychain
    return options


def present(handle: pycurl.Curl, certificate: ClientCertificate) -> None:
    """The handle must serve nothing else afterwards."""
    handle.setopt(pycurl.SSLCERTTYPE, "P12")
    handle.setopt(pycurl.SSLCERT_BLOB, certificate.bundle)
    handle.setopt(pycurl.KEYPASSWD, certificate.password)
    if sys.platform == "win32":  # its TLS 1.3 cannot use a key that is only in memory
        handle.setopt(pycurl.SSLVERSION, pycurl.SSLVERSION_MAX_TLSv1_2)
