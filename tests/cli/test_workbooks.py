"""`-o x.xlsx`, read back by openpyxl."""

import io
import json
import os
import re
import subprocess
from functools import partial
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sitewalk
from sitewalk.cli.main import build_parser, main
from sitewalk.cli.workbook import book
from tests.support.healthy import healthy, links, site_with
from tests.support.running import command, on_terminal, run, wait_until
from tests.support.systems import OWN_GROUP, interrupt, limited, open_terminal

DEMO = Path(sitewalk.__file__).with_name("demo_site")
# Each way to get records. `@` is the demo's crawl, and `@old` has only its first pages.
ASKED = [
    *("pages @", "links @", "rank @", "why @ /visit/", "find @ puffin", "search @ puffin"),
    *("text @", "text @ --sections", "tables @", "tables @ --table #prices --numbers"),
    *("extract @ --each .card name=h2", "images @", "sql @ VALUES(1,2.5,'x',NULL)", "robots URL"),
    *("check @", "audit @", "audit @ --pages", "audit --rules", "diff @old @"),
    *("check @ --source-dir .", "audit @ --source-dir .", "pages @ --limit 2"),
]
TITLES = {rule.id: rule.title for rule in sitewalk.rules()}
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    file = tmp_path_factory.mktemp("workbooks") / "demo.db"
    sitewalk.crawl(DEMO, file, images=True).close()
    sitewalk.crawl(DEMO / "visit", f"{file}old").close()
    return str(file)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The command's folder for temporary files."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


def sheets(file="out.xlsx"):
    content = io.BytesIO(file if isinstance(file, bytes) else Path(file).read_bytes())
    return {each.title: list(each.values) for each in openpyxl.load_workbook(content)}


def written(*values):
    stream = io.BytesIO()
    book.write_records("t", ["value"], ([each] for each in values), stream)
    return [row[0] for row in openpyxl.load_workbook(stream)["t"].iter_rows(min_row=2)]


def test_no_command_with_records_is_left_untested():
    with_records = {name for name, each in build_parser()[1].items() if each.get_default("formats")}
    assert with_records == {each.split()[0] for each in ASKED}


@pytest.mark.parametrize("asked", ASKED)
def test_a_workbook_has_the_records_that_json_has(asked, demo, serve):
    url = serve({}).url if "URL" in asked else ""
    words = [each.replace("@", demo).replace("URL", url) for each in asked.split()]
    assert main([*words, "-o", "out.xlsx"]) == main([*words, "-o", "out.jsonl"]) != 2
    records = [json.loads(line) for line in Path("out.jsonl").read_text().splitlines()]
    tables = [rows for name, rows in sheets().items() if name != "Summary"]
    assert {rows[0] for rows in tables} == {tuple(records[0])}
    rule_order = [rows[1][0] for rows in tables]
    if len(tables) > 1:
        records.sort(key=lambda each: rule_order.index(each["problem"]))
    joint = " > " if "--sections" in asked else " "
    for row, record in zip((row for rows in tables for row in rows[1:]), records, strict=True):
        cells = [joint.join(each) if type(each) is list else each for each in record.values()]
        assert list(row) == [float(f"{x:.16g}") if type(x) is float else x for x in cells]


def test_the_diff_of_one_page_is_a_workbook_too(serve, crawl):
    for name in ("old", "new"):
        crawl(serve({"/": f"<p>={name}"}).url, f"{name}.db")
    assert main(["diff", "old.db", "new.db", "--url", "/", "-o", "out.xlsx"]) == 1
    assert sheets()["diff"][-2:] == [("-=old",), ("+=new",)]


def test_the_header_is_bold_frozen_and_filters(demo):
    main(["links", demo, "-o", "out.xlsx"])
    sheet = openpyxl.load_workbook("out.xlsx")["links"]
    assert sheet["A1"].font.b and sheet.freeze_panes == "A2"
    assert sheet.auto_filter.ref == f"A1:C{sheet.max_row}"
    assert sheet.column_dimensions["A"].width > 30 > sheet.column_dimensions["B"].width


def test_text_stays_text():
    texts = ["=1+1", "{=A1}", "+1", "-1", "@A1", "007", "1e5", "TRUE", "#N/A", "2024-01-02", "'a"]
    texts += ["https://a.example/", "mailto:a@b", "<r><t>a</t></r>", "<r>&</r>", " a\n\tb ", "😀"]
    texts += ["_x0041_", "_x0041_x0042_", "_x005F_", "a_x2_<b>.png"]
    cells = written(*texts)
    assert [each.value for each in cells] == texts
    assert {(each.data_type, each.hyperlink, each.quotePrefix) for each in cells} == {
        ("s", None, False)
    }


def as_excel_reads(texts):
    """openpyxl decodes no `_x0001_`, so this reads the XML."""
    stream = io.BytesIO()
    book.write_records("t", ["value"], ([each] for each in texts), stream)
    sheet = ElementTree.fromstring(ZipFile(stream).read("xl/worksheets/sheet1.xml"))
    decoded = partial(re.sub, "_x([0-9A-Fa-f]{4})_", lambda found: chr(int(found[1], 16)))
    return ["".join(map(decoded, cell.itertext())) for cell in sheet.findall(".//{*}c")[1:]]


@settings(max_examples=20)
@given(st.lists(st.lists(st.sampled_from([*"_x<&\n ", "_x0041", "000D", "x005F"])).map("".join)))
def test_no_text_is_taken_for_an_escape(texts):
    assert as_excel_reads(texts) == texts


def test_control_characters_are_kept_unless_beside_a_false_escape():
    controls = "".join(map(chr, range(32))) + "\x7f\x9b\ufffe\uffff"
    texts = [controls, "_x0041\x01", "\r_x000D_"]
    assert as_excel_reads(texts) == [controls, "_x0041\ufffd", "\ufffd_x000D_"]


def test_numbers_are_numbers_unless_excel_would_change_them():
    kept = [0, -7, 2.5, 1e-300, 10**15 - 1, True, False]
    cells = written(*kept)
    assert [(each.value, type(each.value)) for each in cells] == [(x, type(x)) for x in kept]
    assert cells[4].number_format == "0"
    odd = [10**15 + 1, -(2**63), float("nan"), float("-inf"), 1.7976931348623157e308, 5e-324]
    assert [each.value for each in written(*odd)] == [str(each) for each in odd]
    assert [each.value for each in written(b"\0\xff", "a\ud800")] == ["00ff", "a\ufffd"]


def test_a_text_too_long_for_a_cell_is_marked_and_told_of(capsys):
    fits, cut, emoji = (each.value for each in written("a" * 32_767, "a" * 32_768, "😀" * 16_384))
    assert fits == "a" * 32_767
    assert cut == "a" * 32_760 + "… [cut]" and emoji == "😀" * 16_380 + "… [cut]"
    assert re.search("2 texts .* --format jsonl", capsys.readouterr().err)


def test_records_go_on_in_the_next_sheet(monkeypatch, capsys):
    monkeypatch.setattr(book, "_MOST_RECORDS", 2)
    stream = io.BytesIO()
    book.write_records("n" * 40, ["i"], ([each] for each in range(5)), stream)
    assert sheets(stream.getvalue()) == {
        "n" * 31: [("i",), (0,), (1,)],
        "n" * 27 + " (2)": [("i",), (2,), (3,)],
        "n" * 27 + " (3)": [("i",), (4,)],
    }
    assert "goes on in 2 more sheets" in capsys.readouterr().err


def test_too_many_columns_are_refused(capsys):
    Path("wide.html").write_text(f"<table><tr>{'<td colspan=1000>a' * 17}</table>")
    assert main(["tables", "wide.html", "--table", "0", "-o", "out.xlsx"]) == 2
    assert "16,384 columns" in capsys.readouterr().err and not Path("out.xlsx").exists()


def test_ways_to_ask_for_a_workbook(demo):
    main(["rank", demo, "-o", "upper.XLSX"])
    main(["rank", demo, "-o", "any.csv", "--format", "xlsx"])
    Path("sitewalk.toml").write_text("format = 'xlsx'")
    piped = subprocess.run(command("rank", demo), capture_output=True, check=True).stdout
    assert sheets("upper.XLSX") == sheets("any.csv") == sheets(piped)
    assert "xlsx" in run("completion", "bash").out


def test_a_terminal_or_a_bad_name_is_refused_before_the_crawl(serve, crawl, capsys):
    server = serve({"/": "Home"})
    crawl(serve({"/": "Other"}).url, "crawl.xlsx")
    assert "cannot show a workbook" in on_terminal("audit", server.url, "--format", "xlsx")
    ours, theirs = open_terminal()
    faults = {os.ttyname(theirs): "terminal", "no/a.xlsx": "no folder", "crawl.xlsx": "a crawl"}
    for name, fault in faults.items():
        assert main(["pages", server.url, "--format", "xlsx", "-o", name]) == 2
        assert fault in capsys.readouterr().err
    os.close(ours)
    os.close(theirs)
    assert server.log == []


def test_ctrl_c_keeps_the_old_file_and_leaves_no_other(demo, scratch):
    Path("out.xlsx").write_text("old")
    with subprocess.Popen(command("sql", demo, ENDLESS, "-o", "out.xlsx"), **OWN_GROUP) as process:
        try:
            wait_until(lambda: any(each.stat().st_size for each in scratch.glob("*/*")))
        finally:
            interrupt(process)
    assert process.returncode == 130 and Path("out.xlsx").read_text() == "old"
    assert sorted(each.name for each in Path().rglob("*")) == ["out.xlsx", "scratch"]


@pytest.mark.parametrize("query", [ENDLESS, "SELECT 1"])  # among the rows, and at the packing
def test_so_does_a_full_disk(query, demo, scratch):
    Path("out.xlsx").write_text("old")
    assert run("sql", demo, query, "-o", "out.xlsx", **limited(FSIZE=4000)).refused("too large")
    assert Path("out.xlsx").read_text() == "old"
    assert sorted(each.name for each in Path().rglob("*")) == ["out.xlsx", "scratch"]


@pytest.fixture
def faulty(serve, crawl):
    routes = {
        "/one": healthy("One", body=links("/gone", "/lost", "https://elsewhere.example/")),
        "/two": healthy("Two", body='<a href="/gone">=1+1</a>'),
    }
    server = serve(site_with(routes, footer="<img src=/about-a>"))
    crawl(server.url, "site.db")
    return server


def summary():
    return {row[0]: row[1:] for row in sheets()["Summary"]}


def test_an_audit_has_a_summary_that_links_to_a_sheet_for_each_rule(faulty, capsys):
    assert main(["audit", "site.db", "-o", "out.xlsx"]) == 1
    assert "2 errors, 1 warning." in capsys.readouterr().err
    assert list(sheets()) == ["Summary", "broken-link", "missing-alt"]
    rows = summary()
    totals = [rows[name][0] for name in ("Site", "Errors", "Warnings", "Notices")]
    assert totals == [faulty.url, 2, 1, 0]
    rule = next(each for each in sitewalk.rules() if each.id == "broken-link")
    assert rows[rule.title] == ("error", 2, 3, rule.id, rule.reason, rule.fix)
    assert rows[TITLES["missing-alt"]][:3] == ("warning", 1, 5)  # more than its records
    assert rows["Problem"][2] == "Occurrences"  # `check` would count two places on one page
    assert any("--external" in (each or "") for each in rows)
    cells = openpyxl.load_workbook("out.xlsx")["Summary"]["A"]
    targets = {each.value: each.hyperlink.location for each in cells if each.hyperlink}
    assert targets == {TITLES[name]: f"'{name}'!A1" for name in ("broken-link", "missing-alt")}


def test_check_counts_alike_and_a_limit_cuts_only_the_sheets(faulty, capsys):
    main(["check", "site.db", "-o", "out.xlsx"])
    assert "in 3 places" in capsys.readouterr().err and summary()["Problem"][2] == "Places"
    assert summary()["Errors"][0] == 2 and summary()[TITLES["broken-link"]][:3] == ("error", 2, 3)
    main(["audit", "site.db", "-o", "out.xlsx", "--limit", "1"])
    assert list(sheets()) == ["Summary", "broken-link"] and len(sheets()["broken-link"]) == 2
    assert (
        summary()[TITLES["broken-link"]][1:3] == (2, 3) and summary()[TITLES["missing-alt"]][1] == 1
    )
    assert "The sheets hold 1 of 5 records, as --limit asked." in summary()


def test_with_nothing_new_there_is_only_the_summary(faulty):
    assert main(["audit", "site.db", "--baseline", "site.db", "-o", "out.xlsx"]) == 0
    assert list(sheets()) == ["Summary"]
    assert "New since the baseline" in summary() and summary()["Errors"][0] == 0
    assert "No new problem was found in what was checked." in summary()
