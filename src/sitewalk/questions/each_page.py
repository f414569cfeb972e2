"""Runs a function on each stored page: in this process, or in several if there is much to read.

Run as a module, it is one of those helpers.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, TypeVar

from sitewalk.errors import SitewalkError
from sitewalk.settings import MIB
from sitewalk.store.reader import PageRef, Pages, Reader
from sitewalk.system.processes import rare_collections, start_module, usable_cores
from sitewalk.system.signals import leave_stopping_to_parent
from sitewalk.web.results import StoredPage

T = TypeVar("T")

WORTH_HELPERS = 24 * MIB
_MOST_HELPERS = 8
_BATCH = 16


def each_page(
    reader: Reader, pages: Pages, task: Callable[[StoredPage], T]
) -> Iterator[tuple[PageRef, T]]:
    """The results in the order of `pages`. The task and its results must be picklable."""
    helpers = min(usable_cores(), _MOST_HELPERS)
    if helpers < 2 or len(pages) <= _BATCH or not pages.hold_at_least(WORTH_HELPERS):
        yield from ((page, task(reader.load(page))) for page in pages)
        return
    batches = [pages.ids[start : start + _BATCH] for start in range(0, len(pages), _BATCH)]
    with ExitStack() as stack:
        processes = []
        for _ in range(helpers):
            processes.append(stack.enter_context(start_module(__name__, stdout=subprocess.PIPE)))
            stack.callback(processes[-1].kill)
        for number, process in enumerate(processes):
            assert process.stdin is not None
            with process.stdin as pipe:
                pickle.dump((reader.path, task, batches[number::helpers]), pipe)
        for number, ids in enumerate(batches):
            batch = [reader.page(id) for id in ids]
            yield from zip(batch, _next_results(processes[number % helpers], batch), strict=True)


def _next_results(process: "subprocess.Popen[bytes]", batch: Sequence[PageRef]) -> Any:
    assert process.stdout is not None
    try:
        results = pickle.load(process.stdout)
    except (EOFError, pickle.UnpicklingError):
        raise SitewalkError(
            f"A helper process died near {batch[0].url}. Is memory short?"
        ) from None
    if isinstance(results, Exception):
        raise results
    return results


def _help() -> None:
    leave_stopping_to_parent()
    path, task, batches = pickle.load(sys.stdin.buffer)
    reader = Reader(path)
    for ids in batches:
        try:
            results: object = [task(reader.load(reader.page(id))) for id in ids]
        except Exception as error:
            results = error
        pickle.dump(results, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    try:
        with rare_collections():
            _help()
    except (OSError, EOFError):  # the asker has gone; Windows raises no BrokenPipeError for that
        os._exit(0)
