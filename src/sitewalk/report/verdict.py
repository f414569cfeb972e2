"""The report's first words: how much of the site was read, and how it stands."""

from collections.abc import Iterator
from typing import NamedTuple

from sitewalk.policy.login import mentions_login
from sitewalk.questions.hints import incomplete_pages, is_shell
from sitewalk.questions.starts import start_troubles, why_no_pages
from sitewalk.report.problems import Problems
from sitewalk.store.queries import listings, totals
from sitewalk.store.reader import Reader
from sitewalk.text import counted
from sitewalk.urls.parts import site_of, target_of
from sitewalk.web.reasons import Reason

# Each cuts a crawl short, at a point that has nothing to do with the site.
_LIMITS: dict[str, str] = {
    "queued": "The crawl stopped with {urls} still to visit.",
    Reason.MAX_PAGES: "The crawl reached its limit on pages (--max-pages), and left {urls} unread.",
    Reason.DEPTH: "The crawl reached its limit on clicks (--depth), and left {urls} unread.",
}
# Each leaves out a part, which may be a login page or nearly the whole site.
_EXCLUSIONS: dict[str, str] = {
    Reason.ROBOTS: "The site's robots.txt barred the crawler from {urls}.",
    Reason.TOO_LARGE: "The crawler left {urls} unread for being too large.",
    Reason.BUSY: "The crawler left {urls} alone, since the server refused it or asked it to wait.",
    Reason.EXCLUDED: "The crawl's options left out {urls}.",
    Reason.NOFOLLOW: "The crawl left out {urls} behind nofollow links.",
    Reason.NOT_FOLLOWED: "The crawl followed only chosen links (--follow), and left {urls} unread.",
    Reason.LIVE_SITE: "The crawl was of a staging server, and left {urls} of the live site unread.",
    Reason.NOT_ARCHIVED: "The archive does not hold {urls} that the site links to.",
}
_NEEDING_AN_OPTION = {
    Reason.ASSET: "images and other files",
    Reason.OFF_SITE: "links to other sites",
    Reason.ACTION: "links that may change the site",
}
_PAGES_OF_A_SHELL = 2  # a start page that is only scripts has at most one link
_REFUSED = "The site refused the crawler, or put a bot wall before it, at {urls}."
_SENT_TO_LOGIN = "From {urls}, the site sent the crawler to what looks like a login page."


class Gap(NamedTuple):
    """A part of the site that the crawl did not read."""

    sentence: str
    is_wide: bool  # so much was missed that the headline must say so


class Verdict(NamedTuple):
    headline: str
    tone: str  # a severity, or "fine"
    gaps: list[str]  # why a part of the site was not read
    is_partial: bool  # the headline says so
    findings: str


def verdict(reader: Reader, pages: int, problems: Problems) -> Verdict:
    if not pages:
        return Verdict("The site could not be checked.", "error", [why_no_pages(reader)], True, "")
    left_out = totals.left_out(reader, ())
    on_site = totals.unread_by_reason(reader)  # only what clicks lead to, or a sitemap lists
    gaps = list(_gaps(reader, left_out, on_site, pages, problems))
    sentences = [gap.sentence for gap in gaps]
    if sentences:
        sentences.append("What lies beyond was not checked.")
    headline, tone = _headline(problems)
    findings = " ".join([_findings(pages, problems), *_not_checked(left_out, on_site)])
    if any(gap.is_wide for gap in gaps):
        return Verdict("Only a part of the site was checked.", "warning", sentences, True, findings)
    return Verdict(headline, tone, sentences, False, findings)


def _gaps(
    reader: Reader,
    left_out: dict[str, int],
    on_site: dict[str, int],
    pages: int,
    problems: Problems,
) -> Iterator[Gap]:
    for reason, sentence in _LIMITS.items():
        if reason in left_out:
            yield Gap(sentence.format(urls=counted(left_out[reason], "URL")), is_wide=True)
    for reason, sentence in _EXCLUSIONS.items():
        if reason in on_site:
            urls = on_site[reason]
            yield Gap(sentence.format(urls=counted(urls, "URL")), is_wide=urls >= pages)
    for loss in reader.archive_losses:
        yield Gap(loss, is_wide=True)
    if troubles := start_troubles(reader):
        yield Gap(troubles[0], is_wide=True)
    if len(troubles) > 1:
        yield Gap(f"{counted(len(troubles) - 1, 'more start URL')} gave no page.", is_wide=True)
    may_be_shell = pages <= _PAGES_OF_A_SHELL and not reader.plan.settings.render
    if may_be_shell and is_shell(reader, reader.home()):
        yield Gap("The start page has little but scripts, which only --render runs.", is_wide=True)
    if incomplete := incomplete_pages(reader)[0]:
        sentence = f"{counted(incomplete, 'rendered page')} may have more than was stored."
        yield Gap(sentence, is_wide=False)
    sites = {site_of(url) for url in reader.landings().values()}
    blocked = [each.url for each in problems.listed if each.rule.id == "blocked"]
    if refused := sum(site_of(url) in sites for url in blocked):
        yield Gap(_REFUSED.format(urls=counted(refused, "URL")), is_wide=refused >= pages)
    if closed := {url for url in _behind_login(reader) if site_of(url) in sites}:
        is_wide = len(closed) >= pages or not closed.isdisjoint(reader.plan.starts)
        yield Gap(_SENT_TO_LOGIN.format(urls=counted(len(closed), "URL")), is_wide)


def _behind_login(reader: Reader) -> Iterator[str]:
    for _, url, final in listings.landings(reader):
        if mentions_login(target_of(final)) and not mentions_login(target_of(url)):
            yield url


def _headline(problems: Problems) -> tuple[str, str]:
    if errors := problems.by_severity["error"]:
        return f"{counted(errors, 'thing is', 'things are')} broken on this site.", "error"
    if warnings := problems.by_severity["warning"]:
        mistakes = counted(warnings, "thing looks like a mistake", "things look like mistakes")
        return f"Nothing was found broken, but {mistakes}.", "warning"
    if problems.by_severity["notice"]:
        return "Nothing was found broken, though some things could be better.", "fine"
    return "No problems were found.", "fine"


def _not_checked(left_out: dict[str, int], on_site: dict[str, int]) -> Iterator[str]:
    kinds = [words for reason, words in _NEEDING_AN_OPTION.items() if reason in left_out]
    # No clicks lead to these, so they are no gap in the site.
    if (barred := left_out.get(Reason.ROBOTS, 0) - on_site.get(Reason.ROBOTS, 0)) > 0:
        kinds.append(f"{counted(barred, 'file or link', 'files or links')} that a robots.txt bars")
    if (absent := left_out.get(Reason.NOT_ARCHIVED, 0) - on_site.get(Reason.NOT_ARCHIVED, 0)) > 0:
        kinds.append(f"{counted(absent, 'file or link', 'files or links')} that the archive lacks")
    if kinds:
        yield f"It did not check {', or '.join(kinds)}."


def _findings(pages: int, problems: Problems) -> str:
    errors, places = problems.by_severity["error"], problems.places_by_severity["error"]
    spread = f" in {places:,} places" if places > errors else ""
    sentence = (
        f"The crawl read {counted(pages, 'page')}, and found {counted(errors, 'error')}{spread}, "
        f"{counted(problems.by_severity['warning'], 'warning')} and "
        f"{counted(problems.by_severity['notice'], 'notice')}."
    )
    if (urls := len(problems.broken_urls)) > errors:
        sentence += (
            " A template's link that breaks at another URL on each page is one error here. "
            f"Counted by URL, as sitewalk check does, there are {urls:,}."
        )
    return sentence
