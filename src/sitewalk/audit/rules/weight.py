"""What keeps a visitor waiting."""

from collections.abc import Iterator

from sitewalk.audit.faults import Fault
from sitewalk.audit.rule import NOTICE, WARNING, SiteRule, TargetRule
from sitewalk.audit.survey import Reach, Survey
from sitewalk.audit.waiting import slow_answers
from sitewalk.settings import MIB
from sitewalk.store.queries import timings, weights
from sitewalk.text import counted, in_units


class SlowPage(SiteRule):
    id, severity = "slow-page", WARNING
    title = "Slow page"
    reason = "The server took long to give the page, and visitors leave while they wait."
    fix = "Find what the server spends the time on, or cache the page."
    needs_whole_answer = True
    threshold, unit = 2, "seconds"
    reach, blames_template = Reach.DISTINCT, True

    def faults(self, survey: Survey) -> Iterator[Fault]:
        for origin in timings.origins_of_slow_pages(survey.reader, self.threshold):
            slow, held_up = slow_answers(survey.reader, origin, self.threshold)
            doubt = ""
            if held_up:
                others = counted(held_up, "other request")
                doubt = f"; {others} may only have waited for it, and --connections 1 would tell"
            for url, seconds in slow.items():
                if survey.reader.is_page(url) and url not in survey.unjudged:
                    yield Fault.of_page(url, f"it took {seconds:.1f} s{doubt}")


class HeavyImage(TargetRule):
    id, severity = "heavy-image", NOTICE
    title = "Heavy image"
    reason = "The file that a large screen gets is so big that it loads slowly."
    fix = "Scale the image down, or save it with more compression, as WebP or AVIF."
    threshold, unit = MIB // 2, "bytes"
    kinds = frozenset({"image", "poster", "style-image"})

    def targets(self, survey: Survey) -> Iterator[tuple[str, str]]:
        for url, size in weights.large_images(survey.reader, self.threshold):
            yield url, f"it has {in_units(size)}"


class HeavyPage(SiteRule):
    id, severity = "heavy-page", NOTICE
    title = "Heavy page"
    reason = "The page, with its images, scripts and styles, is much to load on a slow connection."
    fix = "Split the page, or make what it loads smaller."
    weighs_assets = True
    threshold, unit = 2 * MIB, "bytes"
    reach, blames_template = Reach.DISTINCT, True

    def faults(self, survey: Survey) -> Iterator[Fault]:
        for url, own, embedded in weights.heavy_pages(survey.reader, self.threshold):
            detail = f"it weighs {in_units(own + embedded)}, of which {in_units(own)} is HTML"
            if url not in survey.unjudged:
                yield Fault.of_page(url, detail)
