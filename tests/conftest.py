import os
import re
import shutil
import signal
from contextlib import ExitStack
from pathlib import Path

import hypothesis
import pytest
import trustme

import sitewalk

pytest.register_assert_rewrite("tests.support")

from tests.support.missing import skip_or_fail  # noqa: E402
from tests.support.server import Server  # noqa: E402

# A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Or each command that imports NumPy starts threads, which spin for longer than the import takes.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# The tests themselves run with PYTHONUTF8 on Windows, but the commands that they start must not.
_SURROUNDINGS = re.compile("_proxy$|^SSL_CERT_|_CA_BUNDLE$|^PYTHONUTF8$", re.IGNORECASE)

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if "data" in item.fixturenames and "data" not in _parameters_of(item):
            item.add_marker("test_set")


def _parameters_of(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


@pytest.fixture(autouse=True)
def clean_surroundings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if _SURROUNDINGS.search(name):
            monkeypatch.delenv(name)


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(routes, *where, **options):
            server = Server(routes, *where, **options)
            stack.callback(server.stop)
            return server

        yield start


@pytest.fixture
def authority():
    authority = trustme.CA()
    authority.cert_pem.write_to_path("ca.pem")
    return authority


@pytest.fixture
def crawl():
    """`sitewalk.crawl`, with each site closed after the test."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(
            sitewalk.crawl(*arguments, **options)
        )


@pytest.fixture
def fates():
    """Crawls a server, and maps each path to its row of `pages`."""

    def run(server, file=None, *, start="/", **options):
        with sitewalk.crawl(server.origin + start, file, **options) as site:
            return {row.url.removeprefix(server.origin): row for row in site.pages()}

    return run


@pytest.fixture(scope="session")
def data():
    if not os.environ.get("SITEWALK_TEST_DATA"):
        stop = pytest.fail if os.environ.get("CI") else skip_or_fail
        stop("SITEWALK_TEST_DATA does not name the folder of public test sets")
    return Path(os.environ["SITEWALK_TEST_DATA"]).resolve()


@pytest.fixture(scope="session")
def program():
    """Finds a program that the test cannot do without."""

    def find(name):
        if path := shutil.which(name):
            return path
        return skip_or_fail(f"{name} is not on PATH; install it with your system's package manager")

    return find
