"""Large files, which are stored in pieces: whole or not at all, and each once."""

import gzip
import itertools
import random
import subprocess
import threading
import zlib
from contextlib import closing
from pathlib import Path

import brotli
import pytest
import zstandard

import sitewalk
from sitewalk.fetch.transport import Transport
from sitewalk.schedule.messages import Permit
from sitewalk.settings import Settings
from sitewalk.web.bodies import PIECE_SIZE
from sitewalk.web.results import Want
from tests.support.kept_files import bodies, piece_count
from tests.support.running import command, wait_until
from tests.support.server import Reply, page, raw

TYPE = "application/zip"
HEAD = f"HTTP/1.1 200 OK\r\nContent-Type: {TYPE}\r\n".encode()


def noise(size, seed=0):
    """No two of its pieces are equal, and it is quick to compress."""
    draw = random.Random(seed)
    return b"".join(draw.randbytes(64) * 1024 for _ in range(size // 65536 + 1))[:size]


LARGE = noise(3 * PIECE_SIZE + 7)
CODED = {
    "gzip": gzip.compress(LARGE, 1),
    "deflate": zlib.compress(LARGE, 1),
    "br": brotli.compress(LARGE, quality=1),
    "zstd": zstandard.compress(LARGE),
}


def coded(body, coding):
    return Reply(body, type=TYPE, headers={"Content-Encoding": coding})


def chunked(body):
    framed = b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
    return raw(HEAD + b"Transfer-Encoding: chunked\r\nConnection: close\r\n\r\n" + framed)


def linking(files):
    return {"/": page(*files), **files}


def files_in(file, server):
    return {path: body for path, body in bodies(file, server.origin).items() if path != "/"}


@pytest.mark.parametrize("workers", [None, 2])
def test_equal_bodies_come_back_whole_and_are_stored_once(serve, crawl, workers):
    files = {f"/{coding}": coded(body, coding) for coding, body in CODED.items()}
    files |= {"/plain": Reply(LARGE, type=TYPE), "/chunked": chunked(LARGE)}
    files |= {"/untyped": Reply(LARGE, type=None)}
    small = dict.fromkeys(["/small", "/same"], Reply("small", type=TYPE))
    server = serve(linking(files | small))
    crawl(server.url, "a.db", files=True, workers=workers)
    expected = dict.fromkeys(files, LARGE) | dict.fromkeys(small, b"small")
    assert files_in("a.db", server) == expected and piece_count("a.db") == 4 + 1


def test_sizes_at_the_edge_of_a_piece_and_of_the_limit(serve, crawl):
    sizes = (0, PIECE_SIZE - 1, PIECE_SIZE, PIECE_SIZE + 1, 2 * PIECE_SIZE)
    files = {f"/{size}": LARGE[:size] for size in sizes}
    server = serve(linking({path: Reply(body, type=TYPE) for path, body in files.items()}))
    crawl(server.url, "a.db", files=True, max_file_size=2 * PIECE_SIZE)
    assert files_in("a.db", server) == files


def test_a_cut_or_corrupt_body_fails_and_leaves_no_piece(serve, fates):
    files = {f"/cut-{coding}": coded(body[:-20], coding) for coding, body in CODED.items()}
    files["/cut"] = raw(HEAD + b"Content-Length: %d\r\n\r\n" % len(LARGE) + LARGE[:-1])
    corrupt = {"/corrupt": coded(CODED["gzip"][:-8] + bytes(8), "gzip")}
    corrupt |= {f"/corrupt-{coding}": coded(b"\xff" * 99, coding) for coding in CODED}
    server = serve(linking(files | corrupt))
    rows = fates(server, "a.db", files=True, retries=0)
    reasons = {path: row.reason for path, row in rows.items() if row.state == "failed"}
    assert reasons == dict.fromkeys(files, "truncated") | dict.fromkeys(corrupt, "corrupt")
    assert piece_count("a.db") == 0


def test_too_large_a_file_is_refused_until_the_limit_is_raised(serve, crawl):
    files = {"/stated": Reply(LARGE, type=TYPE), "/chunked": chunked(LARGE)}
    files["/bomb"] = coded(CODED["gzip"], "gzip")
    server = serve(linking(files))
    site = crawl(server.url, "a.db", files=True, max_file_size=len(LARGE) - 1)
    refused = [row for row in site.pages() if row.reason == "too-large"]
    assert len(refused) == 3 and all("--max-file-size" in row.detail for row in refused)
    assert [*site.check()] == [] and piece_count("a.db") == 0
    crawl(server.url, "a.db")
    assert sorted(server.targets) == sorted(["/robots.txt", "/", *files])
    server.log.clear()
    crawl(server.url, "a.db", max_file_size=len(LARGE))
    assert sorted(server.targets) == sorted(files)
    assert files_in("a.db", server) == dict.fromkeys(files, LARGE)


@pytest.mark.parametrize("workers", [None, 2])
def test_an_unchanged_file_is_copied_so_that_the_new_crawl_stands_alone(serve, crawl, workers):
    files = {"/large": LARGE, "/small": b"small"}

    def answer(hit):
        if "if-none-match" in hit.headers:
            return Reply(status=304)
        return Reply(files[hit.target], type=TYPE, headers={"ETag": '"1"'})

    server = serve(linking(dict.fromkeys(files, answer)))
    sitewalk.crawl(server.url, "old.db", files=True).close()
    server.log.clear()
    crawl(server.url, "new.db", files=True, since="old.db", workers=workers)
    Path("old.db").unlink()
    assert [hit.status for hit in server.log if hit.target in files] == [304, 304]
    assert files_in("new.db", server) == files


def test_a_kill_in_a_download_leaves_a_crawl_that_goes_on(serve, crawl):
    killed = threading.Event()

    def never_ends():
        yield HEAD + b"\r\n"
        for seed in range(1, 600):
            yield noise(PIECE_SIZE // 4, seed)
            if killed.wait(0.05):
                return

    server = serve(linking({"/large": [raw(never_ends()), Reply(LARGE, type=TYPE)]}))
    with subprocess.Popen(command("crawl", server.url, "--files", "-q", "-o", "a.db")) as process:
        wait_until(lambda: "/large" in server.targets and piece_count("a.db"))
        process.kill()
    killed.set()
    assert files_in("a.db", server) == {}
    crawl(server.url, "a.db")
    assert files_in("a.db", server) == {"/large": LARGE} and piece_count("a.db") == 4
    assert server.targets.count("/") == 1


def test_a_fresh_crawl_drops_the_old_pieces_once_it_has_a_page(serve):
    server = serve(linking({"/large": Reply(LARGE, type=TYPE)}))
    sitewalk.crawl(server.url, "a.db", files=True).close()
    home, server.routes["/"] = server.routes["/"], Reply("Down", 500)
    with pytest.raises(sitewalk.CrawlError):
        sitewalk.crawl(server.url, "a.db", files=True, fresh=True, retries=0)
    assert files_in("a.db", server) == {"/large": LARGE}
    changed = LARGE[:PIECE_SIZE] + b"new"
    server.routes |= {"/": home, "/large": Reply(changed, type=TYPE)}
    sitewalk.crawl(server.url, "a.db", files=True, fresh=True).close()
    assert files_in("a.db", server) == {"/large": changed} and piece_count("a.db") == 2


def test_downloads_take_turns_so_that_their_pieces_do_not_pile_up(serve):
    """Each body is sent whole before the transport looks, and one small read completes a piece."""
    body = gzip.compress(bytes(2 * PIECE_SIZE))
    sent = threading.Semaphore(0)

    def answer(hit):
        may_answer.wait(60)
        raw(HEAD + b"Content-Encoding: gzip\r\n\r\n" + body)(hit)
        sent.release()

    may_answer, server = threading.Event(), serve({"*": answer})
    with closing(Transport(Settings(files=True), b"")) as transport:
        for number in range(1, 5):
            transport.start(Permit(number, f"{server.url}{number}", Want.FILE))
        transfers = transport.under_way
        wait_until(lambda: transport.poll(0.01) or len(server.log) == 4)
        may_answer.set()
        assert all(sent.acquire(timeout=60) for _ in transfers)
        transport.poll(1.0)
        assert sum(bool(each.take_pieces()) for each in transfers) <= 1


def test_a_download_that_ran_out_of_time_is_fetched_with_a_longer_timeout(serve, fates):
    drip = raw(HEAD + b"\r\n", itertools.repeat(b"."), pause=0.005)
    server = serve(linking({"/slow": drip}))
    assert "--timeout" in fates(server, "a.db", files=True, timeout=0.25)["/slow"].detail
    server.routes["/slow"] = Reply("done", type=TYPE)
    assert fates(server, "a.db", timeout=30)["/slow"].status == 200
