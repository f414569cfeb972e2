"""Traces a problem on a built page to the file and line to edit.

A wrong line is worse than none, so each step gives up where it cannot be sure.
"""

from sitewalk.tracing.locating import locate

__all__ = ["locate"]
