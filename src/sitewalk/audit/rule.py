"""What a rule is. Each kind of rule looks at one thing: a target, markup, a page or the site."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from sitewalk.audit.faults import Fault
from sitewalk.audit.markup import Markup, Spot
from sitewalk.audit.survey import Reach, ScannedPage, Survey
from sitewalk.settings import SEVERITIES
from sitewalk.web.links import EMBEDS, LEADS_TO_PAGE, LISTED_PAGE

ERROR, WARNING, NOTICE = SEVERITIES
START = "start"  # as a kind of link: the user named the URL
ANY_LINK = LEADS_TO_PAGE | EMBEDS | {LISTED_PAGE, START}


class Rule:
    """One is made for each run, so it may keep what it learns."""

    id: ClassVar[str]
    severity: ClassVar[str]
    title: ClassVar[str]  # for readers who do not know the ids
    reason: ClassVar[str]  # what it finds, and why that matters
    fix: ClassVar[str]
    threshold: float = 0  # the user may set it, if the rule has a unit
    unit: ClassVar[str | None] = None
    reach: ClassVar[Reach] = Reach.EVERY_URL  # the pages that it judges
    blames_template: ClassVar[bool] = False  # if nearly every page has one kind of its faults
    compares_pages: ClassVar[bool] = False  # so any page that is not read may hide a fault
    weighs_assets: ClassVar[bool] = False  # and so may any file that a page loads
    needs_whole_answer: ClassVar[bool] = False  # so a 304 may hide a fault


class TargetRule(Rule, ABC):
    """It finds fault with a URL, and so with each link to it. Only the first such rule speaks."""

    kinds: ClassVar[frozenset[str]] = ANY_LINK

    @abstractmethod
    def targets(self, survey: Survey) -> Iterable[tuple[str, str]]:
        """Each URL, and what is wrong with it."""


class MarkupRule(Rule, ABC):
    """It finds fault with elements. It runs in helper processes, so it must keep nothing."""

    @abstractmethod
    def spots(self, markup: Markup) -> Iterable[Spot]: ...


class PageRule(Rule, ABC):
    """It judges each page by itself."""

    reach: ClassVar[Reach] = Reach.INDEXABLE

    @abstractmethod
    def judge(self, page: ScannedPage) -> Iterable[Fault]: ...


class SiteRule(Rule, ABC):
    """It is shown each page, nearest first, and speaks when it has seen them all."""

    def learn(self, page: ScannedPage) -> None:
        pass

    @abstractmethod
    def faults(self, survey: Survey) -> Iterable[Fault]: ...
