"""Says, as a crawl runs, which pages lack what their scripts would bring."""

import logging

from sitewalk.questions.hints import shell_hint
from sitewalk.settings import Settings
from sitewalk.web.results import INCOMPLETE, Answer

log = logging.getLogger("sitewalk")

_MOST_NAMED = 3


class PageHints:
    def __init__(self, settings: Settings) -> None:
        self._renders = settings.render
        self._click = settings.click
        self._count = 0
        self._had_button: set[bool] = set()  # what the pages of this run say

    def note(self, url: str, answer: Answer) -> None:
        if answer.page:
            self._had_button.add(answer.page.had_button)
        if answer.warning and answer.warning.startswith(INCOMPLETE):
            self._say(
                f"{url}: {answer.warning}.",
                "More may be incomplete; `sitewalk pages` has a warning for each",
            )
        elif answer.page and answer.page.script_shell and not self._renders:
            self._say(shell_hint(url), "More pages have little but scripts")

    def finish(self) -> None:
        if self._click and self._had_button == {False}:
            log.warning(f"--click {self._click} matched nothing on any page.")

    def _say(self, hint: str, of_the_rest: str) -> None:
        self._count += 1
        if self._count <= _MOST_NAMED:
            log.warning(hint)
        elif self._count == _MOST_NAMED + 1:
            log.warning(f"{of_the_rest}.")
