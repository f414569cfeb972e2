"""The log of requests. Each permit gives one record, whatever comes of it."""

from collections.abc import Iterable
from dataclasses import dataclass

from sitewalk.policy import retries
from sitewalk.policy.rules import OriginRules
from sitewalk.schedule.hosts import Host
from sitewalk.schedule.messages import Again, Outcome, Permit
from sitewalk.schedule.requests import Request, SessionRequest
from sitewalk.web.reasons import Reason
from sitewalk.web.results import Answer
from sitewalk.web.runs import ABANDONED, Delivery, RequestRecord


@dataclass(slots=True)
class Flight:
    """A permit whose outcome has not come."""

    permit: Permit
    request: Request
    host: Host
    began_at: float
    waived_rules: OriginRules | None  # the robots.txt that it was exempt from, if any
    crawl_delay: float | None
    ended_at: float | None = None  # once its connection is free


class RequestLog:
    def __init__(self) -> None:
        self.in_flight: dict[int, Flight] = {}  # by the permit's number
        self._records: list[RequestRecord] = []

    def finish(self, outcome: Outcome, now: float) -> tuple[Flight, RequestRecord]:
        flight = self.in_flight.pop(outcome.number)
        self._records.append(_record_of(flight, outcome, now))
        return flight, self._records[-1]

    def take_records(self) -> list[RequestRecord]:
        records, self._records = self._records, []
        return records

    def last_records(self, under_way: Iterable[Outcome], now: float) -> list[RequestRecord]:
        """As the run ends: the requests not yet taken, and those that it leaves unanswered."""
        so_far = {outcome.number: outcome for outcome in under_way}
        return self._records + [
            _record_of_abandoned(flight, so_far.get(number), now)
            for number, flight in self.in_flight.items()
        ]


def _record_of(flight: Flight, outcome: Outcome, now: float) -> RequestRecord:
    result, rules = outcome.result, flight.waived_rules
    status, failure, retry_after = outcome.status, None, None
    if isinstance(result, Answer):
        status = status or result.status
        if retries.asks_for_pause(result):
            retry_after = result.headers.retry_after(now)
    else:
        failure = str(Reason.CONNECTION if isinstance(result, Again) else result.reason)
    return RequestRecord(
        url=None if isinstance(flight.request, SessionRequest) else flight.permit.url,
        began_at=flight.began_at,
        seconds=now - flight.began_at if outcome.seconds is None else outcome.seconds,
        status=status,
        host=flight.host.name,
        delivery=str(_delivery(flight, outcome)),
        failure=failure,
        forbidden_by=rules.forbidding_line(flight.permit.url) if rules else None,
        rules_unknown=bool(rules and rules.file.failure),
        crawl_delay=flight.crawl_delay,
        retry_after=retry_after,
        ended_at=now if flight.ended_at is None else flight.ended_at,
        received=outcome.received,
    )


def _record_of_abandoned(flight: Flight, so_far: Outcome | None, now: float) -> RequestRecord:
    """For a request that is under way as the run ends. `so_far` is what its worker knows."""
    outcome = so_far or Outcome(flight.permit.number, Again(ABANDONED))
    if flight.ended_at is not None:  # it was reported early, as only a page with status 200 is
        outcome = outcome._replace(status=200, seconds=flight.ended_at - flight.began_at)
    return _record_of(flight, outcome, now)._replace(failure=ABANDONED)


def _delivery(flight: Flight, outcome: Outcome) -> Delivery:
    if flight.permit.root:
        return Delivery.DISK
    if outcome.was_sent is None:
        is_answered = outcome.status or isinstance(outcome.result, Answer)
        return Delivery.SENT if is_answered else Delivery.UNSURE
    return Delivery.SENT if outcome.was_sent else Delivery.UNSENT
