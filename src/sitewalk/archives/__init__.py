"""WARC files, read into a crawl file.

One pass over the files puts each capture's body into a spool. Then the frontier crawls the
captures in place of the network, so that roles and depths come about as in any crawl.
"""

from sitewalk.archives.importing import import_archives

__all__ = ["import_archives"]
