"""The keyword options of a crawl, for type checkers and editors. `settings.py` explains each."""

from collections.abc import Iterable
from os import PathLike
from typing import Literal, TypedDict


class CrawlOptions(TypedDict, total=False):
    """None lifts a stored `depth`, `max_pages`, `click` or `wait`. Else it is as if not given."""

    urls_from: str | PathLike[str] | None
    site_url: str | None
    depth: int | None
    max_pages: int | None
    max_time: float | None
    include: str | Iterable[str] | None
    exclude: str | Iterable[str] | None
    follow: str | Iterable[str] | None
    under_path: bool | None
    subdomains: bool | None
    sitemaps: bool | None
    revisit: str | PathLike[str] | None
    unlinked: bool | None
    obey_nofollow: bool | None
    follow_traps: bool | None
    follow_actions: str | Iterable[str] | None

    assets: bool | None
    external: bool | None
    images: bool | None
    files: bool | None
    render: bool | None
    scroll: bool | None
    click: str | None
    wait: str | None

    delay: float | Literal["auto"] | None
    connections: int | None
    robots: str | None
    ignore_robots: bool | None
    user_agent: str | None
    timeout: float | None
    retries: int | None
    max_wait: float | None

    header: str | Iterable[str] | None
    cookies: str | PathLike[str] | None
    auth: str | None
    login: str | None
    cert: str | PathLike[str] | None
    key: str | PathLike[str] | None
    resolve: str | Iterable[str] | None
    proxy: str | None
    ca_cert: str | PathLike[str] | None
    insecure: bool | None
    allow_private: bool | None

    max_page_size: int | None
    max_image_size: int | None
    max_file_size: int | None

    fresh: bool | None
    since: str | PathLike[str] | None
    retry_failed: bool | None
    workers: int | None
    cluster: str | None
    browser: str | PathLike[str] | None
