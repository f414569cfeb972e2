"""What says how a server is reached: `no_proxy` and --resolve."""

import re
from ipaddress import ip_address

from bench.fuzz import spelt
from sitewalk import InputError
from sitewalk.policy.no_proxy import NoProxy
from sitewalk.urls.overrides import read_overrides
from sitewalk.urls.parts import endpoint_of, host_of
from sitewalk.urls.resolving import try_resolve

_WORDS = ["a.test", "www.", "10.0.0.5", "fd00::5", "[fd00::5]", "[::ffff:10.0.0.5]", ":80", ":443:"]
_WORDS += [":8080", "/8", "%eth0", "Bücher", "。", "\\", ", ", "\n", "a.test:80:", "a.test.:8080"]


def no_proxy_lists(data):
    href, _, text = spelt(data, _WORDS).partition("\n")
    if not (url := try_resolve(f"http://{href}")):
        return
    entries = text.replace(",", " ").split()
    if "*" not in entries:  # no entry changes what another means
        assert NoProxy(text).covers(url) == any(NoProxy(each).covers(url) for each in entries)
    host = host_of(url)
    if host and "," not in host and host == host.strip("."):
        assert NoProxy(f"{text},{host.upper()}").covers(url)
        assert NoProxy(f"{text},{endpoint_of(url)}").covers(url)
        assert not NoProxy(f"{host}:1").covers(url) or endpoint_of(url).endswith(":1")


def resolve_entries(data):
    entry = spelt(data, _WORDS)
    try:
        [(endpoint, address)] = read_overrides([entry]).items()
    except InputError as error:
        assert str(error).startswith("--resolve takes")
        return
    assert int(endpoint.rpartition(":")[2]) == int(entry.split(":")[1])
    assert re.fullmatch(r"[0-9.]+|\[[0-9a-f:.]+(%[\w.-]+)?\]", address)  # libcurl splits at `]:`
    assert ip_address(address.strip("[]")) == ip_address(entry.split(":", 2)[2].strip().strip("[]"))


TARGETS = (no_proxy_lists, resolve_entries)
