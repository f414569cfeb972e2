"""Runs rules over a crawl. Each page is read once for all of them."""

from collections.abc import Iterator, Sequence

from sitewalk.audit.faults import Fault
from sitewalk.audit.rule import START, MarkupRule, PageRule, Rule, SiteRule, TargetRule
from sitewalk.audit.scan import Scanner
from sitewalk.audit.style_sheets import places_in_style_sheets
from sitewalk.audit.survey import ScannedPage, Survey
from sitewalk.policy.cdn import belongs_to_cdn
from sitewalk.questions.each_page import each_page
from sitewalk.store.queries import listings
from sitewalk.web.links import LISTED_PAGE

Found = Iterator[tuple[Rule, Fault]]


def gather(survey: Survey, rules: Sequence[Rule]) -> Found:
    """Each fault, at each place where it stands."""
    reader, targets = survey.reader, _FaultyTargets(survey, rules)
    markup_rules = {rule.id: rule for rule in rules if isinstance(rule, MarkupRule)}
    page_rules = [rule for rule in rules if isinstance(rule, PageRule)]
    site_rules = [rule for rule in rules if isinstance(rule, SiteRule)]
    finders = {id: rule.spots for id, rule in markup_rules.items()}
    scanner = Scanner(survey.markup_reader, finders, targets.urls, survey.fragment_landings)
    for number, (ref, scan) in enumerate(each_page(reader, survey.pages, scanner)):
        if ref.url in survey.walled or belongs_to_cdn(ref.url):
            continue  # it is not the site's page, so its links, anchors and text say nothing
        for kind, fault in scan.links:
            yield from targets.judge(kind, fault)
        survey.add(page := ScannedPage(survey, number, ref, scan))
        for id, fault in scan.faults:
            if page.reach >= markup_rules[id].reach:
                yield markup_rules[id], fault
        for page_rule in page_rules:
            if page.reach >= page_rule.reach:
                yield from ((page_rule, fault) for fault in page_rule.judge(page))
        for site_rule in site_rules:
            if page.reach >= site_rule.reach:
                site_rule.learn(page)
    for sheet, url, kind, line in places_in_style_sheets(reader, targets.urls):
        yield from targets.judge(kind, Fault(url, sheet, line, None, ""))
    for start in reader.plan.starts:
        yield from targets.judge(START, Fault(start, None, None, None, ""))
    for url, sitemap in listings.in_sitemaps(reader):
        yield from targets.judge(LISTED_PAGE, Fault(url, sitemap, None, None, ""))
    for rule in site_rules:
        yield from ((rule, fault) for fault in rule.faults(survey))


class _FaultyTargets:
    def __init__(self, survey: Survey, rules: Sequence[Rule]) -> None:
        self._verdicts: dict[str, list[tuple[TargetRule, str]]] = {}
        for rule in rules:
            if isinstance(rule, TargetRule):
                for url, detail in rule.targets(survey):
                    self._verdicts.setdefault(url, []).append((rule, detail))

    @property
    def urls(self) -> set[str]:
        return set(self._verdicts)

    def judge(self, kind: str, link: Fault) -> Found:
        for rule, detail in self._verdicts.get(link.url, ()):
            if kind in rule.kinds:
                yield rule, link._replace(detail=detail)
                return
