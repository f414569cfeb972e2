"""A file's body as it arrives: decoded, cut into pieces and compressed, and never whole."""

from collections.abc import Iterator, Sequence

from sitewalk.parse.compression import DamagedError, Decoder
from sitewalk.web.bodies import PIECE_SIZE, Piece, pack
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer

_MOST_CODINGS = 5  # as libcurl allows


class StreamedBody:
    """Pieces begin at fixed places, so equal bodies have equal pieces however they travelled."""

    def __init__(self, codings: Sequence[str], limit: int) -> None:
        self._limit = limit
        self._decoders = [Decoder(coding) for coding in codings[: _MOST_CODINGS + 1]]
        self._sizes = [0] * (len(self._decoders) + 1)  # as it came, and after each decoder
        self._rest = bytearray()
        self._digests: list[str] = []
        self._ready: list[Piece] = []

    @property
    def overflowed(self) -> bool:
        return max(self._sizes) > self._limit

    @property
    def has_pieces(self) -> bool:
        return bool(self._ready)

    def add(self, chunk: bytes) -> None:
        if len(self._decoders) > _MOST_CODINGS:
            raise DamagedError(Reason.CORRUPT, f"it has more than {_MOST_CODINGS} content codings")
        for plain in self._decoded(chunk, 0):
            self._rest += plain
            while len(self._rest) > PIECE_SIZE:
                self._cut()

    def take_pieces(self) -> list[Piece]:
        ready, self._ready = self._ready, []
        return ready

    def added_to(self, answer: Answer) -> Answer:
        """Call at the end, and then take the last piece. A small body needs none."""
        for decoder in self._decoders:
            decoder.finish()
        if not self._digests:
            return answer._replace(size=self._sizes[-1], body=pack(bytes(self._rest)))
        self._cut()
        return answer._replace(size=self._sizes[-1], pieces=tuple(self._digests))

    def _decoded(self, data: bytes, stage: int) -> Iterator[bytes]:
        """`data` has been through so many decoders. Nothing comes once a size is past the limit."""
        self._sizes[stage] += len(data)
        if stage < len(self._decoders):
            for plain in self._decoders[stage].feed(data):
                if self.overflowed:
                    return
                yield from self._decoded(plain, stage + 1)
        elif not self.overflowed:
            yield data

    def _cut(self) -> None:
        piece = Piece.of(pack(bytes(self._rest[:PIECE_SIZE])))
        del self._rest[:PIECE_SIZE]
        self._digests.append(piece.digest)
        self._ready.append(piece)
