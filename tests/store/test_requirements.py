"""The SQLite that we need, and how a file is named to it."""

import sqlite3
from pathlib import Path
from types import SimpleNamespace

import pytest

import sitewalk
from sitewalk.store import requirements
from sitewalk.store.header import sqlite_uri


@pytest.fixture
def server(serve):
    server = serve({"/": "An otter"})
    sitewalk.crawl(server.url, "a.db").close()
    server.log.clear()
    requirements.check_sqlite.cache_clear()
    return server


def test_an_old_sqlite_is_refused_before_any_request(server, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.26.0")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    for job in (lambda: sitewalk.crawl(server.url, "b.db"), lambda: sitewalk.open("a.db")):
        with pytest.raises(sitewalk.SitewalkError, match=r"3\.26\.0, and sitewalk needs 3\.30 or"):
            job()
    assert server.log == [] and [each.name for each in Path().iterdir()] == ["a.db"]


def test_without_fts5_only_search_is_refused(server, monkeypatch):
    monkeypatch.setitem(requirements._EXTENSIONS, "FTS5", "CREATE VIRTUAL TABLE a USING fts9(b)")
    with sitewalk.open("a.db") as site:
        assert len(list(site.find("otter"))) == 1
        with pytest.raises(sitewalk.SitewalkError, match="built without FTS5"):
            list(site.search("otter"))


@pytest.mark.parametrize(
    ("uri", "wanted"),
    [
        ("file:///C:/My%20site/a.db", "file:///C:/My%20site/a.db"),
        ("file://server/share/a.db", "file:////server/share/a.db"),
    ],
)
def test_a_network_share_is_no_host_to_sqlite(uri, wanted):
    assert sqlite_uri(SimpleNamespace(as_uri=lambda: uri)) == wanted
