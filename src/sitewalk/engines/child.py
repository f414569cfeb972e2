"""A worker process's main loop: `python -m sitewalk.engines.child`."""

import faulthandler
import os
import pickle
import select
import socket
import sys
import time
from pathlib import Path

from sitewalk.engines.channel import Channel
from sitewalk.engines.engine import HEARTBEAT, patience
from sitewalk.fetch.worker import Worker
from sitewalk.plan import Plan
from sitewalk.schedule.messages import FromWorker, Permit
from sitewalk.system.processes import rare_collections
from sitewalk.system.signals import leave_stopping_to_parent
from sitewalk.web.bodies import Piece


def serve(channel: Channel, plan: Plan) -> None:
    """Messages out are lists of reports, or the number of a retry that is about to be parsed."""

    def announce(permit: Permit) -> None:
        if permit.is_retry:
            _send(channel, permit.number)

    worker = Worker(plan)
    worker.before_parsing = announce
    worker.transport.wake_on(channel.socket)
    next_beat = 0.0
    with Path(os.devnull).open("w") as nowhere, rare_collections():
        while True:
            if time.monotonic() >= next_beat:
                next_beat = time.monotonic() + HEARTBEAT
                # If the crawl is killed while we hang, only this watchdog is left to end us.
                faulthandler.dump_traceback_later(2 * patience(plan), file=nowhere, exit=True)
                _send(channel, [])
            for messages in channel.receive():
                worker.accept(messages)
            _report(channel, worker.step(HEARTBEAT))


def _report(channel: Channel, reports: list[FromWorker]) -> None:
    """Pieces go one by one, since a message is copied several times on its way."""
    for report in reports:
        if isinstance(report, Piece):
            _send(channel, [report])
    if others := [each for each in reports if not isinstance(each, Piece)]:
        _send(channel, others)


def _send(channel: Channel, message: object) -> None:
    channel.send(message)
    while channel.has_backlog:
        select.select([], [channel.socket], [])
        channel.flush()


def main() -> None:
    leave_stopping_to_parent()
    try:
        handle, plan = pickle.load(sys.stdin.buffer)
        if sys.platform == "win32":
            end = socket.fromshare(handle)
        else:
            end = socket.socket(fileno=handle)
        serve(Channel(end), plan)
    except EOFError:  # the crawl is over, or was killed
        os._exit(0)


if __name__ == "__main__":
    main()
