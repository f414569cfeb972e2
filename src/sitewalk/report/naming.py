"""What a report calls the site and its URLs."""

from sitewalk.policy.preview import public_mapper
from sitewalk.store.reader import Reader
from sitewalk.urls.addresses import is_loopback
from sitewalk.urls.parts import host_of, origin_of


class Naming:
    """A preview on loopback is gone when the report is read, so it goes by its `--site-url`."""

    def __init__(self, reader: Reader) -> None:
        start = reader.home()
        self.public = public_mapper(reader.plan) if is_loopback(host_of(start)) else str
        self.start = self.public(start)
        self.home = f"{origin_of(self.start)}/"
        self.name = origin_of(self.start).partition("://")[2]

    def short(self, url: str) -> str:
        """Only the path, for a URL of the first start site."""
        url = self.public(url)
        return url[len(self.home) - 1 :] if url.startswith(self.home) else url

    def within(self, sentence: str) -> str:
        return " ".join(map(self.public, sentence.split(" ")))
