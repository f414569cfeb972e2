"""No output costs the user a file."""

import os
import stat
import subprocess
from pathlib import Path

import pytest
from PIL import Image

import sitewalk
from tests.support.running import command, run
from tests.support.server import page
from tests.support.systems import as_user, symlink, windows_lacks

TABLE = "<table id=CS111-Project4b><tr><td>1<td>2<tr><td>2<td>3</table>"


@pytest.fixture
def server(serve):
    server = serve({"/": page("/a", extra=TABLE), "/a": ""})
    sitewalk.crawl(server.url, "site.db").close()
    server.log.clear()
    return server


@pytest.fixture
def build():
    Path("build").mkdir()
    Path("build/index.html").write_text(page("data.csv", extra="<img src=logo.png>"))
    Path("build/orphan.html").write_text("No link leads here")
    Path("build/data.csv").write_text("a,b")
    Image.new("RGB", (4, 4), "red").save("build/logo.png")


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "sitewalk pages URL -o site.db --format csv",
        "sitewalk pages URL -o site.db-wal --format csv",
        "sitewalk crawl URL -o site.db-wal",
        "sitewalk sql site.db select -o hard.csv",
        "sitewalk robots URL -o soft.png --format csv",
        "sitewalk links URL --histogram soft.png",
        "sitewalk tables URL --table 0 --plot soft.png",
        "sitewalk report URL -o site.db",
        "sitewalk export URL --to dot -o hard.csv",
        "sitewalk pages URL --cookies jar.txt -o jar.txt",
        "sitewalk robots --urls-from urls.csv -o urls.csv",
        "sitewalk tables saved.html -o ./saved.html --format csv",
        "sitewalk report edges.json -o edges.json",
        "sitewalk check URL --baseline site.db --save hard.csv",
        "sitewalk pages URL --save new.csv -o new.csv",
        "sitewalk links URL --histogram new.png -o new.png --format csv",
        "webcrawler -c URL plot.png site.db",
        "webcrawler -c URL plot.png a.csv --links a.csv",
        "webcrawler -p URL soft.png a.csv",
    ],
)
def test_a_crawl_an_input_or_another_output_is_not_written_over(server, line):
    os.link("site.db", "hard.csv")
    if "soft.png" in line:
        symlink("soft.png", "site.db")
    Path("jar.txt").write_text("# Netscape HTTP Cookie File\n")
    Path("urls.csv").write_text(server.url)
    Path("saved.html").write_text(TABLE)
    Path("edges.json").write_text('{"edges": []}')
    before = files()
    program, *arguments = line.replace("URL", server.url).split()
    result = run(*arguments, program=program)
    assert result.status == (2 if program == "sitewalk" else 1) and "write over" in result.err
    assert (files(), server.log) == (before, [])


@pytest.mark.parametrize(
    "line",
    [
        "report build -o build/index.html",
        "report build -o build/orphan.html",
        "report build -o link.html",
        "check build -o build/data.csv",
        "links build --histogram build/logo.png",
        "images build --dir build --filter sepia",
    ],
)
def test_the_folder_being_read_is_not_written_over(build, line):
    if "link.html" in line:
        symlink("link.html", "build/orphan.html")
    before = files()
    assert run(*line.split(), "-q").refused("write over")
    assert files() == before


@pytest.mark.parametrize(
    "line",
    [
        "report build -o build/r.html",
        "export build --site-url a.test --to sitemap -o build/sitemap.xml",
    ],
)
def test_results_can_be_kept_in_that_folder_and_renewed(build, line):
    assert run(*line.split()).status == run(*line.split()).status == 0


def test_the_demo_replaces_no_other_crawl(server):
    Path("site.db").rename("demo.db")
    before = files()
    assert run("demo", ".").refused("another site") and files() == before


def test_the_api_has_the_same_guards(server, build, crawl):
    from sitewalk.classic import crawl_page, sepia

    before, site = files(), crawl("build")
    for write in (
        lambda: site.report("build/index.html"),
        lambda: site.export("edges", "site.db"),
        lambda: crawl_page(server.url, 1, "site.db"),
        lambda: sepia("build/logo.png").save("site.db"),
    ):
        with pytest.raises(sitewalk.InputError, match="write over"):
            write()
    assert files() == before


@pytest.mark.parametrize(
    "line",
    [
        "crawl URL -o locked/a.db",
        "crawl URL -o /dev/null",
        "pages URL -o locked/a.csv",
        "pages URL -o kept.csv",
        "pages URL -o dangling.csv",
        f"pages URL -o {'x' * 300}.csv",
        "pages URL --save locked/a.db",
        "report URL -o locked/a.html",
        "links URL --histogram locked/a.png",
        "export URL --to markdown -o locked/text/pages",
        "images URL --dir kept.csv/images",
    ],
)
def test_a_place_that_cannot_be_written_is_named_before_the_crawl(server, line):
    Path("locked").mkdir(0o555)
    Path("kept.csv").touch(0o444)
    symlink("dangling.csv", "no/where.csv")
    arguments = line.replace("URL", server.url).split()
    assert run(*arguments, **as_user()).refused(arguments[-1])
    assert server.log == []


def test_standard_output_is_written_into_even_if_it_is_a_file(server):
    windows_lacks("/dev/stdout")
    records = run("links", "site.db").out
    assert run("links", "site.db", "-o", "/dev/stdout").out == records
    line = " ".join(command("links", "site.db", "-o"))
    script = f"{{ echo a; {line} /dev/stdout; {line} /dev/fd/3 3>&1; echo z; }} > log"
    subprocess.run(["bash", "-c", script], check=True)
    assert Path("log").read_text() == f"a\n{records}{records}z\n"


@pytest.mark.parametrize("line", ["links site.db", "export site.db --to warc", "report site.db"])
def test_a_named_pipe_is_written_into(server, line):
    windows_lacks("named pipes among its files")
    os.mkfifo("pipe")
    with subprocess.Popen(command(*line.split(), "-o", "pipe")) as process:
        assert len(Path("pipe").read_bytes()) > 30
    assert process.returncode == 0 and Path("pipe").is_fifo()


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_keeps_its_mode_and_a_link_stays_one(server, mode):
    Path("a.csv").touch()
    Path("a.csv").chmod(mode)
    symlink("link.csv", "a.csv")
    assert run("links", "site.db", "-o", "link.csv").status == 0
    assert Path("link.csv").is_symlink() and Path("a.csv").read_text().startswith("url,")
    assert stat.S_IMODE(Path("a.csv").stat().st_mode) == mode
