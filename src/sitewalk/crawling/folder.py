"""Serves a folder of built pages on loopback, as a static host would."""

import io
import os
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from urllib.parse import unquote


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def translate_path(self, path: str) -> str:
        """Static hosts answer `/about` with `about.html`."""
        assert isinstance(self.server, _Server)
        file = super().translate_path(path.removeprefix(self.server.prefix))
        is_page = not os.path.exists(file) and os.path.isfile(f"{file}.html")  # noqa: PTH110, PTH113
        return f"{file}.html" if is_page else file

    def list_directory(self, path: str | os.PathLike[str]) -> io.BytesIO | None:
        """A listing would hide a broken link, so only a root without an index gets one."""
        assert isinstance(self.server, _Server)
        if self.path == f"{self.server.prefix}/":
            return super().list_directory(path)
        self.send_error(404)
        return None

    def log_message(self, *_: object, **__: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    prefix = ""
    request_queue_size = 128
    allow_reuse_address = os.name == "posix"  # on Windows it would let two servers share a port

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # without HTTPServer's slow reverse lookup

    def handle_error(self, *_: object, **__: object) -> None:
        pass  # the crawler hangs up on bodies that it does not want


@contextmanager
def serve_folder(folder: Path, prefix: str = "") -> Iterator[str]:
    """Yields its URL, whose path is `prefix`. If it can, a folder gets the same port each time."""
    handler = partial(_Handler, directory=str(folder))
    usual_port = 20000 + zlib.crc32(os.fsencode(folder.resolve())) % 10000
    try:
        server = _Server(("127.0.0.1", usual_port), handler)
    except OSError:
        server = _Server(("127.0.0.1", 0), handler)
    server.prefix = prefix
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_address[1]}{prefix}/"
    finally:
        server.shutdown()
        server.server_close()


def files_behind(urls: Iterable[str], root_url: str, folder: Path) -> Iterator[str]:
    """The files that those of the URLs under `root_url` may stand for."""
    # Without an index the root is listed, which links to every file: even the last run's results.
    if any((folder / name).exists() for name in ("index.html", "index.htm")):
        for url in urls:
            if url.startswith(root_url):
                file = f"{folder}/{unquote(url.removeprefix(root_url).partition('?')[0])}"
                yield from filter(os.path.isfile, (file, f"{file}.html", f"{file}/index.html"))
