"""A *lease* gives a thread or a worker one portion of a job for a limited time.

It ends with a tally and the portions that it had no time for, which together are worth exactly what it was
given. So no lease is long, however poor the guess at its size was.
"""

import json
from collections.abc import Sequence
from time import monotonic
from typing import Any, NamedTuple, Self

from dovetile import tuning
from dovetile.jobs.questions import written
from dovetile.jobs.splitting import Portion
from dovetile.search.tasks import Job, Tally, Task


def lease_seconds(seconds_run: float, seconds_left: float, least: float) -> float:
    """The longer a run has gone on, the less it matters to lose a little. Leases end before a time-out."""
    usual = max(least, seconds_run / 20)
    return min(tuning.LONGEST_LEASE_SECONDS, usual, max(tuning.GIVING_SECONDS, seconds_left / 3))


class Outcome(NamedTuple):
    ticket: int
    tally: Tally
    rest: list[Portion]
    nodes: int
    seconds: float


class Lease(Task[Outcome | None]):
    """Gives None after each step, so that its caller keeps its own clock, and at last its outcome."""

    def __init__(self, job: Job[Any], ticket: int, portion: Portion, seconds: float) -> None:
        self._ticket = ticket
        self._part = job.part(json.loads(portion.description))
        self._share = portion.share
        self._whole = self._part.left or 1.0
        self._tally = Tally()
        self._rest: list[Portion] = []
        self._spent = 0.0
        self._hand_back_at = seconds

    def advance(self, work: int) -> Sequence[Outcome | None]:
        part, started = self._part, monotonic()
        for found in part.advance(work):
            self._tally.update(found)
        self._spent += monotonic() - started
        if not part.finished and part.nodes and self._spent >= self._hand_back_at:
            self._hand_back_at = self._spent + tuning.GIVING_SECONDS
            self._rest += [Portion(written(p.describe()), p.left / self._whole) for p in part.split()]
        self.nodes, self.finished = part.nodes, part.finished
        if not self.finished:
            return [None]
        scale = self._share / max(1.0, sum(portion.share for portion in self._rest))
        rest = [Portion(description, share * scale) for description, share in self._rest]
        return [Outcome(self._ticket, self._tally, rest, self.nodes, self._spent)]

    def split(self) -> Sequence[Self]:
        """A thread is idle, so end soon. What is left comes back through the outcome."""
        self._hand_back_at = min(
            self._hand_back_at, max(tuning.SHORT_LEASE_SECONDS, self._spent + tuning.GIVING_SECONDS)
        )
        return ()
