"""The files of --ca-cert, --cert and --key. Each input damages a sound one."""

import logging
import ssl
import tempfile
from pathlib import Path

import trustme
from cryptography import x509
from cryptography.hazmat.primitives import serialization as forms
from cryptography.hazmat.primitives.serialization import pkcs12

from sitewalk import InputError
from sitewalk.crawling.client_certificate import read_client_certificate
from sitewalk.files.authorities import read_authorities

logging.getLogger("sitewalk").setLevel(logging.ERROR)

_SCRATCH = tempfile.TemporaryDirectory(prefix="sitewalk-")
_CLIENT = trustme.CA().create_child_ca().issue_cert("alice@a.test")
_PEM = _CLIENT.private_key_and_cert_chain_pem.bytes()
_KEY = forms.load_pem_private_key(_PEM, None)
_OWN, _ISSUER = x509.load_pem_x509_certificates(_PEM)
_OPEN = forms.NoEncryption()
_CERTIFICATES = [
    _PEM,
    _PEM.decode().encode("utf-16"),
    _OWN.public_bytes(forms.Encoding.DER),
    pkcs12.serialize_key_and_certificates(None, _KEY, _OWN, [_ISSUER], _OPEN),
]
_KEYS = [_PEM, _KEY.private_bytes(forms.Encoding.DER, forms.PrivateFormat.PKCS8, _OPEN)]


def damaged(name, samples, data):
    """One byte chooses the sample. Each further three are a place in it, and what to put there."""
    content = bytearray(samples[sum(data[:1]) % len(samples)])
    for high, low, byte in zip(data[1::3], data[2::3], data[3::3], strict=False):
        at = (high * 256 + low) % len(content)
        content[at : at + 1] = [] if byte == 255 else [byte]
    file = Path(_SCRATCH.name, name)
    file.write_bytes(content)
    return str(file)


def authority_files(data):
    name = damaged("ca", _CERTIFICATES, data[:31])
    try:
        bundle = read_authorities(name)
    except InputError as error:
        assert name in str(error)
        return
    Path(name).write_bytes(bundle)
    assert read_authorities(name) == bundle
    ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(name)  # as libcurl will


def client_certificates(data):
    cert, key = damaged("cert", _CERTIFICATES, data[:7]), damaged("key", _KEYS, data[7:14])
    try:
        packed = read_client_certificate(cert, key if len(data) % 2 else None, lambda _: "secret")
    except InputError as error:
        assert cert in str(error) or key in str(error)
        return
    private, own, _ = pkcs12.load_key_and_certificates(packed.bundle, packed.password.encode())
    assert private.public_key() == own.public_key() == _KEY.public_key()


TARGETS = (authority_files, client_certificates)
