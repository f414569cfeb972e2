"""sitewalk.toml and [tool.sitewalk]: where they are found, what they say, and what they may not."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sitewalk
from sitewalk.cli.config.file import ConfigFile, found_file
from sitewalk.cli.config.keys import entries_for
from sitewalk.cli.config.merging import parse_over
from sitewalk.cli.main import build_parser, main
from sitewalk.cli.sources import options_for_crawl
from sitewalk.settings import OPTIONS
from tests.support.running import run
from tests.support.server import page, text
from tests.support.systems import windows_lacks

PARSERS = build_parser()[1]
PUBLIC = "https://public.test/"  # only planned, and never asked


def write(content, name="sitewalk.toml"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def arguments(command, *words):
    file = found_file()
    parser = build_parser(command)[1][command]
    return parse_over(file, entries_for(command, file, PARSERS), parser, list(words))


def planned(*words):
    parsed = arguments("crawl", *words)
    return options_for_crawl(parsed)


def stored(file="site.db"):
    with sitewalk.open(file) as site:
        return site.options


@pytest.fixture
def cli(capsys):
    """The command in this process, since there are many cases: its status, output and messages."""

    def call(*words):
        status = main(words)
        out, err = capsys.readouterr()
        assert "Unexpected" not in err
        return status, out, err

    return call


@pytest.fixture
def server(serve):
    routes = {"/": page("/a", "/b", "/gone", extra="<img src=/i.png>"), "/a": page("/deep")}
    return serve({**routes, "/b": "b", "/deep": "deep"})


def test_a_found_file_steers_the_real_command_and_says_so(server):
    write('exclude = ["/a"]\nassets = false\n[check]\nformat = "json"\n[pages]\nlimit = 0')
    result = run("check", server.url, "--exclude", "/b")
    assert [each["url"] for each in result.json] == [f"{server.url}gone"]
    assert result.err.startswith("Using the options in sitewalk.toml.\n")
    assert sorted(server.targets) == ["/", "/gone", "/robots.txt"]
    assert run("check", server.url, "-q").err == ""


def test_no_config_and_the_api_and_help_read_no_file(cli, server, crawl):
    write("nonsense")
    assert cli("pages", server.url, "--no-config")[0] == 0
    assert crawl(server.url).options == {}
    assert "--no-config" in run("check", "--help").out
    assert cli("completion", "bash")[0] == 0
    assert "not both" in cli("pages", server.url, "--no-config", "--config", "sitewalk.toml")[2]
    assert "Cannot read none.toml" in cli("pages", server.url, "--config", "none.toml")[2]


def test_the_search_goes_up_only_inside_a_repository(tmp_path, monkeypatch):
    write("depth = 1")
    write("[project]\nname = 'x'", "repo/docs/pyproject.toml")
    monkeypatch.chdir("repo/docs")
    assert found_file() is None
    write("gitdir: elsewhere", "../.git")
    assert found_file() is None
    write("[tool.sitewalk.check]\nbaseline = 'old.db'", "../pyproject.toml")
    assert Path(arguments("check", "x").baseline).resolve() == tmp_path / "repo/old.db"
    write("", "../sitewalk.toml")
    assert found_file().path == Path("../sitewalk.toml")


def test_a_strangers_file_in_a_shared_folder_is_passed_over(tmp_path, caplog):
    windows_lacks("chown")
    write("depth = 1")
    try:
        os.chown("sitewalk.toml", 12345, 12345)
    except OSError:
        pytest.skip("only the machine's own root can give a file away")
    assert found_file()
    tmp_path.chmod(0o1777)
    assert found_file() is None and "another user" in caplog.text


@pytest.mark.parametrize(
    "content",
    [
        b"[project",
        b"\xff",
        b"dependencies = ['sitewalk'",
        b"# [tool.sitewalk]\n[",
        b"tool = 'sitewalk'",
    ],
)
def test_a_pyproject_without_our_table_stops_nothing(content):
    write(content, "pyproject.toml")
    assert found_file() is None


def test_a_pyproject_with_our_table_must_be_sound(cli):
    write("[tool.sitewalk]\ndepth = ", "pyproject.toml")
    assert "pyproject.toml is not valid TOML" in cli("pages", "x")[2]
    write("[tool.sitewalk.check]\ndept = 1", "pyproject.toml")
    assert "pyproject.toml: tool.sitewalk.check.dept" in cli("pages", "x")[2]
    write("[project]", "pyproject.toml")
    assert "no [tool.sitewalk]" in cli("pages", "x", "--config", "pyproject.toml")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["sitewalk.toml", "pyproject.toml"])
def test_a_file_as_windows_saves_it(encoding, name):
    write('[tool.sitewalk]\r\n\r\n\tmax_pages\t= 2\r\nexclude = "/é" \r\n'.encode(encoding), name)
    assert planned(PUBLIC) == {"max_pages": 2, "exclude": ["/é"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("max-page = 1", "max-page is an unknown key. Did you mean max-pages?"),
        ("DEPTH = 1", "Did you mean depth?"),
        ("no-depth = true", "Did you mean depth?"),
        ("config = 'other.toml'", "config is an unknown key"),
        ("[chek]", "Did you mean check?"),
        ("check = 1", "under [check]"),
        ("[crawl]\nbaseline = 'a'", "crawl.baseline is no option of `sitewalk crawl`"),
        ("max-pages = 1\nmax_pages = 2", "twice"),
        ('ignore-robots = "false"', "ignore-robots takes true or false"),
        ("depth = true", "depth takes a whole number"),
        ('depth = "3"', "depth takes a whole number"),
        ("depth = -1", "from 0 up"),
        ("delay = nan", "delay is wrong"),
        ("max-page-size = 'big'", "takes a size"),
        ("exclude = [1]", "exclude takes a list of texts"),
        ("format = 'yaml'", "format takes one of table, csv"),
        ("[pages]\nformat = 'junit'", "pages.format takes one of"),
        ("keep = ['a[']", "keep is wrong"),
        ("site-url = 'me:hunter2@'", "site-url is wrong"),
        ("baseline = ''", "empty"),
        (r'baseline = "old\new.db"', "single quotes"),
        (r'baseline = "C:\Users\a.db"', "single quotes"),
        (r'baseline = "C:\old.db"', "single quotes"),
        (r'source-dir = "docs\topics"', "single quotes"),
        ("auth = ['me:hunter2']", "auth takes a text"),
        ("header = { Cookie = 'hunter2' }", "header takes a list"),
        ("auth = me:hunter2", "not valid TOML: Invalid value (at line 1"),
        ("ignore = ['mising-alt']", "Did you mean missing-alt?"),
        ("[ignore]\nthin-pages = true", "Did you mean thin-page?"),
        ("[ignore]\nthin-page = 1", "true or a list of globs for thin-page"),
        ("thresholds = 1", "takes a table"),
        ("[thresholds]\norphan = 1", "has no threshold"),
        ("[thresholds]\nnear-duplicate = 90", "from 0 to 1 for near-duplicate"),
        ("[thresholds]\nlong-title = '2k'", "a number from 0 up for long-title"),
        ("[thresholds]\nslow-page = inf", "a number from 0 up for slow-page"),
        pytest.param(b"exclude = '\xe9'", "UTF-8", id="latin-1"),
        pytest.param("a = " + "[" * 5000, "nested", id="deep"),
        pytest.param("a." * 100_000 + "a = 1", "too many dots", id="dotted"),
        pytest.param("#" * 2**21, "too large", id="large"),
    ],
)
def test_a_fault_names_the_file_and_the_key_but_no_secret(cli, content, message):
    write(content)
    Path("site").mkdir()
    status, out, err = cli("check", "site")
    assert (status, out) == (2, "") and err.startswith("sitewalk: sitewalk.toml")
    assert message in err and "hunter2" not in err


_KEYS = st.sampled_from(
    [*OPTIONS, *PARSERS, "ignore", "thresholds", "format", "limit", "heavy-page", "*", "keep"]
)
_VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_KEYS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=50)
@given(st.dictionaries(_KEYS, _VALUES, max_size=1))
def test_any_table_gives_options_or_a_clear_error(table):
    try:
        entries = entries_for("check", ConfigFile(Path("x.toml"), table, "", False), PARSERS)
    except sitewalk.InputError as error:
        assert str(error).startswith("x.toml: ")
    else:
        assert all(entry.place.startswith("x.toml: ") for entry in entries.values())


def test_the_command_line_wins_but_some_lists_add_up():
    write(
        "depth = 3\ninclude = '/a*'\nexclude = '/x'\nexternal = true\n[crawl]\nexclude = ['/y']\ndepth = 2"
    )
    file = {"depth": 2, "include": ["/a*"], "exclude": ["/x", "/y"], "external": True}
    assert planned(PUBLIC) == file
    typed = planned(PUBLIC, "--depth=0", "--include", "/b*", "--exclude", "/z", "--no-external")
    assert typed == {
        "depth": 0,
        "include": ["/b*"],
        "exclude": ["/x", "/y", "/z"],
        "external": False,
    }
    lifted = planned(PUBLIC, "--no-depth", "--no-exclude", "--exclude", "/z")
    assert (lifted["depth"], lifted["exclude"]) == (None, ["/z"])


def test_options_of_questions():
    write("format = 'junit'\ndamping = 0.5\ndrop = '.ad'\nkeep = 'main'\n[tables]\ntable = 0")
    assert arguments("rank", "x").format is None
    assert arguments("rank", "x").damping == 0.5
    assert arguments("rank", "x", "--damping", "0.85").damping == 0.85
    assert arguments("tables", "x").table == "0"
    check = arguments("check", "--drop", "nav", "x", "--keep", "article")
    assert (check.format, check.drop, check.keep) == ("junit", [".ad", "nav"], ["article"])
    assert arguments("check", "x", "-o", "out.csv").format is None
    assert arguments("check", "x", "-o", "out.results").format == "junit"


def test_thresholds_and_ignoring():
    write(
        "[thresholds]\nheavy_image = '500k'\nslow-page = 2\n[check.thresholds]\nslow-page = 0.5\n"
        "[ignore]\n'*' = '/old/*'\nmissing-alt = ['/a/*']\nthin-page = true\norphan = true\n"
        "[check.ignore]\nmissing-alt = ['/b/*']\norphan = false"
    )
    check = arguments("check", "x", "--ignore", "/typed")
    assert check.thresholds == {"heavy-image": 512_000, "slow-page": 0.5}
    assert check.ignore == ["/old/*", "/typed"]
    assert check.ignore_rules == {"missing-alt": ["/a/*", "/b/*"], "thin-page": ["*"]}
    write("ignore = ['/orphan', 'orphan', 'draft']")
    check = arguments("check", "x")
    assert (check.ignore, check.ignore_rules) == (["/orphan", "draft"], {"orphan": ["*"]})
    plain = PARSERS["check"].parse(["x"])
    assert plain.thresholds == plain.ignore_rules == {}


def test_the_docs_examples_are_valid():
    manual = (Path(__file__).parents[2] / "docs/reference/config.md").read_text()
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert examples
    for example in examples:
        write(example)
        assert arguments("check", "x").ignore_rules


@pytest.mark.parametrize(
    "line",
    [
        *("ignore-robots = true", "follow-traps = true", "follow-actions = '*'", "retries = 3"),
        *("allow-private = true", "insecure = true", "user-agent = 'x'", "connections = 17"),
        *("header = 'A: hunter2'", "cookies = 'c'", "auth = 'me:hunter2'", "login = '/login'"),
        *("proxy = 'x'", "ca-cert = 'c'", "cluster = 'x'", "urls-from = 'u'", "browser = 'sh'"),
        *("output = 'mine.csv'", "save = 'mine.db'", "fresh = true", "workers = 999"),
        *("dir = '.'", "prefix = 'x'", "retry-failed = true"),
    ],
)
def test_a_found_file_is_refused_before_any_request(cli, server, line):
    write(line)
    status, _, err = cli("images", server.url)
    assert status == 2 and f"sitewalk.toml: {line.split()[0]} cannot" in err
    assert "--config sitewalk.toml" in err and "hunter2" not in err
    assert not server.log and [each.name for each in Path().iterdir()] == ["sitewalk.toml"]


def test_an_option_that_nobody_has_allowed_is_refused():
    write("novel = true")
    parser = build_parser("sql")[1]["sql"]
    parser.add_argument("--novel", action="store_true")
    entries = entries_for("sql", found_file(), {"sql": parser})
    with pytest.raises(sitewalk.InputError, match="novel cannot be set"):
        parse_over(found_file(), entries, parser, ["x", "y"])


@pytest.mark.parametrize(
    ("content", "words", "is_allowed"),
    [
        ("delay = 5\nconnections = 1\nretries = 0\nrobots = 'first-match'", [PUBLIC], True),
        ("ignore-robots = false\nheader = []", [PUBLIC], True),
        ("delay = 0.5", [PUBLIC], False),
        ("delay = 'auto'", [PUBLIC], False),
        ("connections = 2", [PUBLIC], False),
        ("delay = 0", [PUBLIC, "--delay", "2"], True),
        ("delay = 0\nconnections = 4", ["localhost:1", "."], False),
        ("delay = 0", ["localhost:1", PUBLIC], False),
        ("delay = 0\nexternal = true", ["localhost:1"], False),
        ("delay = 0", [".", "--images"], False),
        ("delay = 0", ["--urls-from", "list.txt"], False),
        (f"delay = 0\nsite-url = '{PUBLIC}'", ["."], False),
        (f"delay = 0\nsite-url = '{PUBLIC}'\nsubdomains = true", ["."], False),
        (f"delay = 0\nsite-url = '{PUBLIC}docs/'\nexternal = true", ["."], False),
        ("connections = 4", ["localhost:1", "--delay", "2"], False),
    ],
)
def test_a_found_file_may_only_slow_a_crawl_down(content, words, is_allowed):
    write(content)
    options = None
    with suppress(sitewalk.InputError):
        options = planned(*words)
    assert bool(options) == is_allowed


def test_a_found_file_leads_no_credentials_elsewhere(cli, serve):
    other = serve({"*": "other"}, "127.0.0.2")
    start = serve({}, name="localhost")
    below = f"http://sub.localhost:{start.port}/below"
    start.routes |= {"/": page(f"{other.url}docs/a", f"{other.url}b", below), "*": "page"}
    write(f"site-url = '{other.url}docs/'\nsubdomains = true\nexternal = true\nsitemaps = true")
    assert cli("pages", start.url, "--header", "X-Key: hunter2")[0] == 0
    assert "/b" in other.targets and "/below" in start.targets
    hosts = {hit.headers["host"] for hit in start.log + other.log if "x-key" in hit.headers}
    assert hosts == {f"localhost:{start.port}"}


def test_a_named_file_is_trusted_and_its_paths_are_its_own(cli, server):
    server.routes["/robots.txt"] = text("User-agent: *\nDisallow: /")
    write(
        "ignore-robots = true\nheader = ['A: file', 'B: file']\nsave = 'site.db'\n"
        "[export]\nto = 'edges'\noutput = 'edges.json'",
        "ci/my.toml",
    )
    status, _, err = cli("export", server.url, "--config", "ci/my.toml", "--header", "b: typed")
    assert status == 0 and "Using" not in err
    assert (server.log[-1].headers["a"], server.log[-1].headers["b"]) == ("file", "typed")
    assert json.loads(Path("ci/edges.json").read_text()) and stored("ci/site.db")["ignore_robots"]


def test_crawl_options_are_not_used_on_a_crawl_file(cli, server):
    sitewalk.crawl(server.url, "site.db").close()
    write("depth = 0\nignore-robots = true\nsave = 'x.db'\nformat = 'json'")
    assert len(json.loads(cli("pages", "site.db")[1])) > 4
    assert cli("report", "site.db")[0] == 0 and not Path("x.db").exists()
    assert "--depth is for crawling" in cli("pages", "site.db", "--depth", "1")[2]


def test_robots_takes_its_options(cli, server):
    server.routes["/robots.txt"] = text("User-agent: *\nAllow: /\nUser-agent: x\nDisallow: /")
    write("robots = 'every-disallow'\ndepth = 1\nformat = 'json'")
    assert json.loads(cli("robots", server.url)[1])[0]["allowed"] is False


def test_no_output_replaces_the_file(cli, server):
    write("depth = 0")
    for words in (
        ["pages", "--format", "csv"],
        ["crawl"],
        ["report"],
        ["pages", "--config", "sitewalk.toml"],
    ):
        status, _, err = cli(*words, server.url, "-o", "sitewalk.toml")
        assert status == 2 and ("it is being read" in err or "left as it is" in err)
    assert Path("sitewalk.toml").read_text() == "depth = 0"


@pytest.mark.parametrize("output", [[], ["-o", "127.0.0.1.db"]])
def test_resuming_takes_the_files_options_but_keeps_stricter_manners(cli, server, output):
    write("depth = 0")
    assert cli("crawl", server.url, *output, "--exclude", "/b", "--delay", "0.02")[0] == 0
    write("depth = 1\nexclude = '/gone'\ndelay = 0\nrender = true")
    assert cli("crawl", server.url, *output)[0] == 0
    assert stored("127.0.0.1.db") == {"depth": 1, "exclude": ["/gone", "/b"], "delay": 0.02}
    assert server.targets == ["/robots.txt", "/", "/a"]


def test_a_crawl_file_whose_name_was_not_foreseen_keeps_its_options_too(cli, server):
    write(server.url, "list.txt")
    assert cli("crawl", "--urls-from", "list.txt", "--exclude", "/b")[0] == 0
    write("exclude = '/a'")
    assert "add -o 127.0.0.1.db" in cli("crawl", "--urls-from", "list.txt")[2]
    assert stored("127.0.0.1.db") == {"exclude": ["/b"]}


def test_a_found_site_url_does_not_cost_a_folders_crawl_its_pages(cli):
    write("<title>Then</title>", "build/index.html")
    assert cli("crawl", "build")[0] == 0
    write("<title>Now</title>", "build/index.html")
    write(f"site-url = '{PUBLIC}'")
    assert cli("crawl", "build")[0] == 0
    assert "Then" in cli("pages", "build.db")[1]


def test_a_found_site_url_opens_no_way_from_a_folder_to_its_host(cli, serve):
    host = serve({"*": "page"}, name="localhost")
    below = f"http://sub.localhost:{host.port}/below"
    write(page("/beside", below, extra="<img src=/i.png>"), "build/index.html")
    write(f"site-url = '{host.url}docs/'\nsubdomains = true\nsitemaps = true")
    assert cli("check", "build", "--header", "X-Key: hunter2")[0] == 0 and not host.log
    assert cli("check", "build", "--header", "X-Key: hunter2", "--external")[0] == 0
    assert "/beside" in host.targets and not any("x-key" in hit.headers for hit in host.log)
