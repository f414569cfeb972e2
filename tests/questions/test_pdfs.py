"""`find`, `search` and `text` read the PDFs that a crawl kept, and say which they could not."""

import io
import shutil
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import sitewalk
from sitewalk.cli.main import main
from sitewalk.questions.pdfs import pool
from sitewalk.questions.pdfs.titles import file_name, own_title, telling_text
from sitewalk.web.headers import Headers
from tests.support.formats import turn_back
from tests.support.pdfs import SCAN, pdf, served
from tests.support.running import query
from tests.support.server import Reply, Server, page, redirect, text
from tests.support.warcs import SITE, response, write

MARKUP = "# no heading\n\n1. *stars* <b>tag</b> [a](b) `c` &amp;\n\n- dash\n===\n\n> quote"
GUIDE = pdf(
    "Contents\n\nThe otter is named here.",
    "",
    "An otter builds its holt beside the river, a well-\nknown and extra-\nordinary place to ﬁnd\nsleeping cubs in sum\xadmer.",
    title="Field guide",
)


def routes():
    files = {
        "/guide.pdf": served(GUIDE),
        "/mirror/guide.pdf": served(GUIDE),
        "/get?id=1": served(
            pdf("badger", title="Microsoft Word - a.doc"),
            "application/octet-stream",
            Content_Disposition='attachment; filename="sett.pdf"',
        ),
        "/untyped": served(pdf("weasel"), None, X_Robots_Tag="noindex"),
        "/large": served(pdf("marten", padding=2_500_000), "application/force-download"),
        "/archive": served(b"PK\x03\x04" + GUIDE, "application/octet-stream"),
        "/markup.pdf": served(pdf(MARKUP)),
        "/owner.pdf": served(pdf("polecat", password="")),
        "/locked.pdf": served(pdf("secret", password="user")),
        "/damaged.pdf": served(b"%PDF-1.4 and no more"),
        "/scan.pdf": served(pdf(SCAN)),
        "/half.pdf": served(pdf("mink", SCAN)),
    }
    return {
        "/": page(*files, "/near", extra='<a href="/moved">Stoat report</a>').replace(
            ">go<", ">PDF<"
        ),
        "/near": page("/far", extra="<p>An otter</p>"),
        "/far": "<p>An otter and a badger</p>",
        "/moved": redirect("/s.pdf"),
        "/s.pdf": served(pdf("First", "A stoat")),
        **files,
    }


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    """The file as the crawl left it, and a copy that has been asked."""
    folder, server = tmp_path_factory.mktemp("pdfs"), Server(routes())
    sitewalk.crawl(server.url, folder / "new.db", files=True).close()
    server.stop()
    with sitewalk.open(shutil.copy(folder / "new.db", folder / "asked.db")) as site:
        site.search("otter")
    return folder


@pytest.fixture
def site(crawled):
    with sitewalk.open(crawled / "asked.db") as site:
        yield site


def path(url):
    return "/" + url.split("/", 3)[3]


def places(records):
    return [(path(each.url), each.page) for each in records]


def test_find_gives_pages_and_pdfs_nearest_first(site):
    guides = [(url, page) for url in ("/guide.pdf", "/mirror/guide.pdf") for page in (1, 3)]
    assert places(site.find("otter")) == [("/near", None), *guides, ("/far", None)]
    assert places(site.find("otter", first=True)) == [("/near", None)]
    assert places(site.find("badger", first=True)) == [("/get?id=1", 1)]


@pytest.mark.parametrize(
    ("phrase", "how", "line"),
    [
        ("a well-known and extraordinary place", {}, 1),
        ("to find sleeping cubs in summer", {}, 3),
        ("SLEEPING CUBS", {"ignore_case": True}, 4),
        (r"extraord\w+ place to find sleep", {"regex": True}, 2),
    ],
)
def test_find_reads_as_a_person_does(site, phrase, how, line):
    (match,) = site.find(phrase, page="/guide.pdf", **how)
    assert (match.page, match.line, match.depth) == (3, line, 1)


def test_a_pdf_is_known_by_its_first_bytes_and_an_owners_password_is_no_bar(site):
    found = site.find("weasel|marten|polecat", regex=True)
    assert places(found) == [("/large", 1), ("/owner.pdf", 1), ("/untyped", 1)]


def test_a_file_that_is_named_as_a_pdf_is_read_or_named_whatever_its_type(caplog):
    archive = write(
        "a.warc",
        response("/", page()),
        response("/upload.PDF?v=1", pdf("otter"), type="application/x-www-form-urlencoded"),
        response("/zeros.pdf", bytes(99), type="application/octet-stream"),
        response("/cover.pdf", b"GIF89a", type="image/gif"),
    )
    with sitewalk.open(archive) as site:
        assert places(site.find("otter")) == [("/upload.PDF?v=1", 1)]
    assert caplog.messages == [f"The PDF {SITE}/zeros.pdf is damaged, or is no PDF."]


def test_source_leaves_pdfs_out_and_says_so(site, caplog):
    assert places(site.find("badger", source=True)) == [("/far", None)]
    assert caplog.messages == ["Left out: 12 PDFs, since --source searches markup."]


def test_search_gives_a_document_once_at_its_best_page(site):
    (result,) = site.search("otter holt")
    assert (path(result.section), result.page, result.title) == (
        "/guide.pdf#page=3",
        3,
        "Field guide",
    )
    assert "holt beside" in result.snippet
    assert dict(places(site.search("otter"))).keys() == {"/guide.pdf", "/near", "/far"}
    assert places(site.search("holt", page="/mirror/*")) == [("/mirror/guide.pdf", 3)]
    for asked in ("well-known", "extraordinary", '"find sleeping cubs"'):
        assert places(site.search(asked)) == [("/guide.pdf", 3)]
    assert places(site.search("stoat")) == [("/s.pdf", 2), ("/", None)]


def test_a_title_is_its_own_or_a_links_text_or_the_files_name(site):
    titles = {path(each.url): each.title for each in site.text()}
    wanted = {
        "/guide.pdf": "Field guide",
        "/s.pdf": "Stoat report",
        "/get?id=1": "sett.pdf",
        "/half.pdf": "half.pdf",
    }
    assert wanted.items() <= titles.items()
    assert not any(map(own_title, ["", "Untitled-1", "paper.dvi", "about:blank", "C:\\a\\b"]))
    assert (
        telling_text(["Download (PDF, 2.1MB)", "click here", "Annual report (PDF)"])
        == "Annual report (PDF)"
    )


def test_text_gives_each_document_once_and_each_page_as_a_section(site, caplog):
    records = {path(each.url): each for each in site.text(skip_noindex=True, keep="p")}
    assert list(records)[:4] == ["/", "/far", "/near", "/get?id=1"]
    assert not {"/mirror/guide.pdf", "/untyped", "/scan.pdf", "/archive"} & records.keys()
    assert "Left out: 1 copy of a PDF." in caplog.messages
    sections = list(site.text(sections=True, page="/guide.pdf"))
    assert places(sections) == [("/guide.pdf#page=1", 1), ("/guide.pdf#page=3", 3)]
    whole = records["/guide.pdf"]
    assert whole.markdown == "\n\n".join(
        f"<!-- page {each.page} -->\n\n{each.markdown}" for each in sections
    )
    parts = list(site.text(max_words=15, page="/guide.pdf"))
    assert [(each.page, each.part) for each in parts] == [(1, 1), (3, 1), (3, 2)]
    assert sum(each.words for each in parts) == whole.words and all(p.words <= 15 for p in parts)


def test_its_text_stays_text_in_markdown(site):
    (record,) = site.text(page="/markup.pdf")
    mark, *blocks = MarkdownIt().parse(record.markdown)
    assert mark.content == "<!-- page 1 -->\n"
    assert {each.type for each in blocks} == {"paragraph_open", "inline", "paragraph_close"}
    inline = [child for each in blocks for child in each.children or ()]
    assert {each.type for each in inline} <= {"text", "hardbreak"}
    assert " ".join(each.content for each in inline).split() == MARKUP.split()


@pytest.mark.parametrize("question", ["find otter", "search otter", "text"])
def test_each_question_names_those_that_it_could_not_read(crawled, capsys, question):
    name, *rest = question.split()
    assert main([name, str(crawled / "asked.db"), *rest]) == 0
    out, err = capsys.readouterr()
    notes = dict(
        line.split("/", 3)[3].split(" ", 1) for line in err.splitlines() if "The PDF" in line
    )
    assert notes == {
        "damaged.pdf": "is damaged, or is no PDF.",
        "half.pdf": "may be partly scanned: it has only pictures on 1 of its 2 pages.",
        "locked.pdf": "is locked with a password.",
        "scan.pdf": "is scanned, and has no text.",
    }
    assert "locked.pdf is" not in out


def test_each_body_is_parsed_once_and_not_again(crawled, site, monkeypatch):
    assert query(crawled / "asked.db", "SELECT count(*) FROM pdf_text") == [(11,)]
    monkeypatch.delattr(pool, "parse_all")
    assert places(site.find("mink")) == [("/half.pdf", 1)]


def test_a_read_only_file_is_read_and_left_as_it_is(crawled):
    file = Path(shutil.copy(crawled / "new.db", "frozen.db"))
    file.chmod(0o444)
    with sitewalk.open(file) as site:
        assert places(site.search("mink")) == places(site.find("mink")) == [("/half.pdf", 1)]
    assert file.read_bytes() == (crawled / "new.db").read_bytes()


def test_without_the_extra_pages_are_still_searched(crawled, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with sitewalk.open(shutil.copy(crawled / "asked.db", "copy.db")) as site:
        assert places(site.find("badger")) == places(site.search("badger")) == [("/far", None)]
    assert len(caplog.messages) == 2
    assert all(
        each.startswith("Reading 12 PDFs needs the [pdf] extra.") for each in caplog.messages
    )


def test_files_that_are_added_to_a_crawl_are_read(serve, caplog):
    server = serve(
        {
            "/": page("/a.pdf", "/b.pdf"),
            "/a.pdf": served(pdf("otter")),
            "/b.pdf": served(pdf("otter", padding=9000)),
        }
    )
    stages = [
        ({}, [], ["2 linked PDFs were not read: crawled without --files."]),
        (
            {"files": True, "max_file_size": 5000},
            ["/a.pdf"],
            ["1 linked PDF was not read: larger than --max-file-size."],
        ),
        ({"files": True, "max_file_size": 50_000}, ["/a.pdf", "/b.pdf"], []),
    ]
    for options, found, notes in stages:
        with sitewalk.crawl(server.url, "site.db", **options) as site:
            caplog.clear()
            assert [path(each.url) for each in site.search("otter")] == found
            assert caplog.messages == notes
    sitewalk.crawl(server.url, "site.db", fresh=True).close()
    assert query("site.db", "SELECT name FROM sqlite_master WHERE name LIKE 'pdf%'") == []


@pytest.mark.parametrize("version", [1, 5, 6])
def test_the_note_on_unread_pdfs_gives_each_cause_and_counts_no_broken_link(serve, caplog, version):
    other = serve({"/b.pdf": served(GUIDE)}, "127.0.0.2")
    server = serve(
        {
            "/robots.txt": text("User-agent: *\nDisallow: /private"),
            "/": page(
                "/typed",
                "/old.pdf",
                "/gone.pdf",
                "/private.PDF?v=1",
                "/view?f=a.pdf",
                other.url + "b.pdf",
            ),
            "/typed": served(GUIDE),
            "/old.pdf": redirect("/new.pdf"),
            "/new.pdf": served(GUIDE, "application/octet-stream"),
            "/view?f=a.pdf": page("/deep.pdf"),
        }
    )
    sitewalk.crawl(server.url, "site.db", depth=1, external=version == 6).close()
    turn_back("site.db", version)
    caplog.clear()
    with sitewalk.open("site.db") as site:
        assert list(site.find("otter")) == list(site.find("otter", page="/private*")) == []
    assert caplog.messages == [
        "5 linked PDFs were not read: beyond --depth, and crawled without --files (1); "
        "crawled without --files (2); forbidden by robots.txt (1); on another site (1).",
        "1 linked PDF was not read: forbidden by robots.txt.",
    ]


def test_the_note_counts_failed_downloads_and_blames_no_option_that_was_given(serve, caplog):
    canonical = '<link rel="canonical" href="/print.pdf">'
    server = serve({"/": page("/closed.pdf", extra=canonical), "/closed.pdf": Reply(status=403)})
    archive = write(
        "a.warc",
        response("/", page("/absent.pdf", "/cut.pdf")),
        response("/cut.pdf", "%PDF-", "Content-Length: 99", type="application/pdf"),
    )
    with sitewalk.crawl(server.url, files=True) as live, sitewalk.open(archive) as archived:
        caplog.clear()
        assert list(live.find("otter")) == list(archived.find("otter")) == []
    assert caplog.messages == [
        "2 linked PDFs were not read: failed to download (1); not among what --files keeps (1).",
        "2 linked PDFs were not read: failed to download (1); "
        "not in the archive, and left for a crawl with --files (1).",
    ]


def test_first_on_a_url_finds_what_only_a_pdf_has_and_names_ten_bad_ones(serve, capsys):
    from matplotlib.figure import Figure

    figure, plot = Figure(), io.BytesIO()
    figure.text(0.1, 0.5, "Otters per river")
    figure.savefig(plot, format="pdf")
    bad = {f"/{number}.pdf": served(b"%%PDF-%d" % number) for number in range(12)}
    server = serve({"/": page("/plot.pdf", *bad), "/plot.pdf": served(plot.getvalue()), **bad})
    assert main(["find", server.url, "Otters per", "--files", "--first", "-q"]) == 0
    out, err = capsys.readouterr()
    assert out == f"url,depth,line,text,page\n{server.url}plot.pdf,1,1,Otters per river,1\n"
    assert err.count("is damaged") == 10 and "2 more PDFs" in err


@pytest.mark.parametrize(
    "offer", ["filename*=; filename*0=", "filename*=idna''%ff", "filename*=a%00b''c"]
)
def test_an_unreadable_offer_of_a_name_leaves_the_urls(offer):
    headers = Headers.of("HTTP/1.1 200 OK", [("Content-Disposition", f"attachment; {offer}")])
    assert file_name("http://a.test/d/own.pdf", headers) == "own.pdf"
