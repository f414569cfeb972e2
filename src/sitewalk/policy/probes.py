"""Tells a lost session from one area that the user may not see.

Both answer with a login form or a refusal. But once a session is lost, pages that opened before
no longer do. So such an answer is only a *suspect*, and some of those pages are asked for again
as *probes*.
"""

from collections import deque
from os.path import commonprefix
from typing import NamedTuple

from sitewalk.policy.standing import Standing
from sitewalk.web.results import Answer

_MOST_REMEMBERED = 2000
# Once so many pages, and such a share of all, have a "Log out", one without it is a suspect.
_USUAL_PAGES, _USUAL_SHARE = 2, 0.8


class Probe(NamedTuple):
    url: str
    needs: Standing  # any less, and the session is lost
    is_stored: bool = False  # from an earlier run, so the page may have closed since


class Probes:
    def __init__(self) -> None:
        self.main: Probe | None = None  # the first page that offers to log out, or the first
        self._recent: deque[Probe] = deque(maxlen=_MOST_REMEMBERED)
        self._pages = self._signed_in_pages = 0

    def add(self, url: str, answer: Answer, standing: Standing, *, is_stored: bool = False) -> None:
        if answer.page is None or standing is Standing.SHUT_OUT:
            return
        self._pages += 1
        self._signed_in_pages += standing is Standing.SIGNED_IN
        self._recent.append(Probe(url, min(standing, Standing.UNKNOWN), is_stored))
        is_first_signed_in = standing is Standing.SIGNED_IN and self._signed_in_pages == 1
        if self.main is None or is_first_signed_in:
            self.main = Probe(url, standing)

    def is_suspect(self, answer: Answer, standing: Standing) -> bool:
        if standing is Standing.SHUT_OUT:
            return True
        if standing is Standing.LOGIN_BOX:
            return self.main is not None and self.main.needs > standing
        is_usual = self._signed_in_pages >= max(_USUAL_PAGES, _USUAL_SHARE * self._pages)
        # Some sites hide their private pages behind a 404, or another such error.
        could_show_it = answer.page is not None or 400 <= answer.status < 500
        return is_usual and could_show_it and standing is not Standing.SIGNED_IN

    def forget(self, probe: Probe) -> None:
        self._recent.remove(probe)

    def nearest(self, url: str) -> Probe | None:
        """The main probe may be open to anyone. A neighbour of `url` is likelier to be private."""
        is_main_enough = self.main is not None and self.main.needs is Standing.SIGNED_IN
        usable = (
            each for each in reversed(self._recent) if not (each.is_stored and is_main_enough)
        )
        return max(usable, key=lambda each: _shared_length(each.url, url), default=None)


def _shared_length(first: str, second: str) -> int:
    return len(commonprefix([first, second]))  # noqa: RUF071 (a query counts too)
