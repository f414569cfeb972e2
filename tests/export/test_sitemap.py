"""`--to sitemap`: which files it writes, and which it leaves alone."""

import gzip
import os
from pathlib import Path

import pytest
from lxml import etree

import sitewalk
from sitewalk.cli.main import main
from sitewalk.export import sitemap
from tests.support.server import page


def written():
    """The URLs in each sitemap here."""
    files = {}
    for path in Path().glob("map*"):
        markup = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        files[path.name] = [each.text for each in etree.fromstring(markup).iter("{*}loc")]
    return files


@pytest.fixture
def hosts(serve, crawl):
    first = serve({"/": page("/a"), "/a": page(title="A")}, "127.0.0.2")
    second = serve({"/": page("/b"), "/b": page(title="B")})
    return crawl([first.url, second.url]), first, second


@pytest.fixture
def build():
    for name in ("build", "other"):
        Path(name).mkdir()
        Path(name, "index.html").write_text(page(title=name))


def test_each_host_has_a_file(hosts, caplog):
    site, first, second = hosts
    site.export("sitemap", "map.xml")
    name = f"map-127.0.0.1_{second.port}.xml"
    assert written() == {
        "map.xml": [first.url, f"{first.url}a"],
        name: [second.url, f"{second.url}b"],
    }
    assert name in caplog.text


def test_parts_and_indexes_are_gzipped_too_and_can_be_renewed(hosts, monkeypatch):
    site, first, second = hosts
    monkeypatch.setattr(sitemap, "MOST_URLS", 1)
    for _ in range(2):
        site.export("sitemap", "map.xml.gz")
    other = f"map-127.0.0.1_{second.port}"
    assert written() == {
        "map.xml.gz": [f"{first.url}map-1.xml.gz", f"{first.url}map-2.xml.gz"],
        "map-1.xml.gz": [first.url],
        "map-2.xml.gz": [f"{first.url}a"],
        f"{other}.xml.gz": [f"{second.url}{other}-1.xml.gz", f"{second.url}{other}-2.xml.gz"],
        f"{other}-1.xml.gz": [second.url],
        f"{other}-2.xml.gz": [f"{second.url}b"],
    }


@pytest.mark.parametrize("ending", [".xml", ".xml.gz"])
def test_a_file_of_the_users_is_not_lost_to_a_name_of_ours(hosts, monkeypatch, ending):
    monkeypatch.setattr(sitemap, "MOST_URLS", 1)
    mine = Path(f"map-2{ending}")
    mine.write_text(markup := "<urlset><url><loc>https://a.test/</loc></url></urlset>")
    with pytest.raises(sitewalk.InputError, match="write over map-2"):
        hosts[0].export("sitemap", f"map{ending}")
    assert list(Path().glob("map*")) == [mine] and mine.read_text() == markup


def test_a_device_gets_the_first_host_and_no_parts(hosts, monkeypatch, caplog):
    site, _, second = hosts
    site.export("sitemap", os.devnull)
    assert f"Left out: the pages of {second.origin}" in caplog.text
    monkeypatch.setattr(sitemap, "MOST_URLS", 1)
    with pytest.raises(sitewalk.InputError, match="needs 3 files"):
        site.export("sitemap", os.devnull)


def test_a_folder_needs_its_address_before_it_is_crawled(build, crawl, capsys):
    line = ["export", "build", "--save", "a.db", "--to", "sitemap", "-o", "map.xml"]
    assert main(line) == 2 and "--site-url" in capsys.readouterr().err
    assert not Path("a.db").exists()
    with pytest.raises(sitewalk.InputError, match="--site-url"):
        crawl("build").export("sitemap", "map.xml")
    Path("sitewalk.toml").write_text('site-url = "https://a.test/"')
    assert main(line) == 0 and written() == {"map.xml": ["https://a.test/"]}


def test_a_second_folder_has_no_address_and_is_left_out(build, crawl, caplog):
    crawl(["build", "other"], site_url="https://a.test/docs").export("sitemap", "map.xml")
    assert written() == {"map.xml": ["https://a.test/docs/"]}
    assert "Left out: 1 page in a folder" in caplog.text
