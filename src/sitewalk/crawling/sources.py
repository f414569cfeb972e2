"""What a crawl starts from: URLs, and folders that are served while it runs."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from sitewalk.crawling.planning import make_plan
from sitewalk.files.inputs import Inputs
from sitewalk.plan import Plan
from sitewalk.policy.preview import public_folder
from sitewalk.settings import INPUT_OPTIONS, Settings
from sitewalk.store.reader import Reader
from sitewalk.urls.typed import typed_url


@contextmanager
def planned(sources: Sequence[str], options: Mapping[str, Any]) -> Iterator[Plan]:
    """The plan for some URLs and folders. The folders are served while it is in use."""
    site_url = Settings.of({"site_url": options.get("site_url")}).site_url
    with ExitStack() as stack:
        urls, folders = [], {}
        # A build is served where it will be published, so that its absolute paths work.
        prefix = public_folder(typed_url(site_url)) if site_url else ""
        for source in sources:
            if is_folder(source):
                from sitewalk.crawling.folder import serve_folder

                urls.append(stack.enter_context(serve_folder(Path(source), prefix)))
                folders[urls[-1]] = source
            else:
                urls.append(source)
        yield replace(make_plan(urls, options), folders=folders)


def inputs_of(plan: Plan, path: Path) -> Inputs:
    """The files that the crawl in `path` was made from, and any that their pages point to."""
    inputs = Inputs(getattr(plan.settings, name) for name in INPUT_OPTIONS)
    for root_url, folder in plan.folders.items():
        from sitewalk.crawling.folder import files_behind

        inputs.add(folder)
        with closing(Reader(path)) as reader:
            for file in files_behind(reader.urls(), root_url, Path(folder)):
                inputs.add(file)
    return inputs


def is_folder(source: str) -> bool:
    return "://" not in source and bool(source) and os.path.isdir(source)  # noqa: PTH112
