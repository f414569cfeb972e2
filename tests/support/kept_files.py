"""What a crawl file holds of each URL's body."""

from contextlib import closing
from pathlib import Path

from sitewalk.store.reader import Reader
from tests.support.running import query


def bodies(file, origin=""):
    with closing(Reader(Path(file))) as reader:
        responses = {url: reader.response(reader.id_of(url)) for url in reader.urls()}
        return {
            url.removeprefix(origin): response.body
            for url, response in responses.items()
            if response and response.has_body
        }


def piece_count(file):
    return query(file, "SELECT count(*) FROM piece")[0][0]
