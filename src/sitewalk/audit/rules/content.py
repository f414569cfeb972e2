"""What a page lacks, or has too much of."""

from collections.abc import Iterator

from sitewalk.audit.faults import Fault
from sitewalk.audit.markup import Markup, Spot
from sitewalk.audit.rule import NOTICE, WARNING, MarkupRule, PageRule
from sitewalk.audit.survey import Reach, ScannedPage
from sitewalk.parse.document import Element
from sitewalk.text import counted

_NAMED_OTHERWISE = "[aria-label], [aria-labelledby], [role=presentation], [role=none]"
_UNSEEN = "[aria-hidden=true], [hidden], [style*='display:none'], [style*='display: none']"
_LONGEST_DATA_URI = 40


class MissingTitle(PageRule):
    id, severity = "missing-title", WARNING
    title = "Page with no title"
    reason = "The page has no title, so tabs, bookmarks and search results show its URL."
    fix = "Add a title element that says what the page is."
    reach, blames_template = Reach.DISTINCT, True

    def judge(self, page: ScannedPage) -> Iterator[Fault]:
        if not page.head.title.text:
            yield Fault.of_page(page.url, "it has no title", page.head.title.line)


class LongTitle(PageRule):
    id, severity = "long-title", NOTICE
    title = "Long title"
    reason = "Search results cut a long title short. The site's name at its end does not count."
    fix = "Shorten the title, and put what matters first."
    threshold, unit = 70, "characters"

    def judge(self, page: ScannedPage) -> Iterator[Fault]:
        text, line = page.head.title
        if len(text.removesuffix(page.survey.title_ending)) > self.threshold:
            yield Fault.of_page(page.url, f"its title has {len(text):,} characters", line, text)


class MissingDescription(PageRule):
    id, severity = "missing-description", NOTICE
    title = "Page with no description"
    reason = "With no description, search results and previews of links show a scrap of the page."
    fix = "Add a meta description that sums the page up in a sentence or two."
    blames_template = True

    def judge(self, page: ScannedPage) -> Iterator[Fault]:
        if not page.head.description.text and not page.continues_list:
            yield Fault.of_page(page.url, "it has no description", page.head.description.line)


class MissingH1(PageRule):
    id, severity = "missing-h1", NOTICE
    title = "Page with no main heading"
    reason = "With no `h1`, screen readers and search engines cannot tell the page's main heading."
    fix = "Make the page's main heading an h1."
    blames_template = True

    def judge(self, page: ScannedPage) -> Iterator[Fault]:
        h1s = page.head.h1s
        if not any(each.text for each in h1s) and not page.continues_list:
            detail, line = ("its h1 is empty", h1s[0].line) if h1s else ("it has no h1", None)
            yield Fault.of_page(page.url, detail, line)


class SeveralH1(PageRule):
    id, severity = "several-h1", NOTICE
    title = "Several main headings"
    reason = "With more than one `h1`, the page's outline has no one main heading."
    fix = "Keep one h1, and make the others h2."
    blames_template = True

    def judge(self, page: ScannedPage) -> Iterator[Fault]:
        if len(h1s := page.head.h1s) > 1:
            yield Fault.of_page(page.url, f"it has {len(h1s):,} h1s", h1s[1].line, h1s[1].text)


class ThinPage(PageRule):
    id, severity = "thin-page", NOTICE
    title = "Page with little content"
    reason = "The page has next to no content of its own, so it gives visitors little."
    fix = "Write more, merge it into another page, or mark it noindex."
    threshold, unit = 30, "words"

    def judge(self, page: ScannedPage) -> Iterator[Fault]:
        body = page.body
        needs_words = not (body.is_list or body.has_more_than_text)
        if needs_words and body.words < self.threshold:
            yield Fault.of_page(page.url, f"it has {counted(body.words, 'word')} of its own")


class MissingAlt(MarkupRule):
    id, severity = "missing-alt", WARNING
    title = "Image with no alt text"
    reason = "An image has no `alt` attribute, so a screen reader reads out its file's name."
    fix = 'Add an alt that says what the image shows, or alt="" if it only decorates.'

    def spots(self, markup: Markup) -> Iterator[Spot]:
        for link in markup.embedded:
            if link.kind == "image" and _needs_alt(link.element):
                url = link.url or f"{link.href[:_LONGEST_DATA_URI]}…"
                yield markup.spot_of(link, "the image has no alt attribute", url)


class MissingLang(PageRule):
    id, severity = "missing-lang", WARNING
    title = "Page with no language"
    reason = "With no language, a screen reader may speak the page with the wrong one's sounds."
    fix = 'Name the language in the html element, as in <html lang="en">.'
    reach, blames_template = Reach.DISTINCT, True

    def judge(self, page: ScannedPage) -> Iterator[Fault]:
        if not page.head.lang.text:
            yield Fault.of_page(page.url, "its html element has no lang", page.head.lang.line)


def _needs_alt(image: Element) -> bool:
    if "alt" in image.attrs or image.matches(_NAMED_OTHERWISE) or image.closest(_UNSEEN):
        return False
    is_tracker = {image.attr("width"), image.attr("height")} <= {"0", "1", "0px", "1px"}
    return not is_tracker
