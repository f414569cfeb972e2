"""`--revisit`: the paths of an earlier crawl, as URLs of the site that has taken its place."""

import logging
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from sitewalk.errors import InputError
from sitewalk.plan import Plan
from sitewalk.policy.actions.markup import label_sign
from sitewalk.schedule.scheduler import Scheduler
from sitewalk.store.queries import one_url, versions
from sitewalk.store.reader import Reader
from sitewalk.urls.globs import Globs
from sitewalk.urls.parts import folder_of, origin_of, target_of
from sitewalk.urls.roots import Roots
from sitewalk.urls.routes import route_of

log = logging.getLogger("sitewalk")

_AT_ONCE = 2000  # in one turn of the loop


class Revisits:
    """It reads the old file at once, so that a bad one is refused before anything is written."""

    def __init__(self, plan: Plan, path: Path) -> None:
        self._start = plan.starts[0]
        self._targets: Iterator[str] | None = None
        self._origin: str | None = None
        if plan.settings.revisit is None:
            return
        old = Path(plan.settings.revisit)
        is_this_file = old.exists() and path.exists() and old.samefile(path)
        if "revisit" not in plan.given and (is_this_file or not old.exists()):
            log.warning(
                f"{old} has gone, so only those of its paths that are queued are revisited."
            )
            return
        if is_this_file:
            raise InputError(f"--revisit never changes {old}. Name a new file with -o.")
        if old.is_dir():
            raise InputError(f"--revisit takes a crawl file. Crawl the folder {old} first.")
        with closing(Reader(old)) as reader:
            self._targets = iter(_targets(reader, plan))

    def feed(self, scheduler: Scheduler, reader: Reader) -> None:
        """Pass on the next URLs, once the file says where the start URL lands."""
        if self._targets is None:
            return
        if self._origin is None:
            home = reader.home()
            if one_url.fate_of(reader, home).state == "queued":
                return
            self._origin = origin_of(home if scheduler.is_on_site(home) else self._start)
        if urls := [self._origin + target for target in islice(self._targets, _AT_ONCE)]:
            scheduler.revisit(urls)
        else:
            self._targets = None


def _targets(old: Reader, plan: Plan) -> list[str]:
    """If the crawls start in different folders, a path is also tried in the new one."""
    site_of = Roots(old.folders).site_of  # what lies beside a folder on its host is another site
    site = site_of(old.home()).removeprefix("www.")
    acting = Globs(old.plan.settings.follow_actions)  # leave to request those was for that crawl
    labelled = _labelled_as_acting(old) if plan.uses_credentials else set()
    targets = [
        target_of(url)
        for url in versions.pages_and_redirects(old)
        if site_of(url).removeprefix("www.") == site and not (acting.match(url) or url in labelled)
    ]
    if not plan.settings.render:
        targets = [each for each in targets if not route_of(each)]
    if len(old.plan.starts) > 1 or len(plan.starts) > 1:
        return targets
    old_folder, new_folder = folder_of(old.plan.starts[0]), folder_of(plan.starts[0])
    is_move = (
        old_folder != new_folder
        and all(f"{each}/".startswith(old_folder) for each in targets if each != "/")
        and not (
            new_folder.startswith(old_folder)
            and any(each.startswith(new_folder) for each in targets)
        )
    )
    if not is_move:
        return targets
    inside = (each for each in targets if each.startswith(old_folder))
    moved = [new_folder + each.removeprefix(old_folder) for each in inside]
    return moved if plan.folders else targets + moved  # nothing is served outside a folder


def _labelled_as_acting(old: Reader) -> set[str]:
    """A guest may follow a link that says "Delete". With credentials, nobody does."""
    return {url for url, label in versions.link_labels(old) if label_sign(label, url)}
