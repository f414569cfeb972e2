"""`python -m bench [PART...]`, inside `tools/loopback-only`."""

import socket
import sys
from importlib import import_module

from bench.harness import missed

PARTS = (
    "exact",
    "warc",
    "apps",
    "single_page",
    "speed",
    "mirror",
    "latency",
    "blog",
    "questions",
    "extract",
    "search",
    "content",
    "articles",
    "text",
    "text_speed",
    "again",
    "replay",
    "audit",
    "lychee",
    "tracing",
    "report",
    "hosts",
    "scale",
    "chaos",
    "seeds",
)

if [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))]:
    sys.exit("The real sites link to the internet. Run this under tools/loopback-only.")
for part in sys.argv[1:] or PARTS:
    module = import_module(f"bench.{part}")
    print(f"\n== {part}: {module.__doc__}", flush=True)
    module.main()
sys.exit(f"\nMissed: {'; '.join(missed)}" if missed else 0)
