"""The certificate authorities that --ca-cert or the environment names."""

import logging
import os
import re
import sys
from base64 import b64encode
from pathlib import Path

import webencodings

from sitewalk.errors import InputError

log = logging.getLogger("sitewalk")

VARIABLES = ("SSL_CERT_FILE", "SSL_CERT_DIR", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE")

_BEGINNING = re.compile(r"-----BEGIN ((?:TRUSTED )?CERTIFICATE)-----")
_PEM = re.compile(rf"{_BEGINNING.pattern}([\w\s+/=]+)-----END", re.ASCII)
_DER = re.compile(rb"\x30(?:\x81.|\x82..)\x30", re.DOTALL)  # a sequence in a sequence
_LARGEST = 16 * 1024 * 1024  # all public authorities together take a quarter of a MiB


def read_authorities(name: str) -> bytes:
    """For --ca-cert: one bundle in PEM form."""
    try:
        found = _certificates_at(Path(name))
    except OSError as error:
        raise InputError(f"--ca-cert cannot read {name}: {error.strerror}.") from None
    if not found:
        raise InputError(
            f"--ca-cert takes a file of certificates in PEM or DER form, and {name} is not one. "
            'From a .p7b or .pfx file, export the authority as "Base-64 encoded X.509".'
        )
    for number, certificate in enumerate(found, start=1):
        if not _is_sound(certificate):  # libcurl would refuse the whole bundle
            raise InputError(f"Certificate {number} in {name} is damaged. Copy or export it again.")
    return _bundle(found)


def authorities_in_environment() -> bytes:
    """All that the variables name, in one bundle. It is empty if they name none."""
    found: list[str] = []
    variables = {name: each for each in VARIABLES for name in os.getenv(each, "").split(os.pathsep)}
    for name in filter(None, variables):
        try:
            certificates = _certificates_at(Path(name))
        except OSError:
            certificates = []
        if not certificates:  # such a variable is often stale, and many crawls do without it
            log.warning(f"{variables[name]} names {name}, in which no certificate can be read.")
        found += certificates
    return _bundle([*found, *_system_store()]) if found else b""


def _certificates_at(path: Path) -> list[str]:
    if not path.is_dir():
        return _certificates_in(path)
    # Such a folder has several links to each file, and may have some that lead nowhere.
    files = {each.resolve() for each in path.iterdir() if os.access(each, os.R_OK)}
    return [pem for file in sorted(files) if file.is_file() for pem in _certificates_in(file)]


def _certificates_in(file: Path) -> list[str]:
    with file.open("rb") as stream:
        content = stream.read(_LARGEST)
    if _DER.match(content):  # as Windows exports a certificate, but a revocation list too
        return list(filter(_is_sound, [_pem_of(content)]))
    text, _ = webencodings.decode(content, "utf-8")
    blocks = _PEM.findall(text)
    if len(blocks) < len(_BEGINNING.findall(text)):
        log.warning(f"A certificate in {file} is cut short or damaged, so it is left out.")
    return [_pem(*block) for block in blocks]


def _is_sound(pem: str) -> bool:
    import ssl  # slow to import, and seldom needed

    try:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_verify_locations(cadata=pem.replace("TRUSTED ", ""))
    except ssl.SSLError:
        return False
    return True


def _system_store() -> list[str]:
    """Given a bundle, libcurl no longer asks Windows, where a company keeps its own authority."""
    found: list[str] = []
    if sys.platform == "win32":
        import ssl

        for content, form, purposes in ssl.enum_certificates("ROOT"):
            is_for_servers = purposes is True or ssl.Purpose.SERVER_AUTH.oid in (purposes or ())
            if form == "x509_asn" and is_for_servers:
                found.append(_pem_of(content))
    return found


def _pem_of(der: bytes) -> str:
    return _pem("CERTIFICATE", b64encode(der).decode())


def _pem(label: str, base64: str) -> str:
    joined = "".join(base64.split())
    lines = [joined[start : start + 64] for start in range(0, len(joined), 64)]
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"])


def _bundle(certificates: list[str]) -> bytes:
    return "".join(dict.fromkeys(certificates)).encode()
