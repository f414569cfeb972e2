from contextlib import ExitStack

import pytest

import sitewalk
from tests.support.warcs import SITE, write


@pytest.fixture
def read():
    """Reads some records. Gives the site, and each path's row of `pages`."""
    with ExitStack() as stack:

        def run(*records, **options):
            site = stack.enter_context(sitewalk.open_warc(write("a.warc.gz", *records), **options))
            return site, {row.url.removeprefix(SITE): row for row in site.pages()}

        yield run
