"""Whether a crawl file was made from what a plan names. An address alone does not tell."""

import os
import zlib
from dataclasses import replace
from typing import Any

from sitewalk.crawling.sources import first_root
from sitewalk.plan import Plan
from sitewalk.urls.parts import site_of
from sitewalk.urls.routes import document_of


def with_comparable_starts(plan: Plan, meta: dict[str, Any]) -> tuple[Plan, dict[str, Any]]:
    """The plan and the file's `meta`, with the same start URLs if only --render tells them apart.

    Only a rendered crawl keeps the route of a start URL, and the file may be what asks for that.
    """
    stored = meta["starts"]
    if set(map(document_of, stored)) != set(map(document_of, plan.starts)):
        return plan, meta
    was_rendered = meta["settings"].get("render", False)
    is_decided = "render" in plan.given or plan.settings.fresh
    if is_decided and plan.settings.render != was_rendered:  # so the crawl starts afresh
        return plan, {**meta, "starts": plan.starts}
    has_routes = any(url != document_of(url) for url in stored)
    if has_routes:
        return replace(plan, starts=plan.routed_starts or plan.starts), meta
    if plan.settings.fresh:
        return plan, {**meta, "starts": plan.starts}
    return replace(plan, starts=tuple(dict.fromkeys(map(document_of, plan.starts)))), meta


def is_same_source(plan: Plan, meta: dict[str, Any]) -> bool:
    """Folders are compared by where they lie: many have one address, and one may have many."""
    theirs = _folders_in(meta, plan)
    ours = {plan.real_folders.get(url, url) for url in plan.starts}
    return ours == {theirs.get(url, url) for url in meta["starts"]}


def source_of(meta: dict[str, Any]) -> str:
    """For a message."""
    if archives := list(meta.get("archives", {}).values()):
        return f"the archive {archives[0]}" + (" and more" if archives[1:] else "")
    first, *others = meta["starts"]
    folder = meta.get("real_folders", {}).get(first)
    return (f"the folder {folder}" if folder else first) + (" and more" if others else "")


def at_stored_addresses(plan: Plan, meta: dict[str, Any]) -> Plan:
    """A resumed crawl keeps the addresses of its file, unless it has a new `--site-url`."""
    root_of = {folder: root for root, folder in _folders_in(meta, plan).items()}
    starts = list(meta["starts"])
    first_folder = plan.real_folders.get(plan.starts[0])
    if first_folder and plan.settings.site_url != meta["settings"].get("site_url"):
        new_root = first_root(plan.settings.site_url)
        starts[starts.index(root_of[first_folder])] = new_root
        root_of[first_folder] = new_root
    roots = {old: root_of[folder] for old, folder in plan.real_folders.items()}
    return replace(
        plan,
        starts=tuple(dict.fromkeys(starts)),
        folders={roots[old]: name for old, name in plan.folders.items()},
        real_folders={roots[old]: name for old, name in plan.real_folders.items()},
    )


def _folders_in(meta: dict[str, Any], plan: Plan) -> dict[str, str]:
    """The file's, by their roots. An older file does not name them, but their ports tell."""
    if "real_folders" in meta:
        return dict(meta["real_folders"])
    by_site = {_former_site(folder): folder for folder in plan.real_folders.values()}
    return {url: by_site[site_of(url)] for url in meta["starts"] if site_of(url) in by_site}


def _former_site(folder: str) -> str:
    """Earlier releases served a folder on a port that its place gave, and kept only that."""
    return f"127.0.0.1:{20000 + zlib.crc32(os.fsencode(folder)) % 10000}"
