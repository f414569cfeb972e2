"""Which files the mirror has, and which URLs lead to each."""

from typing import NamedTuple
from urllib.parse import quote

from sitewalk.export.mirror import file_types
from sitewalk.export.mirror.names import WantedName, paths_for
from sitewalk.store.bodies import Response
from sitewalk.store.queries import kept
from sitewalk.store.reader import Reader
from sitewalk.urls.parts import origin_of, path_of
from sitewalk.urls.routes import document_of, route_of
from sitewalk.web.headers import HTML_TYPES
from sitewalk.web.redirects import MOST_REDIRECTS


class File(NamedTuple):
    id: int
    url: str
    media_type: str | None
    size: int
    is_page: bool


class Layout:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        uses = kept.uses(reader)
        files = {
            body.url: File(
                body.id,
                body.url,
                file_types.type_of(body, uses.get(body.id)),
                body.size,
                body.is_page,
            )
            for body in kept.bodies(reader)
        }
        twins = {url: twin for url in files if (twin := self._index_twin(url, files))}
        self.files = [file for url, file in sorted(files.items()) if url not in twins]
        origins = {origin_of(file.url) for file in self.files if file.is_page}
        self.robots_files = {
            url: body
            for url, body in kept.robots_files(reader).items()
            if origin_of(url) in origins and path_of(url) == "/robots.txt" and url not in files
        }
        wanted_names = [
            *map(self._wanted_name, self.files),
            *(WantedName(url, "", True) for url in self.robots_files),
        ]
        self.paths = paths_for(wanted_names)  # by URL, also of those that lead to another's file
        self.paths.update({url: self.paths[twin] for url, twin in twins.items()})
        self.fragments: dict[str, str] = {}  # that redirects add, by the URL that they start at
        self.landings: dict[str, str] = {}  # the kept URL that a redirect ends at
        self._follow_redirects()

    def response(self, file: File) -> Response:
        response = self._reader.response(file.id)
        assert response is not None  # we read one snapshot
        return response

    def _index_twin(self, url: str, files: dict[str, File]) -> str | None:
        """`/a/` and `/a/index.html` need only one file, if they are the same."""
        file, twin = files[url], files.get(f"{url}index.html")
        if twin is None or not url.endswith("/") or not (file.is_page and twin.is_page):
            return None
        return twin.url if self.response(file).body == self.response(twin).body else None

    def _wanted_name(self, file: File) -> WantedName:
        own, added = file_types.extension_of(path_of(document_of(file.url))), ""
        if not file_types.fits(own, file.media_type):
            added = file_types.strict_extension(file.media_type) or file_types.extension_for(
                file.media_type, file.url, self.response(file).headers
            )
        # `app.js?v=3` is `app.js` to a script that loads it from a disk.
        return WantedName(file.url, added, shows_query=bool(added) or file.media_type in HTML_TYPES)

    def _follow_redirects(self) -> None:
        """As in a browser, the last fragment on the way counts."""
        hops = {
            url: (to, _fragment_in(headers.get("location") or ""))
            for url, to, headers in kept.redirects(self._reader)
        }
        for start in hops:
            url, fragment = start, ""
            for _ in range(MOST_REDIRECTS):
                if url not in hops:
                    break
                url, fragment = hops[url][0], hops[url][1] or fragment
            if url in self.paths and url not in hops:
                self.paths[start], self.landings[start] = self.paths[url], url
                if fragment := route_of(url) or fragment:
                    self.fragments[start] = fragment


def _fragment_in(location: str) -> str:
    _, mark, fragment = location.partition("#")
    return mark + quote(fragment, safe="%/?:@!$&'()*+,;=#", encoding="latin-1", errors="replace")
