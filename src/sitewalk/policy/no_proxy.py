"""The hosts that `no_proxy` takes out of a proxy's reach, by curl's rules."""

from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

from sitewalk.urls.parts import endpoint_of, host_of


class NoProxy:
    def __init__(self, text: str) -> None:
        self._is_all = text.strip() == "*"  # the only wildcard, and only on its own
        self._networks: list[IPv4Network | IPv6Network] = []
        self._names: set[str] = set()
        for entry in text.lower().replace(",", " ").split():
            try:
                self._networks.append(ip_network(entry.strip("[]"), strict=False))
            except ValueError:
                self._names.add(entry.strip("."))

    def covers(self, url: str) -> bool:
        """A name is not looked up, so a range covers only URLs that have an address for a host."""
        host, endpoint = host_of(url), endpoint_of(url)
        if self._is_all:
            return True
        with suppress(ValueError):
            address = ip_address(host.strip("[]"))
            is_named_with_port = endpoint in self._names
            return is_named_with_port or any(address in network for network in self._networks)
        return self._has_name_above(host) or self._has_name_above(endpoint)

    def _has_name_above(self, name: str) -> bool:
        labels = name.split(".")
        return any(".".join(labels[at:]) in self._names for at in range(len(labels)))
