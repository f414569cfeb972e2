"""How the crawl behaved towards the hosts that it visited."""

import math
from types import ModuleType
from typing import NamedTuple

from sitewalk.questions.traps import traps
from sitewalk.records import Trap
from sitewalk.report.manners import wording
from sitewalk.report.manners.earlier import EarlierRecord, earlier_record
from sitewalk.report.manners.listing import Listing
from sitewalk.report.manners.robots_files import RobotsTexts
from sitewalk.report.manners.runs import RunRecord, run_records
from sitewalk.store.queries import totals
from sitewalk.store.queries.totals import Skipped
from sitewalk.store.reader import Reader


class Manners(NamedTuple):
    summary: list[str]
    warnings: list[str]  # short enough for a report's first screen
    runs: list[RunRecord]
    earlier: EarlierRecord | None
    texts: RobotsTexts
    refusals: Listing[Skipped]  # one for each robots.txt rule that turned a URL away
    skips: list[Skipped]  # one for each reason
    traps: Listing[Trap]
    is_of_archive: bool

    @property
    def words(self) -> ModuleType:
        """For the template."""
        return wording


def manners(reader: Reader) -> Manners:
    texts = RobotsTexts(reader)
    runs = run_records(reader, texts)
    earlier = earlier_record(reader, texts, runs[0].run.began_at if runs else math.inf)
    archives = reader.archives
    summary = wording.of_archives(archives) if archives else wording.summary(runs, earlier)
    return Manners(
        summary=list(summary),
        warnings=list(wording.warnings(runs, earlier)),
        runs=runs,
        earlier=earlier,
        texts=texts,
        refusals=Listing(totals.skips_by_robots_rule(reader)),
        skips=totals.skips_by_reason(reader),
        traps=Listing(traps(reader)),
        is_of_archive=bool(archives),
    )
