"""What a report calls the site and its URLs, and where a click on one leads."""

import re

from sitewalk.policy.preview import public_mapper
from sitewalk.report.local_sites import LocalSite, local_sites
from sitewalk.store.queries import listings
from sitewalk.store.reader import Reader
from sitewalk.urls.addresses import is_loopback
from sitewalk.urls.parts import host_of, origin_of
from sitewalk.urls.resolving import try_resolve

_ORIGIN = re.compile(r"https?://([^/?#]*)")
# Up to the end of its path, and without the punctuation of the sentence round it.
_URL_IN_SENTENCE = re.compile(r"https?://[^\s?#,;()<>\"'“”‘’]*[^\s?#,;()<>\"'“”‘’.:!]")


class Naming:
    """A crawl's own addresses may be gone when its report is read.

    So a preview on loopback goes by its `--site-url`, and a folder without one by its name.
    """

    def __init__(self, reader: Reader) -> None:
        start = reader.home()
        self.public = public_mapper(reader.plan) if is_loopback(host_of(start)) else str
        self._local = local_sites(reader)
        self._landings = (
            {url: end for _, url, end in listings.landings(reader)} if self._local else {}
        )
        origin = origin_of(self.public(start))
        self.home = f"{origin}/"
        self.start = self.shown(start)
        self.name = origin.partition("://")[2]
        if site := self._local.get(self.name):
            self.name = site.name or reader.path.name
            self.start = self.start if site.name else self.name

    def shown(self, url: str) -> str:
        """Its full name: the public URL, or a path such as `public/guide/`. Escapes stay."""
        url = self.public(url)
        site, rest = self._in_folder(url)
        return url if site is None else site.name + rest

    def short(self, url: str) -> str:
        """Only the path, for a URL of the first start site."""
        public = self.public(url)
        is_at_home = public.startswith(self.home) and _ORIGIN.match(public)  # not a saved file
        return public[len(self.home) - 1 :] if is_at_home else self.shown(url)

    def address(self, url: str) -> str | None:
        """What a click on it should open: a web address, a crawled folder's file, or nothing."""
        url, mark, fragment = url.partition("#")
        if self._in_folder(self.public(url))[0]:
            url = self._landings.get(url, url)  # a disk follows no redirect
        url = self.public(url)
        site, rest = self._in_folder(url)
        if site:
            found = site.file_url(rest.partition("?")[0] or "/")
        else:
            found = try_resolve(url) if _ORIGIN.match(url) else None
        return found and found + mark + fragment

    def within(self, sentence: str) -> str:
        """With each URL as it is shown, and a folder's name for its host."""
        sentence = _URL_IN_SENTENCE.sub(self._shown_in_sentence, sentence)
        for host, site in self._local.items():
            alone = rf"(?<![\w./-]){re.escape(host)}(?![\w-]|[.:]\w)"
            name = site.name or "the folder"
            sentence = name.join(re.split(alone, sentence))
        return sentence

    def briefly(self, sentence: str) -> str:
        """As `within`, with only the path of each URL of the first start site."""
        return self.within(_URL_IN_SENTENCE.sub(lambda match: self.short(match[0]), sentence))

    def _shown_in_sentence(self, match: re.Match[str]) -> str:
        """A site's root may be written without its last slash."""
        return self.shown(f"{match[0]}/")[:-1] or "/"

    def _in_folder(self, url: str) -> tuple[LocalSite | None, str]:
        """The folder that a URL lies in, if that has no public address, and the rest of the URL."""
        if match := _ORIGIN.match(url):
            return self._local.get(match[1]), url[match.end() :]
        return None, url
