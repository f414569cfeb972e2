"""A file that is cut short or damaged gives what it holds, and says so."""

import gzip
import hashlib
import io
import random
from itertools import accumulate
from pathlib import Path

import pytest

import sitewalk
from sitewalk.archives.records import Records
from tests.support.server import page
from tests.support.warcs import http, record, response, zipped

BLOCKS = [http(page(f"/{n + 1}", title=f"Page {n}")) for n in range(5)]
RECORDS = [
    record("response", f"/{n}", block, Block_Digest=f"sha1:{hashlib.sha1(block).hexdigest()}")
    for n, block in enumerate(BLOCKS)
]
FORMS = {
    "plain": b"".join(RECORDS),
    "by record": zipped(RECORDS),
    "whole": gzip.compress(b"".join(RECORDS), mtime=0),
}


def blocks_in(data):
    records = Records(io.BytesIO(data), lambda _, block: block.read())
    return list(records), records


def flipped(data, at, bits):
    return data[:at] + bytes([data[at] ^ bits]) + data[at + 1 :]


@pytest.mark.parametrize("form", FORMS)
def test_a_cut_at_any_byte_leaves_the_whole_records(form):
    data = FORMS[form]
    parts = {"plain": RECORDS, "by record": [zipped([each]) for each in RECORDS], "whole": [data]}
    ends = list(accumulate(map(len, parts[form])))
    slack = range(5 if form == "plain" else 1)  # the blank lines after a record hold nothing
    for size in range(ends[0] // 2, len(data) + 1):
        blocks, records = blocks_in(data[:size])
        assert blocks == BLOCKS[: len(blocks)]
        assert len(blocks) >= sum(end <= size for end in ends)
        assert records.is_cut != any(size + each in ends for each in slack), size
        assert not records.is_damaged, size


def test_a_flipped_byte_costs_only_its_own_gzip_member():
    data, chance = FORMS["by record"], random.Random(1)
    for at in range(len(data)):
        blocks, records = blocks_in(flipped(data, at, chance.randrange(1, 256)))
        assert set(blocks) <= set(BLOCKS) and len(blocks) >= len(BLOCKS) - 1, at
        assert blocks == BLOCKS or records.is_damaged or records.is_cut, at


def test_a_flipped_byte_in_a_plain_file_does_not_pass_in_silence():
    data, chance = FORMS["plain"], random.Random(2)
    for at in range(len(data)):
        blocks, records = blocks_in(flipped(data, at, chance.randrange(1, 256)))
        assert blocks == BLOCKS or records.is_damaged or records.is_cut or records.unlike_digest, at


def test_a_cut_file_with_another_appended_loses_one_record():
    blocks, records = blocks_in(zipped(RECORDS[:2])[:-30] + zipped(RECORDS[2:]) + bytes(100))
    assert blocks == BLOCKS[:1] + BLOCKS[2:] and records.is_damaged and not records.is_cut


def test_the_loss_is_said_and_kept(caplog):
    Path("cut.warc").write_bytes(FORMS["plain"][:-20])
    sitewalk.open_warc("cut.warc", "saved.db").close()
    assert "cut.warc is cut short" in caplog.text
    with sitewalk.open("saved.db") as site:
        assert site.summary().pages == 4 and site.why("/4").reason == "not-archived"
        assert {each.severity for each in site.check()} <= {
            "warning"
        } and "cut.warc is cut short" in site.unchecked()[-1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is empty"),
        (b"<html>", "no WARC file"),
        (RECORDS[0].decode().encode("utf-16"), "saved as UTF-16"),
        (gzip.compress(b"text", mtime=0), "no WARC file"),
        (response("/a.png", "png", type="image/png"), "no whole HTML page, and 1 other URL"),
        (RECORDS[0][:-20], "no whole HTML page"),
    ],
)
def test_a_file_with_no_page_is_an_error(content, words):
    Path("bad.warc.gz").write_bytes(content)
    with pytest.raises(sitewalk.InputError, match=f"bad.warc.gz .*{words}"):
        sitewalk.open_warc("bad.warc.gz", "saved.db")
    assert [each.name for each in Path().iterdir()] == ["bad.warc.gz"]


def test_noise_after_a_cut_does_not_complete_a_record():
    member = zipped([record("resource", "/", "d" * 40)])
    for size in range(len(member) - 16, len(member) - 8):
        for byte in range(256):
            blocks, _ = blocks_in(member[:size] + bytes([byte]))
            assert blocks in ([], [b"d" * 40]), (size, byte)


def test_a_byte_order_mark_costs_no_record():
    blocks, records = blocks_in(FORMS["plain"].decode().encode("utf-8-sig"))
    assert blocks == BLOCKS and not records.is_damaged
