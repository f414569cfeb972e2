"""The course interfaces."""

import io
import json
import runpy
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import sitewalk
from sitewalk import classic
from sitewalk.classic import LinkValidator, crawl_page, next_path, parse_robots
from sitewalk.export.graph_formats import write_edges
from tests.support.manners import check_manners
from tests.support.running import run
from tests.support.server import Reply, page, redirect, text

EXAMPLES = Path(__file__).parents[2] / "examples/classic"
webcrawler, keywordhunter = (
    partial(run, program="webcrawler"),
    partial(run, program="keywordhunter"),
)


def files():
    return sorted(path.name for path in Path().iterdir())


def is_picture_of(path, draw):
    figure = Figure()
    draw(figure.add_subplot())
    figure.savefig(expected := io.BytesIO())
    return Image.open(path).size == (640, 480) and np.array_equal(
        Image.open(path), Image.open(expected)
    )


def png(*pixels):
    Image.fromarray(np.array(pixels, np.uint8)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    "line",
    [
        "",
        "-x URL a b",
        "-c URL a",
        "-c URL a b c",
        "-p URL a b --depth 1",
        "-i URL p -z",
        "-i URL p -k",
        "-i URL p -b 1 2 3 256",
        "-c a.png b.csv c",
        "-c URL a b --depth x",
        "-c URL a b --links",
        "-i URL p -s -g",
    ],
)
def test_invalid_arguments(serve, line):
    server = serve({})
    result = webcrawler(*line.replace("URL", server.url).split())
    assert (result.status, server.log, files()) == (1, [], [])
    assert "invalid arguments" in result.out and "usage" in result.out


def test_help():
    assert (webcrawler("-h").status, keywordhunter("-h").out[:5]) == (0, "usage")


class TestCounting:
    def test_every_occurrence_counts(self, serve):
        rules = "User-agent: other\nDisallow: /no"
        routes = {
            "/robots.txt": text(rules),
            "/": page("/a", "/b", "/b#x", "/no", "#top"),
            "/a": page("/b", "http://b.test/"),
            "/b": page(""),
        }
        server = serve(routes)
        assert webcrawler("-c", server.url, "p.png", "d.csv", "--links", "l.csv").status == 0
        assert Path("d.csv").read_bytes() == b"1.0,3.0\n2.0,1.0\n3.0,0.0\n4.0,1.0\n"
        assert Path("l.csv").read_text().startswith(f"{server.url}b,4\n{server.url},2\n")
        assert is_picture_of("p.png", lambda axes: axes.hist([2, 1, 4, 1, 1], bins=range(1, 6)))
        assert sorted(server.targets) == ["/", "/a", "/b", "/robots.txt"]
        assert files() == ["d.csv", "l.csv", "p.png"]

    def test_a_folders_own_robots_txt_is_obeyed_too(self, serve):
        routes = {
            "/robots.txt": text("User-agent: *\nDisallow: /lab/3/x"),
            "/lab/3/robots.txt": text("User-agent: *\nDisallow: /data"),
            "/lab/3": redirect("/lab/3/", 301),
            "/lab/3/": page("data/1", "x", "ok", "/data"),
            "*": page("/deeper"),
        }
        server = serve(routes)
        assert webcrawler("-c", f"{server.url}lab/3", "p.png", "d.csv", "--depth", 1).status == 0
        assert sorted(server.targets) == [
            "/data",
            "/lab/3",
            "/lab/3/",
            "/lab/3/ok",
            "/lab/3/robots.txt",
            "/robots.txt",
        ]

    def test_a_line_for_another_robot_is_named(self, serve):
        server = serve({"/robots.txt": text("User-agent: BadBot\nDisallow: /")})
        result = webcrawler("-c", server.url, "p.png", "d.csv")
        assert (result.status, files(), server.targets) == (1, [], ["/robots.txt"])
        assert "line 2: Disallow: /" in result.err and "sitewalk links" in result.err


class TestPlotting:
    @pytest.mark.parametrize("id", ["CS111-Project4b", "#CS111-Project4b"])
    def test_the_table_is_plotted(self, serve, id):
        rows = "<tr><th>x<th>a<th>b<tr><td>0.5<td>8702.45<td>14437<tr><td> <tr><td>-1<td>2e3<td>3"
        server = serve(
            {"/": f'<table><tr><td>9</table><table id="{id}">{rows}</table><a href=x>.</a>'}
        )
        assert webcrawler("-p", server.url, "p.png", "d.csv").status == 0
        assert Path("d.csv").read_bytes() == b"0.5,8702.45,14437.0\n-1.0,2000.0,3.0\n"
        assert is_picture_of(
            "p.png",
            lambda axes: axes.plot(
                [0.5, -1], [8702.45, 2000], "blue", [0.5, -1], [14437, 3], "green"
            ),
        )
        assert server.targets == ["/robots.txt", "/"]

    @pytest.mark.parametrize(
        ("path", "cause"),
        [("gone", "404"), ("no", "robots.txt"), ("plain", "no table"), ("bad", "row 2, column 2")],
    )
    def test_errors_write_nothing(self, serve, path, cause):
        bad = "<table id=CS111-Project4b><tr><td>1<td>2<tr><td>2<td>nan</table>"
        server = serve(
            {"/robots.txt": text("User-agent: *\nDisallow: /no"), "/plain": "", "/bad": bad}
        )
        result = webcrawler("-p", server.url + path, "p.png", "d.csv")
        assert (result.status, files()) == (1, []) and cause in result.err


PIXELS = [[(200, 100, 50), (0, 0, 0)], [(255, 255, 255), (1, 2, 4)]]


class TestImages:
    @pytest.mark.parametrize(
        ("flag", "function", "arguments", "corner"),
        [
            ("-s", "sepia", (), (164, 146, 114)),
            ("-g", "grayscale", (), (116, 116, 116)),
            ("-f", "flipped", (), (255, 255, 255)),
            ("-m", "mirrored", (), (0, 0, 0)),
            ("-k", "darken", (0.3,), (140, 70, 35)),
            ("-b", "make_borders", (10, 255, 0, 0), (255, 0, 0)),
        ],
    )
    def test_each_filter(self, serve, flag, function, arguments, corner):
        routes = {
            "/lab/3": redirect("/lab/3/"),
            "/lab/3/": "<img src=assets/a.png data-src=b.png>",
            "/lab/3/assets/a.png": Reply(png(*PIXELS)),
        }
        assert webcrawler("-i", f"{serve(routes).url}lab/3", "new_", flag, *arguments).status == 0
        assert files() == ["a.png", "new_a.png"] and Path("a.png").read_bytes() == png(*PIXELS)
        getattr(classic, function)("a.png", *arguments).save("same.png")
        assert Path("same.png").read_bytes() == Path("new_a.png").read_bytes()
        assert Image.open("same.png").getpixel((0, 0)) == corner

    def test_names_do_not_collide_and_a_failure_stops_nothing(self, serve):
        sources = ["/gone.png", "/a/x.png", "/b/x.png", "/p_x.png", "/script.py"]
        server = serve(
            {
                "/": "".join(f"<img src={each}>" for each in sources),
                "/gone.png": Reply(status=404),
                "*": Reply(png(*PIXELS)),
            }
        )
        for _ in range(2):
            result = webcrawler("-i", server.url, "p_", "-g")
            assert (result.status, len(files())) == (0, 8) and "gone.png" in result.err
        assert {"x.png", "p_x.png", "script.py.png"} < set(files())


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        *[
            ("https://cs.example.edu/hw/1", True),
            ("https://cs.example.edu/proj/images/cat.jpg", True),
            ("https://cs.example.edu", True),
        ],
        *[
            ("https://cs.example.edu/images/logo.png", False),
            ("https://cs.example.edu/database", False),
        ],
        *[
            ("https://example.edu", False),
            ("https://cs.example.edu.other.test/", False),
            ("mailto:a@example.edu", False),
        ],
    ],
)
def test_link_validator(url, allowed):
    assert (
        LinkValidator("https://cs.example.edu", ["/data", "/images"]).can_follow_link(url)
        is allowed
    )


def test_link_validator_with_a_folder_and_a_wildcard():
    validator = LinkValidator("https://a.test/lab/", ["/*.pdf"])
    paths = ("/lab", "/lab/x", "/lab/x/y.pdf", "/labs", "/lab/../x")
    assert [validator.can_follow_link(f"https://a.test{path}") for path in paths] == [
        True,
        True,
        False,
        False,
        False,
    ]


def test_parse_robots(serve):
    rules = text(
        "User-agent: a\nDisallow: /b # c\nDisallow:\nAllow: /d\nUser-agent: b\ndisallow: /a"
    )
    server = serve(
        {"/robots.txt": rules, "/lab/robots.txt": rules, "/down/robots.txt": Reply(status=500)}
    )
    assert parse_robots(server.origin) == parse_robots(f"{server.url}lab/") == ["/b", "/a"]
    assert parse_robots(f"{server.url}none") == parse_robots(serve({}).url) == []
    with pytest.raises(sitewalk.CrawlError, match="500"):
        parse_robots(f"{server.url}down")


class TestKeywordhunter:
    def test_it_stops_at_a_nearest_page(self, serve):
        home = page("/c", "/b?x=1", "/a", "/0")
        server = serve(
            {
                "/": home,
                "/0": Reply("Key", 404),
                "/a": page("/deep", title="key"),
                "*": "one\r\n<!-- Key -->\r\nKey",
            }
        )
        result = keywordhunter(server.url, "Key", "pages")
        assert (result.status, result.out) == (0, f"{server.url}b?x=1:2: <!-- Key -->\n")
        assert server.targets == ["/robots.txt", "/", "/0", "/a", "/b?x=1"]
        assert (
            server.log[0].headers["user-agent"]
            == f"keywordhunter/{sitewalk.__version__} sitewalk/{sitewalk.__version__}"
        )
        host = f"127.0.0.1_{server.port}"
        assert sorted(path.name for path in Path("pages").iterdir()) == [
            f"{host}.html",
            f"{host}_a.html",
            f"{host}_b_x=1.html",
        ]
        assert Path(f"pages/{host}.html").read_text() == home

    def test_it_goes_five_deep(self, serve):
        server = serve({f"/{n}": page(n + 1, title=f"depth{n}") for n in range(9)})
        assert keywordhunter(f"{server.url}0", "depth5").out.startswith(f"{server.url}5:1: ")
        result = keywordhunter(f"{server.url}0", "depth6")
        assert (result.status, result.out, "/6" in server.targets) == (0, "not found\n", False)

    def test_failures_exit_1(self, serve):
        server = serve({"/": ""})
        Path("file").touch()
        for arguments in (
            [],
            [server.url],
            [f"{server.url}gone", "x"],
            [server.url, "x", "file/sub"],
            ["no url", "x"],
        ):
            assert keywordhunter(*arguments).status == 1


@pytest.mark.parametrize(
    ("base", "href", "result"),
    [
        ("https://a.test", "/", "https://a.test"),
        ("https://a.test/x/y", "../", "https://a.test/x"),
        ("https://a.test/lab/3", "assets/a.png", "https://a.test/lab/3/assets/a.png"),
        ("https://a.test/x", "y/z/", "https://a.test/x/y/z"),
        ("https://a.test/x", "www.b.test/Y/index.php", "http://www.b.test/Y"),
        ("https://a.test/x/y", "#main", "https://a.test/x/y"),
        ("https://a.test/x/p.html", "Q", "https://a.test/x/Q"),
        ("https://a.test/x", "genindex.html", "https://a.test/x/genindex.html"),
        ("https://a.test/x", "index.php?a=1", "https://a.test/x/index.php?a=1"),
    ],
)
def test_next_path(base, href, result):
    assert next_path(base, href) == result


class TestCrawlPage:
    def test_edges_and_requests(self, serve):
        routes = {
            "/robots.txt": text("User-agent: *\nDisallow: /no/\nDisallow: /tidy$"),
            "/": page(
                "docs/",
                "docs/index.html",
                "#top",
                "f.pdf",
                "/no/",
                "/tidy/",
                "/down",
                "http://b.test/",
            ),
            "/docs": redirect("/docs/", 301),
            "/docs/": page("a.html", "../index.html"),
            "/docs/a.html": page("/too-deep"),
            "/f.pdf": Reply(page("/in-pdf"), type="application/pdf"),
            "/down": Reply(status=500),
        }
        server = serve(routes)
        edges = crawl_page(server.origin, 2, "e.json", delay=0)
        assert json.loads(Path("e.json").read_text()) == {"base_url": server.origin, "edges": edges}
        assert [[end.removeprefix(server.origin) for end in edge] for edge in edges] == [
            *(["", to] for to in ("/docs", "", "/f.pdf", "/no", "/tidy", "/down")),
            *(["/docs", to] for to in ("/docs/a.html", "")),
        ]
        assert server.targets == [
            "/robots.txt",
            "/",
            "/docs",
            "/down",
            "/f.pdf",
            "/docs/",
            "/docs/a.html",
        ]

    def test_it_waits_a_second_and_keeps_the_file_current(self, serve):
        seen = []
        server = serve(
            {
                "/": page("/a"),
                "/a": lambda _: seen.append(json.loads(Path("e.json").read_text())) or "",
            }
        )
        edges = crawl_page(server.origin, 1, "e.json")
        assert seen[0]["edges"] == edges != []
        check_manners(server.log, robots={server.origin: ""}, delay=1)


def test_the_drop_in_files(serve, monkeypatch):
    server = serve({"/": page("/")})
    imports = "from webcrawler import parse_robots; from LinkValidator import LinkValidator; from image_processing import sepia, make_borders; from crawler import next_path, crawl_page"
    assert subprocess.run([sys.executable, "-B", "-c", imports], cwd=EXAMPLES).returncode == 0
    assert (
        b"invalid arguments"
        in subprocess.run([sys.executable, EXAMPLES / "webcrawler.py"], capture_output=True).stdout
    )
    monkeypatch.setattr(sys, "argv", ["webcrawler.py", "-c", server.url, "p.png", "d.csv"])
    runpy.run_path(str(EXAMPLES / "webcrawler.py"), run_name="__main__")
    assert Path("d.csv").read_text() == "1.0,0.0\n2.0,1.0\n"
    assert is_picture_of("p.png", lambda axes: axes.hist([2], bins=[1, 2, 3]))


def test_a_reader_that_holds_the_edges_file_does_not_end_the_crawl(serve, monkeypatch):
    server, refusals = serve({"/": page("/a"), "/a": page("/b"), "/b": ""}), [PermissionError()]

    def write_unless_held(name, edges, file):
        if edges and refusals:
            raise refusals.pop()
        write_edges(name, edges, file)

    monkeypatch.setattr("sitewalk.classic.edges.write_edges", write_unless_held)
    edges = crawl_page(server.url, 2, "edges.json", delay=0)
    assert len(edges) == 2 and json.loads(Path("edges.json").read_bytes())["edges"] == edges
