"""Why a URL failed or was skipped. The values are public, in the `reason` column of `pages`."""

from enum import StrEnum


class Reason(StrEnum):
    # The request gave no usable answer.
    DNS = "dns"
    CONNECT = "connect"
    TLS = "tls"
    PROXY = "proxy"
    TIMEOUT = "timeout"
    CONNECTION = "connection"
    TRUNCATED = "truncated"
    CORRUPT = "corrupt"
    PROTOCOL = "protocol"
    INVALID_URL = "invalid-url"
    TOO_LARGE = "too-large"
    UNREADABLE = "unreadable"
    CRASHED = "crashed"
    BROWSER = "browser"  # it ends the crawl, so no row has it

    # One of our rules kept the URL from being requested.
    ROBOTS = "robots"
    OFF_SITE = "off-site"
    ASSET = "asset"
    DEPTH = "depth"
    MAX_PAGES = "max-pages"
    EXCLUDED = "excluded"
    NOFOLLOW = "nofollow"
    NOT_FOLLOWED = "not-followed"  # no link to it matches --follow
    TRAP = "trap"
    IMPORTS = "imports"
    ACTION = "action"
    PRIVATE = "private"
    LIVE_SITE = "live-site"  # of a crawl that --resolve sends to a staging server
    TOO_LONG = "too-long"
    CDN = "cdn"
    BUSY = "busy"
    PROXIED = "proxied"
    NOT_ARCHIVED = "not-archived"  # the WARC files that were read have no whole answer for it

    # The URL may have an answer.
    REDIRECT_LOOP = "redirect-loop"
    WARNING = "warning"
