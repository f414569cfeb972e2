"""The authorities that a crawl trusts, and the client certificate that it shows."""

import ssl
import sys
from datetime import datetime
from pathlib import Path

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as forms
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import pkcs7, pkcs12

from sitewalk import CrawlError, InputError
from sitewalk.crawling.client_certificate import read_client_certificate
from sitewalk.files.authorities import VARIABLES, read_authorities
from tests.support.running import run
from tests.support.server import page, redirect, tls
from tests.support.systems import windows_lacks


def der_of(pem):
    return ssl.PEM_cert_to_DER_cert(pem.bytes().decode())


class TestAuthorities:
    @pytest.fixture
    def server(self, serve, authority):
        trustme.CA().cert_pem.write_to_path("other.pem")
        return serve({"/": ""}, tls=tls(authority))

    @pytest.mark.parametrize("variable", VARIABLES)
    def test_each_variable_counts_beside_the_others(self, server, fates, monkeypatch, variable):
        Path("folder").mkdir()
        Path("ca.pem").rename("folder/company.crt")
        for each in VARIABLES:
            monkeypatch.setenv(each, "other.pem")
        with pytest.raises(CrawlError, match="not trusted"):
            fates(server)
        monkeypatch.setenv(variable, "folder" if "DIR" in variable else "folder/company.crt")
        assert fates(server, workers=int("DIR" in variable))["/"].status == 200

    def test_a_revocation_list_in_the_folder_does_no_harm(self, server, fates, monkeypatch):
        name, dates = x509.Name.from_rfc4514_string("CN=a"), [datetime(2020, 1, 1)] * 2
        key = rsa.generate_private_key(65537, 2048)
        revoked = x509.CertificateRevocationListBuilder(name, *dates).sign(key, hashes.SHA256())
        Path("ca.crl").write_bytes(revoked.public_bytes(forms.Encoding.DER))
        monkeypatch.setenv("SSL_CERT_DIR", ".")
        assert fates(server)["/"].status == 200

    def test_the_option_takes_their_place(self, server, fates, monkeypatch):
        monkeypatch.setenv("CURL_CA_BUNDLE", "ca.pem")
        with pytest.raises(CrawlError, match="not trusted"):
            fates(server, ca_cert="other.pem")

    def test_they_hold_for_a_proxy_too(self, serve, crawl, authority):
        proxy = serve({"*": ""}, tls=tls(authority))
        with pytest.raises(CrawlError, match="not trusted"):
            crawl("http://a.test/", proxy=proxy.origin, delay=0)
        for options in ({"ca_cert": "ca.pem"}, {"insecure": True}):
            crawl("http://a.test/", proxy=proxy.origin, delay=0, **options)
        assert proxy.targets.count("http://a.test/") == 2

    def test_a_stale_variable_is_named_once(self, server, fates, monkeypatch, caplog):
        monkeypatch.setenv("SSL_CERT_FILE", "gone.pem")
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", "ca.pem")
        for _ in range(2):
            caplog.clear()
            assert fates(server, "a.db")["/"].status == 200
            assert caplog.text.count("SSL_CERT_FILE names gone.pem") == 1

    def test_as_windows_saves_them(self, server, fates, authority):
        text = "Bag Attributes: Ünï\r\n" + Path("ca.pem").read_text().replace("\n", "\r\n")
        for content in (
            text.encode("utf-8-sig"),
            text.encode("utf-16"),
            der_of(authority.cert_pem),
        ):
            Path("company.cer").write_bytes(content)
            assert fates(server, ca_cert="company.cer")["/"].status == 200

    def test_a_short_one_in_der(self):
        key, name = Ed25519PrivateKey.generate(), x509.Name.from_rfc4514_string("CN=a")
        dates = datetime(2020, 1, 1), datetime(2040, 1, 1)
        short = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, None)
        Path("short.cer").write_bytes(short.public_bytes(forms.Encoding.DER))
        assert read_authorities("short.cer") == short.public_bytes(forms.Encoding.PEM)

    def test_a_damaged_one_is_named(self, authority, caplog):
        pem = authority.cert_pem.bytes()
        lines = pem.splitlines(keepends=True)
        Path("two.pem").write_bytes(pem + b"".join(lines[:3] + lines[4:]))
        with pytest.raises(InputError, match=r"Certificate 2 in two\.pem is damaged"):
            read_authorities("two.pem")
        Path("two.pem").write_bytes(pem + b"".join(lines[:3]))
        assert read_authorities("two.pem") == pem and "two.pem is cut short" in caplog.text

    def test_a_chain_that_windows_exported_has_a_remedy(self, authority):
        chain = x509.load_pem_x509_certificates(authority.cert_pem.bytes())
        Path("ca.p7b").write_bytes(pkcs7.serialize_certificates(chain, forms.Encoding.DER))
        with pytest.raises(InputError, match="export the authority as"):
            read_authorities("ca.p7b")

    @pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a store to add to")
    def test_the_store_of_windows_counts_beside_the_variables(self, authority, monkeypatch):
        from sitewalk.files.authorities import authorities_in_environment

        monkeypatch.setenv("SSL_CERT_FILE", "ca.pem")
        assert authorities_in_environment().count(b"BEGIN CERTIFICATE") > 1


def asking_for_certificates(authority, name="127.0.0.1", mode=ssl.CERT_REQUIRED):
    context = tls(authority, name)
    authority.configure_trust(context)
    context.verify_mode = mode
    return context


def showing_who(*hrefs):
    def answer(hit):
        hit.headers["client"] = bool(hit.connection.getpeercert())
        return page(*hrefs)

    return answer


class TestClientCertificates:
    @pytest.fixture
    def client(self, authority):
        """It is issued by an intermediate, which the server does not have."""
        client = authority.create_child_ca().issue_cert("alice@a.test")
        Path("cert.pem").write_bytes(b"".join(each.bytes() for each in client.cert_chain_pems))
        client.private_key_pem.write_to_path("key.pem")
        return client

    @pytest.mark.parametrize("workers", [0, 1])
    def test_only_a_start_site_is_shown_it(self, serve, authority, client, workers):
        optional = {"mode": ssl.CERT_OPTIONAL}
        other_port = serve({"*": showing_who()}, tls=asking_for_certificates(authority, **optional))
        other_host = serve(
            {"*": showing_who()},
            "127.0.0.2",
            tls=asking_for_certificates(authority, "127.0.0.2", **optional),
        )
        routes = {"/": page("/away", other_port.url, "/a"), "/a": showing_who(f"{other_host.url}b")}
        site = serve(
            {**routes, "/away": redirect(other_host.url)}, tls=asking_for_certificates(authority)
        )
        options = ["--ca-cert", "ca.pem", "--cert", "cert.pem", "--key", "key.pem", "--external"]
        assert run("crawl", site.url, *options, "--workers", workers, "-o", "a.db").status == 0
        assert [hit.headers["client"] for hit in site.log if hit.target == "/a"] == [True]
        others = [hit.headers.get("client") for hit in other_port.log + other_host.log]
        assert others.count(False) == 3 and True not in others
        assert b"key.pem" not in Path("a.db").read_bytes()
        site.log.clear()
        assert run("crawl", site.url, "-o", "a.db").refused("--cert") and site.log == []

    def test_every_form_of_file(self, serve, fates, authority, client, monkeypatch):
        server = serve({"/": ""}, tls=asking_for_certificates(authority))
        key = forms.load_pem_private_key(client.private_key_pem.bytes(), None)
        own, issuer = x509.load_pem_x509_certificates(Path("cert.pem").read_bytes())
        locked = forms.BestAvailableEncryption("pässword".encode())
        both = client.private_key_and_cert_chain_pem.bytes().decode()
        files = {
            "both.pem": both.encode(),
            "notepad.txt": both.replace("\n", "\r\n").encode("utf-16"),
            "pasted.txt": both.replace("\n", " \r\r\n  ").encode(),
            "old.key": key.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.TraditionalOpenSSL, locked).replace(b"\n", b"\n\n"),
            "open.p12": pkcs12.serialize_key_and_certificates(None, key, own, [issuer], forms.NoEncryption()),
            "locked.pfx": pkcs12.serialize_key_and_certificates(b"a", key, own, [issuer], locked),
            "locked.key": key.private_bytes(forms.Encoding.PEM, forms.PrivateFormat.PKCS8, locked),
            "der.key": key.private_bytes(forms.Encoding.DER, forms.PrivateFormat.PKCS8, locked),
        }  # fmt: skip
        monkeypatch.setenv("SITEWALK_KEY_PASSWORD", "pässword")
        for name, content in files.items():
            Path(name).write_bytes(content)
            given = {"cert": "cert.pem", "key": name} if name.endswith("key") else {"cert": name}
            assert fates(server, ca_cert="ca.pem", **given)["/"].status == 200, name
        for password, complaint in (("wrong", "does not open"), ("", "SITEWALK_KEY_PASSWORD")):
            monkeypatch.setenv("SITEWALK_KEY_PASSWORD", password)
            for given in ({"cert": "locked.pfx"}, {"cert": "cert.pem", "key": "locked.key"}):
                with pytest.raises(InputError, match=complaint):
                    fates(server, **given)

    @pytest.mark.parametrize(
        ("given", "complaint"),
        [
            ({"key": "key.pem"}, "Add --cert"),
            ({"cert": "cert.pem"}, "holds no private key.*--key"),
            ({"cert": "gone.pem"}, "Cannot read gone.pem"),
            ({"cert": "key.pem", "key": "cert.pem"}, "key.pem is not one"),
            ({"cert": "cert.pem", "key": "ca.pem"}, "ca.pem holds no private key"),
            ({"cert": "cert.pem", "key": "old.pem"}, "does not belong"),
            ({"cert": "old.pem"}, "expired on 2021-01-01"),
        ],
    )
    def test_a_bad_file_is_named(self, serve, fates, authority, client, given, complaint):
        old = authority.issue_cert("alice@a.test", not_after=datetime(2021, 1, 1))
        old.private_key_and_cert_chain_pem.write_to_path("old.pem")
        server = serve({"/": ""})
        with pytest.raises(InputError, match=complaint):
            fates(server, **given)
        assert server.log == []

    def test_a_secret_in_place_of_a_name_is_not_quoted(self, client):
        key = Path("key.pem").read_text()
        for given, secret in (("--cert=cert.pem:hunter2", "hunter2"), (f"--key={key}", key[40:60])):
            result = run("crawl", "localhost:9", "--cert", "cert.pem", given)
            assert result.refused("SITEWALK_KEY_PASSWORD") and secret not in result.err

    def test_a_key_that_is_too_weak_is_blamed(self, serve, fates, authority):
        windows_lacks("least size for a key")
        key = rsa.generate_private_key(65537, 1024)
        name = x509.Name.from_rfc4514_string("CN=alice")
        dates = datetime(2020, 1, 1), datetime(2900, 1, 1)
        builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates)
        own = builder.sign(key, hashes.SHA256())
        weak = pkcs12.serialize_key_and_certificates(None, key, own, None, forms.NoEncryption())
        Path("weak.p12").write_bytes(weak)
        server = serve({"/": ""}, tls=tls(authority))
        with pytest.raises(CrawlError, match="certificate of --cert cannot be used"):
            fates(server, ca_cert="ca.pem", cert="weak.p12", retries=0)

    def test_damage_at_any_byte_is_named_or_harmless(self, client):
        der = der_of(client.cert_chain_pems[0])
        for at in range(len(der)):
            Path("bad.cer").write_bytes(der[:at] + b"\0" + der[at + 1 :])
            try:
                packed = read_client_certificate("bad.cer", "key.pem", ask=str)
            except InputError as error:
                assert "bad.cer" in str(error)
            else:
                assert pkcs12.load_pkcs12(packed.bundle, packed.password.encode()).cert

    def test_a_servers_refusal_is_explained(self, serve, fates, authority):
        server = serve({"/": ""}, tls=asking_for_certificates(authority))
        stranger = trustme.CA().issue_cert("eve@a.test")
        stranger.private_key_and_cert_chain_pem.write_to_path("eve.pem")
        with pytest.raises(CrawlError, match=r"wants a client certificate.*--cert"):
            fates(server, ca_cert="ca.pem", retries=0)
        with pytest.raises(CrawlError, match="did not accept the certificate of --cert"):
            fates(server, ca_cert="ca.pem", cert="eve.pem", retries=0)
