"""libcurl's errors, as reasons that a person can act on."""

import re

import pycurl

from sitewalk.fetch import certificates
from sitewalk.fetch.transfer import Transfer
from sitewalk.schedule.messages import Again, Handshake
from sitewalk.urls.parts import host_of, site_of
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Failure, Skip

_TLS_ERRORS = {pycurl.E_SSL_CONNECT_ERROR, pycurl.E_SSL_CIPHER, pycurl.E_SSL_CACERT_BADFILE}
# A server's alerts, as OpenSSL and Windows name them.
_CLIENT_REFUSED = re.compile(
    r"alert (?:certificate|bad certificate|unknown ca|access denied)|SEC_E_CERT_UNKNOWN"
)
_NOT_HTTP = {pycurl.E_UNSUPPORTED_PROTOCOL, pycurl.E_FTP_WEIRD_SERVER_REPLY}
_HEADERS_TOO_LARGE = 100  # CURLE_TOO_LARGE
_HTTP_2_ERRORS = {16, 92}  # CURLE_HTTP2 and CURLE_HTTP2_STREAM


def problem_of(
    handle: pycurl.Curl, code: int, message: str, transfer: Transfer
) -> Failure | Skip | Again:
    """For a transfer that ended without all that we wanted of it."""
    permit = transfer.permit
    if permit.handshake is Handshake.INSPECT:
        if code == pycurl.E_ABORTED_BY_CALLBACK:
            return certificates.verdict_of_inspection(handle)
        if code == pycurl.E_SSL_CONNECT_ERROR:  # it may want a client certificate first
            return certificates.untrusted("its authority is unknown")
    elif permit.form is None and certificates.lacks_issuer(handle, code):
        return Again(certificates.untrusted(message).detail, handshake=Handshake.INSPECT)
    again = _retry_over_http_1(code, message, transfer)
    return again or transfer.problem or _describe(code, message, transfer)


def _retry_over_http_1(code: int, message: str, transfer: Transfer) -> Again | None:
    """The next attempt, if HTTP/2 may be what went wrong with this one."""
    permit, problem = transfer.permit, transfer.problem
    if permit.handshake is not Handshake.USUAL or not permit.url.startswith("https:"):
        return None
    if code == pycurl.E_ABORTED_BY_CALLBACK and isinstance(problem, Again):
        # libcurl began to repeat the request. It does so for HTTP_1_1_REQUIRED and for a stale
        # connection, and does not say which it was. HTTP/1.1 serves in both cases.
        return problem._replace(handshake=Handshake.HTTP_1)
    is_overloaded = "ENHANCE_YOUR_CALM" in message  # that calls for the usual backoff
    if code in _HTTP_2_ERRORS and not is_overloaded:
        return Again(f"it failed over HTTP/2 ({message})", handshake=Handshake.HTTP_1)
    return None


def _describe(code: int, message: str, transfer: Transfer) -> Failure:
    url = transfer.permit.url
    said = re.sub(r"[^\s'/]*@", "", message)  # a proxy's password may be quoted
    if code == pycurl.E_PEER_FAILED_VERIFICATION:
        return certificates.untrusted(said)
    if code == pycurl.E_SSL_CERTPROBLEM:
        return Failure(Reason.TLS, f"the certificate of --cert cannot be used ({said})")
    if _CLIENT_REFUSED.search(said):
        if transfer.permit.certificate:
            return Failure(Reason.TLS, f"it did not accept the certificate of --cert ({said})")
        return Failure(Reason.TLS, "it wants a client certificate; see --cert")
    if code in _TLS_ERRORS and "reset" not in said and "eof" not in said.lower():
        return Failure(Reason.TLS, f"no secure connection could be agreed ({said})")
    if code == pycurl.E_URL_MALFORMAT:
        return Failure(Reason.INVALID_URL, f"it cannot be requested ({said})")
    if transfer.connected:
        return _after_connecting(code, said, transfer)
    if transfer.permit.proxy:
        return Failure(Reason.PROXY, f"the proxy could not connect us to {site_of(url)} ({said})")
    if code == pycurl.E_COULDNT_RESOLVE_HOST:
        return Failure(Reason.DNS, f"the name {host_of(url)} was not found; check its spelling")
    if code == pycurl.E_OPERATION_TIMEDOUT:
        return Failure(Reason.CONNECT, f"{site_of(url)} did not accept a connection in time")
    return Failure(Reason.CONNECT, f"{site_of(url)} refused the connection, or cannot be reached")


def _after_connecting(code: int, said: str, transfer: Transfer) -> Failure:
    if code == pycurl.E_OPERATION_TIMEDOUT:
        return Failure(Reason.TIMEOUT, f"{said}; a longer --timeout would wait for it")
    if transfer.headers is not None:
        return Failure(Reason.TRUNCATED, f"the body broke off after {transfer.size:,} bytes")
    if "request too large" in said:
        return Failure(Reason.PROTOCOL, "the request's cookies and headers exceed 1 MiB")
    if code in _NOT_HTTP or code == _HEADERS_TOO_LARGE or "Too large" in said:
        return Failure(Reason.PROTOCOL, f"the answer is not usable HTTP ({said})")
    return Failure(Reason.CONNECTION, "the server closed the connection without an answer")
