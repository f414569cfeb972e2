"""Which hosts are this machine, and which are on a private network."""

from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from sitewalk.urls.parts import host_of_site

_NAT64 = ip_network("64:ff9b::/96")
_ANYONES_OWN_MACHINE = ("localhost", "127.0.0.1", "0.0.0.0", "[::1]")
_LOCAL_ENDINGS = (".local", ".internal", ".home.arpa")


def is_address(host: str) -> bool:
    return _literal(host) is not None


def is_loopback(host: str) -> bool:
    address = _literal(host)
    if address is None:
        return host == "localhost" or host.endswith(".localhost")  # RFC 6761 section 6.3
    return address.is_loopback


def is_private(host: str) -> bool:
    """True for `localhost`, and for a literal address that the public internet cannot reach."""
    address = _literal(host)
    if address is None:
        return is_loopback(host)
    return not address.is_global or address.is_multicast


@lru_cache(maxsize=1024)
def is_local(site: str, linked_from: str) -> bool:
    """Whether a link to a site works only for its author.

    An intranet may link within its network, and a site on loopback to its neighbours there.
    """
    host, own = host_of_site(site), host_of_site(linked_from)
    if site == linked_from:
        return False
    if host in _ANYONES_OWN_MACHINE:
        return True
    if is_loopback(host):
        return not is_loopback(own)
    return _is_inside(host) and (is_loopback(own) or not _is_inside(own))


def _is_inside(host: str) -> bool:
    return is_private(host) or host.endswith(_LOCAL_ENDINGS)


def _literal(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return None
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        return IPv4Address(address.packed[-4:])
    return address
