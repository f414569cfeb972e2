"""Whether a crawl file was made from what a plan names. An address alone does not tell."""

import os
import zlib
from dataclasses import replace
from typing import Any

from sitewalk.crawling.sources import first_root
from sitewalk.plan import Plan
from sitewalk.urls.parts import site_of


def is_same_source(plan: Plan, meta: dict[str, Any]) -> bool:
    """Folders are compared by where they lie: many have one address, and one may have many."""
    theirs = meta.get("real_folders")
    if theirs is None:
        by_site = {_former_site(folder): folder for folder in plan.real_folders.values()}
        theirs = {url: by_site[site_of(url)] for url in meta["starts"] if site_of(url) in by_site}
    ours = {plan.real_folders.get(url, url) for url in plan.starts}
    return ours == {theirs.get(url, url) for url in meta["starts"]}


def source_of(meta: dict[str, Any]) -> str:
    """For a message."""
    first, *others = meta["starts"]
    folder = meta.get("real_folders", {}).get(first)
    return (f"the folder {folder}" if folder else first) + (" and more" if others else "")


def at_site_url(plan: Plan) -> Plan:
    """The plan with its first source, if that is a folder, at the address in its settings."""
    old, new = plan.starts[0], first_root(plan.settings.site_url)
    if old not in plan.folders:
        return plan
    moved = {old: new}
    return replace(
        plan,
        starts=tuple(dict.fromkeys([new, *plan.starts[1:]])),
        folders={moved.get(root, root): name for root, name in plan.folders.items()},
        real_folders={moved.get(root, root): name for root, name in plan.real_folders.items()},
    )


def _former_site(folder: str) -> str:
    """Earlier releases served a folder on a port that its place gave, and kept only that."""
    return f"127.0.0.1:{20000 + zlib.crc32(os.fsencode(folder)) % 10000}"
