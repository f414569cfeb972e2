"""Turns what the user gave into a plan, refusing bad input before any request is made."""

import os
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sitewalk.crawling.network import authorities_for, check_overrides, proxies_for
from sitewalk.errors import InputError
from sitewalk.files.lists import read_cookies, read_url_list
from sitewalk.parse.followed_links import LinkChooser
from sitewalk.parse.selectors import check_css
from sitewalk.plan import Access, ClientCertificate, Login, Plan
from sitewalk.settings import BROWSER_OPTIONS, LIFTED_BY_NONE, Settings, flag
from sitewalk.system.console import can_prompt
from sitewalk.urls.parts import origin_of, site_of
from sitewalk.urls.resolving import try_resolve
from sitewalk.urls.roots import Roots
from sitewalk.urls.routes import with_route_of
from sitewalk.urls.typed import looks_like_url, typed_password, typed_url

_HEADER = re.compile(r"([\w!#$%&'*+.^`|~-]+):[ \t]*([^\x00-\x1f\x7f]*)", re.ASCII)
_SCRIPT = re.compile(r"[\w-]+\.(?:php|aspx?|jsp|cgi)\b")  # it would pass for a host


def make_plan(
    urls: Sequence[str], options: Mapping[str, Any], folders: Mapping[str, str] | None = None
) -> Plan:
    settings = Settings.of(options)
    if _implies_render(settings, options):
        settings, options = replace(settings, render=True), {**options, "render": True}
    _check_selectors(settings)
    typed = [*urls, *(read_url_list(settings.urls_from) if settings.urls_from else ())]
    if not typed:
        raise InputError("Give a URL to start from, or --urls-from FILE.")
    starts = [typed_url(text) for text in typed]
    roots = Roots(folders or ())
    web_starts = [url for url in starts if roots.root_of(url) is None]
    check_overrides(settings, web_starts)
    login_url = None if settings.login is None else _login_url(settings, web_starts)
    auth = None if settings.auth is None else _with_password(settings.auth)
    login = Login(login_url, *auth.split(":", 1)) if login_url and auth else None
    if settings.site_url:
        settings = replace(settings, site_url=typed_url(settings.site_url))
    passwords = {
        site_of(start): f"Authorization: Basic {b64encode(password.encode()).decode()}"
        for text, start in zip(typed, starts, strict=True)
        if (password := typed_password(text) or (None if login else auth))
        and roots.root_of(start) is None
    }
    access = Access(
        tuple(map(_header, settings.header)),
        tuple(read_cookies(settings.cookies)) if settings.cookies else (),
        passwords,
        proxies_for(settings),
        login,
        _client_certificate(settings),
    )
    given = frozenset(
        name for name, value in options.items() if value is not None or name in LIFTED_BY_NONE
    )
    routed = tuple(dict.fromkeys(map(with_route_of, typed, starts)))
    return Plan(
        routed if settings.render else tuple(dict.fromkeys(starts)),
        settings,
        access,
        given,
        folders or {},
        authorities=authorities_for(settings),
        uses_credentials=access.has_credentials,
        routed_starts=routed,
    )


def _check_selectors(settings: Settings) -> None:
    LinkChooser(settings.follow)  # it raises for one that is not valid
    for selector in (settings.click, settings.wait):
        if selector is not None:
            check_css(selector)


def _implies_render(settings: Settings, options: Mapping[str, Any]) -> bool:
    in_browser = [name for name in BROWSER_OPTIONS if getattr(settings, name)]
    if in_browser and options.get("render") is not None and not settings.render:
        raise InputError(f"{flag(in_browser[0])} needs a browser, so leave out --no-render.")
    return bool(in_browser)


def _with_password(auth: str) -> str:
    """`USER:PASSWORD`. The text is not quoted in a message, since it may be a secret."""
    if ":" in auth:
        return auth
    if (password := _secret("SITEWALK_PASSWORD", "Password: ")) is None:
        raise InputError("--auth needs a password: set SITEWALK_PASSWORD, or give USER:PASSWORD.")
    return f"{auth}:{password}"


def _client_certificate(settings: Settings) -> ClientCertificate | None:
    if settings.cert is None:
        if settings.key is not None:
            raise InputError("--key is the key of a client certificate. Add --cert FILE.")
        return None
    from sitewalk.crawling.client_certificate import read_client_certificate

    return read_client_certificate(settings.cert, settings.key, _key_password)


def _key_password(file: str) -> str:
    if (password := _secret("SITEWALK_KEY_PASSWORD", f"Password for {file}: ")) is None:
        raise InputError(f"{file} needs a password: set SITEWALK_KEY_PASSWORD.")
    return password


def _secret(variable: str, prompt: str) -> str | None:
    if secret := os.environ.get(variable):
        return secret
    if can_prompt():
        from getpass import getpass

        with suppress(EOFError):
            return getpass(prompt)
    return None


def _login_url(settings: Settings, starts: Sequence[str]) -> str:
    if not starts:
        raise InputError("--login is for a site, and a folder is read from the disk.")
    if settings.auth is None:
        raise InputError("--login needs a user's name and password. Add --auth USER.")
    text = (settings.login or "").strip()
    is_path = not looks_like_url(text) or _SCRIPT.match(text)
    url = try_resolve(text, starts[0]) if is_path else typed_url(text)
    if url is None:  # the text is not quoted, since it may be a secret
        raise InputError("--login takes the URL or path of the page that has the login form.")
    origins = set(map(origin_of, starts))
    if origin_of(url) not in origins and f"http://{site_of(url)}" not in origins:
        raise InputError(
            f"A password goes only to a start site, and {origin_of(url)} is not one. "
            "Start there, or log in with a browser and give its cookies with --cookies."
        )
    return url


def _header(text: str) -> str:
    match = _HEADER.fullmatch(text.strip())
    if not match:  # the text is not quoted, since it may be a secret
        raise InputError('--header takes one line of the form "Name: value".')
    if match[1].lower() == "user-agent":
        raise InputError("Set the User-Agent with --user-agent, so that robots.txt is read for it.")
    return f"{match[1]}: {match[2]}" if match[2] else f"{match[1]};"  # libcurl's empty header
