"""The record of each run."""

from collections import Counter, defaultdict
from typing import NamedTuple

from sitewalk.report.manners.hosts import HostAccount, accounts_by_run
from sitewalk.report.manners.listing import Listing
from sitewalk.report.manners.robots_files import RobotsRow, RobotsTexts, robots_by_run
from sitewalk.store.queries import runs
from sitewalk.store.queries.runs import Waived
from sitewalk.store.reader import Reader
from sitewalk.web.runs import Run


class RunRecord(NamedTuple):
    run: Run
    is_last: bool
    accounts: list[HostAccount]  # the busiest first; those of folders too
    robots: Listing[RobotsRow]
    forbidden: Listing[Waived]
    unjudged: int  # URLs that it requested though their robots.txt could not be read
    forbidden_login_steps: int

    @property
    def hosts(self) -> Listing[HostAccount]:
        return Listing(each for each in self.accounts if not each.from_disk)

    @property
    def requests(self) -> int:
        return sum(each.requests for each in self.accounts)

    @property
    def may_lack_requests(self) -> bool:
        """The last ones are logged as a run ends."""
        return self.run.ended is None


def run_records(reader: Reader, texts: RobotsTexts) -> list[RunRecord]:
    accounts, robots = accounts_by_run(runs.requests(reader)), robots_by_run(reader, texts)
    forbidden: dict[int, Listing[Waived]] = defaultdict(Listing)
    unjudged, login_steps = Counter[int](), Counter[int]()
    for each in runs.waived(reader):
        if each.url is None:
            login_steps[each.run] += each.requests if each.rule else 0
        elif each.rule:
            forbidden[each.run].add(each)
        else:
            unjudged[each.run] += 1
    all_runs = runs.runs(reader)
    return [
        RunRecord(
            run,
            run is all_runs[-1],
            sorted(accounts[run.number], key=lambda account: -account.requests),
            robots[run.number],
            forbidden[run.number],
            unjudged[run.number],
            login_steps[run.number],
        )
        for run in all_runs
    ]
