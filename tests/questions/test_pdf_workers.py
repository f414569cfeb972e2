"""A PDF that crashes its worker, hangs or swells ends nothing, and no worker is left behind."""

import subprocess
import sys

import psutil
import pytest

from sitewalk.questions.pdfs import pool
from sitewalk.questions.pdfs.pdf_text import PdfText, trouble_in
from tests.support.pdfs import endless_pdf, pdf
from tests.support.running import wait_until
from tests.support.systems import OWN_GROUP, interrupt

PARENT = """
import sys
from sitewalk.questions.pdfs.pool import parse_all

def bodies():
    yield "endless", [sys.stdin.buffer.read()]
    print("sent", flush=True)

list(parse_all(bodies()))
"""


def workers(parent=None):
    children = psutil.Process(parent).children(recursive=True)
    return [
        each for each in children if is_running(each) and pool.worker.__name__ in each.cmdline()
    ]


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def outcome_of(chunks, monkeypatch):
    """Its text and its trouble. The same place in the pool must then read a sound one."""
    monkeypatch.setattr(pool, "usable_cores", lambda: 1)
    parsed = dict(pool.parse_all([("bad", chunks), ("good", [pdf("otter")])]))
    assert PdfText.of(parsed["good"]).flow == "otter" and not workers()
    return PdfText.of(parsed["bad"]).flow, trouble_in(parsed["bad"])


def test_one_that_needs_too_much_memory_gives_its_pages_so_far(monkeypatch):
    monkeypatch.setattr(pool, "MOST_MEMORY", 50 * 2**20)
    trouble = "needs more than 50 MiB of memory; it was read up to page 1"
    assert outcome_of([endless_pdf()], monkeypatch) == ("a harmless start", trouble)


def test_one_that_hangs_is_given_up(monkeypatch):
    def chunks():
        yield pdf("never read")
        workers()[0].suspend()
        monkeypatch.setattr(pool, "SECONDS_A_PAGE", 0)

    ((_, parts),) = pool.parse_all([("bad", chunks())])
    assert trouble_in(parts) == "took more than 0 seconds for one page" and not workers()


def test_one_that_crashes_its_worker_is_named(monkeypatch):
    def chunks():
        yield b"%PDF-"
        workers()[0].kill()
        yield bytes(1_000_000)

    assert outcome_of(chunks(), monkeypatch) == ("", "crashed the PDF reader")


@pytest.mark.parametrize("stop", [interrupt, subprocess.Popen.kill])
def test_a_busy_worker_ends_with_its_parent(stop):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PARENT], **pipes, **OWN_GROUP) as parent:
        parent.stdin.write(endless_pdf())
        parent.stdin.close()
        assert parent.stdout.readline().strip() == b"sent"
        (worker,) = workers(parent.pid)
        wait_until(lambda: worker.memory_info().rss > 80 * 2**20)
        stop(parent)
    wait_until(lambda: not is_running(worker))
