"""`--resolve`: the addresses that stand in for what DNS says of a host and port."""

import re
from collections.abc import Iterable
from ipaddress import ip_address

from sitewalk.errors import InputError
from sitewalk.urls.parts import bare_host_of, endpoint_of
from sitewalk.urls.resolving import try_resolve

# An IPv6 address may end with a zone, as in `fe80::1%eth0`.
_ENTRY = re.compile(r"([^\s/\\:@?#*]+:[0-9]+):([^%]+(?:%[\w.-]+\]?)?)", re.ASCII)


def read_overrides(entries: Iterable[str]) -> dict[str, str]:
    """Addresses by `host:port`, each as it would stand in a URL. A later entry wins."""
    return dict(map(_read, entries))


def moved_endpoints(old_entries: Iterable[str], new_entries: Iterable[str]) -> set[str]:
    """Each `host:port` at which another server now answers."""
    old, new = read_overrides(old_entries), read_overrides(new_entries)
    return {endpoint for endpoint in {*old, *new} if old.get(endpoint) != new.get(endpoint)}


def bare_hosts_of(endpoints: Iterable[str]) -> set[str]:
    return {bare_host_of(f"http://{endpoint}/") for endpoint in endpoints}


def _read(entry: str) -> tuple[str, str]:
    match = _ENTRY.fullmatch(entry.strip())
    url = try_resolve(f"http://{match[1]}/") if match else None
    if not match or not url:
        raise InputError("--resolve takes HOST:PORT:ADDRESS, as in example.org:443:10.0.0.5.")
    try:
        address = ip_address(match[2].strip("[]"))
    except ValueError:
        raise InputError(
            f"--resolve takes one IP address after {match[1]}, such as 10.0.0.5 or [fd00::5]."
        ) from None
    return endpoint_of(url), f"[{address}]" if address.version == 6 else str(address)
