"""`python -m bench.partial_crawl FILE PAGES`: crawl the generated site until so many are in FILE.

It notes in FILE.first how many seconds passed before its first request.
"""

import sys
import time
from pathlib import Path

from bench.harness import GENERATED_START
from sitewalk import Crawl

file, pages = sys.argv[1], int(sys.argv[2])
began, first_request = time.perf_counter(), []


def watch(progress):
    if progress.requests and not first_request:
        first_request.append(time.perf_counter() - began)
        Path(f"{file}.first").write_text(str(first_request[0]))
    if progress.pages >= pages:
        sys.exit()


with Crawl(GENERATED_START, file, progress=watch) as crawl:
    crawl.finish().close()
