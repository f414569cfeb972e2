"""Says, as a crawl runs, which pages lack what their scripts or a login would bring."""

import logging

from sitewalk.plan import Plan
from sitewalk.policy.standing import is_login_url
from sitewalk.questions.hints import shell_hint
from sitewalk.web.results import INCOMPLETE, Answer

log = logging.getLogger("sitewalk")

_MOST_NAMED = 3


class PageHints:
    def __init__(self, plan: Plan) -> None:
        self._renders = plan.settings.render
        self._click = plan.settings.click
        self._may_need_login = not plan.uses_credentials and not any(map(is_login_url, plan.starts))
        self._count = 0
        self._had_button: set[bool] = set()  # what the pages of this run say

    def note(self, url: str, depth: int | None, answer: Answer) -> None:
        if depth == 0 and self._may_need_login and is_login_url(url):
            self._may_need_login = False
            log.warning(
                "The start URL redirects to a login page, so the crawl sees only what a guest "
                "does. To log in, add --fresh --auth USER --login URL, or --fresh --cookies FILE."
            )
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
