"""Turns what the user gave into a plan, refusing bad input before any request is made."""

import os
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from sitewalk.crawling.user_files import read_cookies, read_url_list
from sitewalk.model.errors import InputError
from sitewalk.model.plan import Access, Plan
from sitewalk.model.settings import Settings
from sitewalk.model.typed import typed_password, typed_url
from sitewalk.model.urls import site_of

_HEADER = re.compile(r"([\w!#$%&'*+.^`|~-]+):[ \t]*([^\x00-\x1f\x7f]*)", re.ASCII)
_PROXY = re.compile(r"(?:(?:https?|socks4a?|socks5h?)://)?(?:[^/@\s]*@)?[^/@\s]+/?")


def make_plan(urls: Sequence[str], options: Mapping[str, Any]) -> Plan:
    settings = Settings.of(options)
    typed = [*urls, *(read_url_list(settings.urls_from) if settings.urls_from else ())]
    if not typed:
        raise InputError("Give a URL to start from, or --urls-from FILE.")
    starts = [typed_url(text) for text in typed]
    if settings.auth is not None and ":" not in settings.auth:
        raise InputError("--auth takes USER:PASSWORD, with a colon between them.")
    if settings.site_url:
        settings = replace(settings, site_url=typed_url(settings.site_url))
    passwords = {
        site_of(start): f"Authorization: Basic {b64encode(password.encode()).decode()}"
        for text, start in zip(typed, starts, strict=True)
        if (password := typed_password(text) or settings.auth)
    }
    access = Access(
        tuple(map(_header, settings.header)),
        tuple(read_cookies(settings.cookies)) if settings.cookies else (),
        passwords,
        proxies_for(settings),
    )
    given = frozenset(name for name, value in options.items() if value is not None)
    return Plan(
        tuple(dict.fromkeys(starts)),
        settings,
        access,
        given,
        authorities=authorities_for(settings),
        uses_credentials=access.has_credentials,
    )


def _header(text: str) -> str:
    match = _HEADER.fullmatch(text.strip())
    if not match:  # the text is not quoted, since it may be a secret
        raise InputError("--header takes one line of the form 'Name: value'.")
    if match[1].lower() == "user-agent":
        raise InputError("Set the User-Agent with --user-agent, so that robots.txt is read for it.")
    return f"{match[1]}: {match[2]}" if match[2] else f"{match[1]};"  # libcurl's empty header


def authorities_for(settings: Settings) -> bytes:
    if not settings.ca_cert:
        return b""
    file = Path(settings.ca_cert)
    if not file.is_file() or b"CERTIFICATE-----" not in (certificates := file.read_bytes()):
        raise InputError(
            f"--ca-cert takes a file of certificates in PEM form, and {file} is not one."
        )
    return certificates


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
