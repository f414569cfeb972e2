"""Reads --cert and --key into PKCS #12, the one form that libcurl takes on every system."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import webencodings
from cryptography import x509
from cryptography.exceptions import InternalError, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from cryptography.hazmat.primitives.serialization import pkcs12

from sitewalk.errors import InputError
from sitewalk.plan import ClientCertificate

AskPassword = Callable[[str], str]  # for the file of that name

_PKCS12_VERSION = b"\x02\x01\x03"  # it follows the opening of the outer sequence
_MAY_BE_SECRET = re.compile(r"-----BEGIN|[\w+/=]{200}|..:")  # a key itself, or curl's FILE:PASSWORD


def read_client_certificate(cert: str, key: str | None, ask: AskPassword) -> ClientCertificate:
    content = _read(cert)
    if _PKCS12_VERSION in content[:8]:
        private_key, chain = _from_pkcs12(cert, content, ask)
    else:
        chain = _certificates(cert, content)
        private_key = _private_key(cert, content, ask) if b"PRIVATE KEY" in content else None
    if key is not None:
        private_key = _private_key(key, _read(key), ask)
    if private_key is None:
        raise InputError(f"{cert} holds no private key. Name the key's file with --key.")
    try:
        own = _own_certificate(chain, private_key, cert, key or cert)
        return _packed(private_key, own, [each for each in chain if each != own])
    except InputError:
        raise
    except (ValueError, TypeError, UnsupportedAlgorithm, InternalError):
        # Most parts of a certificate are parsed only when they are used.
        raise InputError(f"{cert} is damaged, or has a kind of key that TLS cannot use.") from None


def _own_certificate(
    chain: list[x509.Certificate], private_key: PrivateKeyTypes, cert: str, key: str
) -> x509.Certificate:
    own = next((each for each in chain if each.public_key() == private_key.public_key()), None)
    if own is None:
        raise InputError(f"The key in {key} does not belong to the certificate in {cert}.")
    if own.not_valid_after_utc < datetime.now(UTC):
        raise InputError(f"The certificate in {cert} expired on {own.not_valid_after_utc.date()}.")
    return own


def _read(name: str) -> bytes:
    """DER as it is, and PEM without the byte-order mark or the UTF-16 that Windows may give it."""
    try:
        content = Path(name).read_bytes()
    except OSError as error:
        if _MAY_BE_SECRET.search(name):
            raise InputError(
                "--cert and --key take file names. A password goes in SITEWALK_KEY_PASSWORD."
            ) from None
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None
    text: str = webencodings.decode(content, "utf-8")[0]
    if "-----BEGIN " not in text:
        return content
    # Only the header of an encrypted key may have a blank line after it, and it must.
    lines = filter(None, map(str.strip, text.splitlines()))
    return "\n".join(
        f"{line}\n" if line.startswith("DEK-Info:") else line for line in lines
    ).encode()


def _certificates(name: str, content: bytes) -> list[x509.Certificate]:
    with suppress(ValueError, x509.InvalidVersion):
        if b"-----BEGIN " in content:
            return x509.load_pem_x509_certificates(content)
        return [x509.load_der_x509_certificate(content)]
    raise InputError(f"--cert takes a certificate as PEM, DER or PKCS #12, and {name} is not one.")


def _private_key(name: str, content: bytes, ask: AskPassword) -> PrivateKeyTypes:
    is_pem = b"-----BEGIN " in content
    load = serialization.load_pem_private_key if is_pem else serialization.load_der_private_key
    try:
        return load(content, None)
    except TypeError:  # it is encrypted
        password = ask(name).encode()
    except (ValueError, UnsupportedAlgorithm):
        raise InputError(f"{name} holds no private key in PEM or DER form.") from None
    try:
        return load(content, password)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise _wrong_password(name) from None


def _from_pkcs12(
    name: str, content: bytes, ask: AskPassword
) -> tuple[PrivateKeyTypes | None, list[x509.Certificate]]:
    try:
        key, own, others = pkcs12.load_key_and_certificates(content, None)
    except ValueError:
        password = ask(name).encode()
        try:
            key, own, others = pkcs12.load_key_and_certificates(content, password)
        except ValueError:
            raise _wrong_password(name) from None
    return key, [own, *others] if own else others


def _wrong_password(name: str) -> InputError:
    return InputError(f"The password does not open {name}, or the file is damaged.")


def _packed(
    key: PrivateKeyTypes, own: x509.Certificate, issuers: list[x509.Certificate]
) -> ClientCertificate:
    """It never leaves memory. The old cipher is there only since every Windows can import it."""
    password = secrets.token_hex(16)
    encryption = (
        serialization.PrivateFormat.PKCS12.encryption_builder()
        .key_cert_algorithm(pkcs12.PBES.PBESv1SHA1And3KeyTripleDESCBC)
        .hmac_hash(hashes.SHA1())
        .kdf_rounds(1)
        .build(password.encode())
    )
    bundle = pkcs12.serialize_key_and_certificates(None, key, own, issuers, encryption)  # type: ignore[arg-type]
    pkcs12.load_pkcs12(bundle, password.encode())  # OpenSSL finds damage that packing does not
    return ClientCertificate(bundle, password)
