import os

import pytest


def skip_or_fail(reason):
    """A test that lacks a tool or a test set is skipped, but in CI, which has all, it fails."""
    stop = pytest.fail if os.environ.get("SITEWALK_REQUIRE_ALL") else pytest.skip
    stop(reason)
