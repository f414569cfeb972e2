"""Two ways to tell whether a URL is known: our cache and index, or a table of hashes."""

import random
import sqlite3
import time
from array import array
from contextlib import closing

from sitewalk.schedule.known import KnownUrls
from sitewalk.store.queue import QueueReader

BATCHES, BATCH_SIZE = 200, 100  # about as many links as one turn of the loop brings


class HashTable:
    """Open addressing, at most half full. It maps a URL to its id, and knows nothing else."""

    def __init__(self, rows, count):
        self.size = 2 * count
        self.hashes, self.ids = array("q", bytes(8 * self.size)), array("I", bytes(4 * self.size))
        for id, url in rows:
            slot = self.slot_of(url)
            self.hashes[slot], self.ids[slot] = hash(url), id

    def slot_of(self, url):
        key = hash(url)
        slot = key % self.size
        while self.hashes[slot] not in (0, key):
            slot = (slot + 1) % self.size
        return slot

    def look_up(self, urls):
        return [self.ids[self.slot_of(url)] for url in urls]


def microseconds(look_up, batches):
    began = time.perf_counter()
    for batch in batches:
        assert all(found := look_up(batch)) and len(found) == len(batch)
    return 1e6 * (time.perf_counter() - began) / (BATCHES * BATCH_SIZE)


def compare(file):
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA cache_size = -32000")
        (count,) = database.execute("SELECT max(id) FROM url").fetchone()
        ids = random.Random(0).sample(range(1, count + 1), BATCHES * BATCH_SIZE)
        urls = [
            database.execute("SELECT url FROM url WHERE id = ?", (id,)).fetchone()[0] for id in ids
        ]
        batches = [urls[start::BATCHES] for start in range(BATCHES)]
        queue, cache = QueueReader(database), KnownUrls(count)
        missed = microseconds(lambda batch: [*map(cache.add, queue.entries(batch))], batches)
        hit = microseconds(lambda batch: [*map(cache.get, batch)], batches)
        print(
            f"  a known URL takes {hit:.2f} µs from the cache, and {missed:.1f} µs from the index"
        )
        began = time.perf_counter()
        table = HashTable(database.execute("SELECT id, url FROM url"), count)
        built = time.perf_counter() - began
    each, megabytes = microseconds(table.look_up, batches), 12 * table.size / 1e6
    print(
        f"  a table of hashes takes {each:.1f} µs, {megabytes:.0f} MB, and {built:.1f} s to build"
    )
