"""The part of a plan that says how servers are reached: proxies, addresses and authorities."""

import logging
import os
import re
from collections.abc import Sequence

from sitewalk.errors import InputError
from sitewalk.files.authorities import authorities_in_environment, read_authorities
from sitewalk.settings import Settings
from sitewalk.urls.overrides import bare_hosts_of, read_overrides
from sitewalk.urls.parts import bare_host_of, endpoint_of

log = logging.getLogger("sitewalk")

_PROXY = re.compile(r"(?:(?:https?|socks4a?|socks5h?)://)?(?:[^/@\s]*@)?[^/@\s]+/?")


def authorities_for(settings: Settings) -> bytes:
    """Empty for the system's own."""
    return read_authorities(settings.ca_cert) if settings.ca_cert else authorities_in_environment()


def check_overrides(settings: Settings, starts: Sequence[str]) -> None:
    """With the wrong port or `www.`, a crawl meant for staging would go to the live site."""
    overrides = read_overrides(settings.resolve)
    hosts = bare_hosts_of(overrides)
    for url in starts:
        if bare_host_of(url) in hosts and endpoint_of(url) not in overrides:
            raise InputError(
                f"--resolve does not cover {url}, which would be asked of the live site. "
                f"Add --resolve {endpoint_of(url)}:ADDRESS."
            )


def announce_overrides(settings: Settings, starts: Sequence[str]) -> None:
    """Say where --resolve leads, since a stored or mistyped entry would go unnoticed."""
    overrides = read_overrides(settings.resolve)
    for endpoint, address in overrides.items():
        log.warning(f"Asking {address} for {endpoint} (--resolve).")
    if overrides and starts and overrides.keys().isdisjoint(map(endpoint_of, starts)):
        log.warning(f"--resolve does not cover {starts[0]}, which is asked at its usual address.")


def proxies_for(settings: Settings) -> dict[str, str]:
    if settings.proxy:
        if not _PROXY.fullmatch(settings.proxy):
            raise InputError("--proxy takes a URL like http://host:3128 or socks5h://host:1080.")
        proxies = {"all": settings.proxy}
    elif any(name.lower().endswith("_proxy") for name in os.environ):
        from urllib.request import getproxies_environment

        proxies = getproxies_environment()
    else:
        proxies = {}
    return {
        scheme: url if scheme == "no" or "://" in url else f"http://{url}"
        for scheme, url in proxies.items()
    }
