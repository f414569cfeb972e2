"""Pickled messages over a socket between two of our own processes."""

import pickle
import socket
import struct
from typing import Any

_LENGTH = struct.Struct("!I")
_READ_SIZE = 256 * 1024
_MOST_READS = 16  # at once, so that a large download leaves time for all else


class Channel:
    """Neither end can block the other: `send` and `receive` both return at once."""

    def __init__(self, end: socket.socket) -> None:
        self.socket = end
        end.setblocking(False)
        end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 20)
        self._incoming = bytearray()
        self._outgoing = bytearray()

    @property
    def has_backlog(self) -> bool:
        return bool(self._outgoing)

    def send(self, message: object) -> None:
        data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
        self._outgoing += _LENGTH.pack(len(data))
        self._outgoing += data
        self.flush()

    def flush(self) -> None:
        try:
            while self._outgoing:
                del self._outgoing[: self.socket.send(self._outgoing)]
        except BlockingIOError:
            pass  # a later flush goes on
        except ConnectionError:
            self._outgoing.clear()  # `receive` reports that the other end has gone

    def receive(self) -> list[Any]:
        """The messages that have arrived. Raises EOFError after the other end's last one."""
        is_open = self._read()
        messages = []
        while len(self._incoming) >= _LENGTH.size:
            end = _LENGTH.size + _LENGTH.unpack_from(self._incoming)[0]
            if len(self._incoming) < end:
                break
            messages.append(pickle.loads(self._incoming[_LENGTH.size : end]))
            del self._incoming[:end]
        if not messages and not is_open:
            raise EOFError
        return messages

    def _read(self) -> bool:
        """Whether the other end is still there."""
        for _ in range(_MOST_READS):
            try:
                data = self.socket.recv(_READ_SIZE)
            except BlockingIOError:
                return True
            except ConnectionError:
                return False
            self._incoming += data
            if len(data) < _READ_SIZE:
                return bool(data)
        return True
